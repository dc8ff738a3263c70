package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static org.smallbatch.engine.simd.Lanes.EXACT;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import jdk.incubator.vector.FloatVector;

/**
 * c += scale * a b, or c = a b, for one {@link Tile} of rows by vectors, with every sum in a register. Java has no macros and an array
 * of vectors lives on the heap, so each shape is written out: s21 is the sum for row 2, vector 1.
 *
 * <p>A sum starts from zero and runs in order of depth, so a result does not depend on the shape that computed it, and
 * a small update is rounded into its weight once. The surplus rows of a short tile go to the place of its last row.
 * They do no harm, because all of c is read before any is written, and rows are written last first.
 *
 * <p>The bounds checks on b are useful: without them C2 loads all of a first and runs out of registers. Even the
 * form of the loop's bound sways its choice of registers, so run ProductsBenchmark on JDK 17 and 25 after any edit.
 */
final class TileKernels {
    private TileKernels() {}

    /** For 32 registers. */
    static void fiveByFour(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s00 = zero, s01 = zero, s02 = zero, s03 = zero;
        FloatVector s10 = zero, s11 = zero, s12 = zero, s13 = zero;
        FloatVector s20 = zero, s21 = zero, s22 = zero, s23 = zero;
        FloatVector s30 = zero, s31 = zero, s32 = zero, s33 = zero;
        FloatVector s40 = zero, s41 = zero, s42 = zero, s43 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            FloatVector b1 = fromArray(FLOATS, b, bk + LANES);
            FloatVector b2 = fromArray(FLOATS, b, bk + 2 * LANES);
            FloatVector b3 = fromArray(FLOATS, b, bk + 3 * LANES);
            FloatVector a0 = broadcast(FLOATS, a[ak]);
            s00 = a0.fma(b0, s00);
            s01 = a0.fma(b1, s01);
            s02 = a0.fma(b2, s02);
            s03 = a0.fma(b3, s03);
            FloatVector a1 = broadcast(FLOATS, a[ak + BAND]);
            s10 = a1.fma(b0, s10);
            s11 = a1.fma(b1, s11);
            s12 = a1.fma(b2, s12);
            s13 = a1.fma(b3, s13);
            FloatVector a2 = broadcast(FLOATS, a[ak + 2 * BAND]);
            s20 = a2.fma(b0, s20);
            s21 = a2.fma(b1, s21);
            s22 = a2.fma(b2, s22);
            s23 = a2.fma(b3, s23);
            FloatVector a3 = broadcast(FLOATS, a[ak + 3 * BAND]);
            s30 = a3.fma(b0, s30);
            s31 = a3.fma(b1, s31);
            s32 = a3.fma(b2, s32);
            s33 = a3.fma(b3, s33);
            FloatVector a4 = broadcast(FLOATS, a[ak + 4 * BAND]);
            s40 = a4.fma(b0, s40);
            s41 = a4.fma(b1, s41);
            s42 = a4.fma(b2, s42);
            s43 = a4.fma(b3, s43);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        int c2 = tile.c2 + column;
        int c3 = tile.c3 + column;
        int c4 = tile.c4 + column;
        if (tile.overwrites) {
            EXACT.cast(s40).intoArray(c, c4);
            EXACT.cast(s41).intoArray(c, c4 + LANES);
            EXACT.cast(s42).intoArray(c, c4 + 2 * LANES);
            EXACT.cast(s43).intoArray(c, c4 + 3 * LANES);
            EXACT.cast(s30).intoArray(c, c3);
            EXACT.cast(s31).intoArray(c, c3 + LANES);
            EXACT.cast(s32).intoArray(c, c3 + 2 * LANES);
            EXACT.cast(s33).intoArray(c, c3 + 3 * LANES);
            EXACT.cast(s20).intoArray(c, c2);
            EXACT.cast(s21).intoArray(c, c2 + LANES);
            EXACT.cast(s22).intoArray(c, c2 + 2 * LANES);
            EXACT.cast(s23).intoArray(c, c2 + 3 * LANES);
            EXACT.cast(s10).intoArray(c, c1);
            EXACT.cast(s11).intoArray(c, c1 + LANES);
            EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
            EXACT.cast(s13).intoArray(c, c1 + 3 * LANES);
            EXACT.cast(s00).intoArray(c, c0);
            EXACT.cast(s01).intoArray(c, c0 + LANES);
            EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
            EXACT.cast(s03).intoArray(c, c0 + 3 * LANES);
            return;
        }
        s00 = scale.fma(s00, fromArray(FLOATS, c, c0));
        s01 = scale.fma(s01, fromArray(FLOATS, c, c0 + LANES));
        s02 = scale.fma(s02, fromArray(FLOATS, c, c0 + 2 * LANES));
        s03 = scale.fma(s03, fromArray(FLOATS, c, c0 + 3 * LANES));
        s10 = scale.fma(s10, fromArray(FLOATS, c, c1));
        s11 = scale.fma(s11, fromArray(FLOATS, c, c1 + LANES));
        s12 = scale.fma(s12, fromArray(FLOATS, c, c1 + 2 * LANES));
        s13 = scale.fma(s13, fromArray(FLOATS, c, c1 + 3 * LANES));
        s20 = scale.fma(s20, fromArray(FLOATS, c, c2));
        s21 = scale.fma(s21, fromArray(FLOATS, c, c2 + LANES));
        s22 = scale.fma(s22, fromArray(FLOATS, c, c2 + 2 * LANES));
        s23 = scale.fma(s23, fromArray(FLOATS, c, c2 + 3 * LANES));
        s30 = scale.fma(s30, fromArray(FLOATS, c, c3));
        s31 = scale.fma(s31, fromArray(FLOATS, c, c3 + LANES));
        s32 = scale.fma(s32, fromArray(FLOATS, c, c3 + 2 * LANES));
        s33 = scale.fma(s33, fromArray(FLOATS, c, c3 + 3 * LANES));
        s40 = scale.fma(s40, fromArray(FLOATS, c, c4));
        s41 = scale.fma(s41, fromArray(FLOATS, c, c4 + LANES));
        s42 = scale.fma(s42, fromArray(FLOATS, c, c4 + 2 * LANES));
        s43 = scale.fma(s43, fromArray(FLOATS, c, c4 + 3 * LANES));
        EXACT.cast(s40).intoArray(c, c4);
        EXACT.cast(s41).intoArray(c, c4 + LANES);
        EXACT.cast(s42).intoArray(c, c4 + 2 * LANES);
        EXACT.cast(s43).intoArray(c, c4 + 3 * LANES);
        EXACT.cast(s30).intoArray(c, c3);
        EXACT.cast(s31).intoArray(c, c3 + LANES);
        EXACT.cast(s32).intoArray(c, c3 + 2 * LANES);
        EXACT.cast(s33).intoArray(c, c3 + 3 * LANES);
        EXACT.cast(s20).intoArray(c, c2);
        EXACT.cast(s21).intoArray(c, c2 + LANES);
        EXACT.cast(s22).intoArray(c, c2 + 2 * LANES);
        EXACT.cast(s23).intoArray(c, c2 + 3 * LANES);
        EXACT.cast(s10).intoArray(c, c1);
        EXACT.cast(s11).intoArray(c, c1 + LANES);
        EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
        EXACT.cast(s13).intoArray(c, c1 + 3 * LANES);
        EXACT.cast(s00).intoArray(c, c0);
        EXACT.cast(s01).intoArray(c, c0 + LANES);
        EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
        EXACT.cast(s03).intoArray(c, c0 + 3 * LANES);
    }

    /** For 32 registers, and the last columns. */
    static void fiveByThree(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s00 = zero, s01 = zero, s02 = zero;
        FloatVector s10 = zero, s11 = zero, s12 = zero;
        FloatVector s20 = zero, s21 = zero, s22 = zero;
        FloatVector s30 = zero, s31 = zero, s32 = zero;
        FloatVector s40 = zero, s41 = zero, s42 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            FloatVector b1 = fromArray(FLOATS, b, bk + LANES);
            FloatVector b2 = fromArray(FLOATS, b, bk + 2 * LANES);
            FloatVector a0 = broadcast(FLOATS, a[ak]);
            s00 = a0.fma(b0, s00);
            s01 = a0.fma(b1, s01);
            s02 = a0.fma(b2, s02);
            FloatVector a1 = broadcast(FLOATS, a[ak + BAND]);
            s10 = a1.fma(b0, s10);
            s11 = a1.fma(b1, s11);
            s12 = a1.fma(b2, s12);
            FloatVector a2 = broadcast(FLOATS, a[ak + 2 * BAND]);
            s20 = a2.fma(b0, s20);
            s21 = a2.fma(b1, s21);
            s22 = a2.fma(b2, s22);
            FloatVector a3 = broadcast(FLOATS, a[ak + 3 * BAND]);
            s30 = a3.fma(b0, s30);
            s31 = a3.fma(b1, s31);
            s32 = a3.fma(b2, s32);
            FloatVector a4 = broadcast(FLOATS, a[ak + 4 * BAND]);
            s40 = a4.fma(b0, s40);
            s41 = a4.fma(b1, s41);
            s42 = a4.fma(b2, s42);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        int c2 = tile.c2 + column;
        int c3 = tile.c3 + column;
        int c4 = tile.c4 + column;
        if (tile.overwrites) {
            EXACT.cast(s40).intoArray(c, c4);
            EXACT.cast(s41).intoArray(c, c4 + LANES);
            EXACT.cast(s42).intoArray(c, c4 + 2 * LANES);
            EXACT.cast(s30).intoArray(c, c3);
            EXACT.cast(s31).intoArray(c, c3 + LANES);
            EXACT.cast(s32).intoArray(c, c3 + 2 * LANES);
            EXACT.cast(s20).intoArray(c, c2);
            EXACT.cast(s21).intoArray(c, c2 + LANES);
            EXACT.cast(s22).intoArray(c, c2 + 2 * LANES);
            EXACT.cast(s10).intoArray(c, c1);
            EXACT.cast(s11).intoArray(c, c1 + LANES);
            EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
            EXACT.cast(s00).intoArray(c, c0);
            EXACT.cast(s01).intoArray(c, c0 + LANES);
            EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
            return;
        }
        s00 = scale.fma(s00, fromArray(FLOATS, c, c0));
        s01 = scale.fma(s01, fromArray(FLOATS, c, c0 + LANES));
        s02 = scale.fma(s02, fromArray(FLOATS, c, c0 + 2 * LANES));
        s10 = scale.fma(s10, fromArray(FLOATS, c, c1));
        s11 = scale.fma(s11, fromArray(FLOATS, c, c1 + LANES));
        s12 = scale.fma(s12, fromArray(FLOATS, c, c1 + 2 * LANES));
        s20 = scale.fma(s20, fromArray(FLOATS, c, c2));
        s21 = scale.fma(s21, fromArray(FLOATS, c, c2 + LANES));
        s22 = scale.fma(s22, fromArray(FLOATS, c, c2 + 2 * LANES));
        s30 = scale.fma(s30, fromArray(FLOATS, c, c3));
        s31 = scale.fma(s31, fromArray(FLOATS, c, c3 + LANES));
        s32 = scale.fma(s32, fromArray(FLOATS, c, c3 + 2 * LANES));
        s40 = scale.fma(s40, fromArray(FLOATS, c, c4));
        s41 = scale.fma(s41, fromArray(FLOATS, c, c4 + LANES));
        s42 = scale.fma(s42, fromArray(FLOATS, c, c4 + 2 * LANES));
        EXACT.cast(s40).intoArray(c, c4);
        EXACT.cast(s41).intoArray(c, c4 + LANES);
        EXACT.cast(s42).intoArray(c, c4 + 2 * LANES);
        EXACT.cast(s30).intoArray(c, c3);
        EXACT.cast(s31).intoArray(c, c3 + LANES);
        EXACT.cast(s32).intoArray(c, c3 + 2 * LANES);
        EXACT.cast(s20).intoArray(c, c2);
        EXACT.cast(s21).intoArray(c, c2 + LANES);
        EXACT.cast(s22).intoArray(c, c2 + 2 * LANES);
        EXACT.cast(s10).intoArray(c, c1);
        EXACT.cast(s11).intoArray(c, c1 + LANES);
        EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
        EXACT.cast(s00).intoArray(c, c0);
        EXACT.cast(s01).intoArray(c, c0 + LANES);
        EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
    }

    /** For 16 registers. With six rows, C2 often spills a sum, which halves the speed. */
    static void fiveByTwo(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s00 = zero, s01 = zero;
        FloatVector s10 = zero, s11 = zero;
        FloatVector s20 = zero, s21 = zero;
        FloatVector s30 = zero, s31 = zero;
        FloatVector s40 = zero, s41 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            FloatVector b1 = fromArray(FLOATS, b, bk + LANES);
            FloatVector a0 = broadcast(FLOATS, a[ak]);
            s00 = a0.fma(b0, s00);
            s01 = a0.fma(b1, s01);
            FloatVector a1 = broadcast(FLOATS, a[ak + BAND]);
            s10 = a1.fma(b0, s10);
            s11 = a1.fma(b1, s11);
            FloatVector a2 = broadcast(FLOATS, a[ak + 2 * BAND]);
            s20 = a2.fma(b0, s20);
            s21 = a2.fma(b1, s21);
            FloatVector a3 = broadcast(FLOATS, a[ak + 3 * BAND]);
            s30 = a3.fma(b0, s30);
            s31 = a3.fma(b1, s31);
            FloatVector a4 = broadcast(FLOATS, a[ak + 4 * BAND]);
            s40 = a4.fma(b0, s40);
            s41 = a4.fma(b1, s41);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        int c2 = tile.c2 + column;
        int c3 = tile.c3 + column;
        int c4 = tile.c4 + column;
        if (tile.overwrites) {
            EXACT.cast(s40).intoArray(c, c4);
            EXACT.cast(s41).intoArray(c, c4 + LANES);
            EXACT.cast(s30).intoArray(c, c3);
            EXACT.cast(s31).intoArray(c, c3 + LANES);
            EXACT.cast(s20).intoArray(c, c2);
            EXACT.cast(s21).intoArray(c, c2 + LANES);
            EXACT.cast(s10).intoArray(c, c1);
            EXACT.cast(s11).intoArray(c, c1 + LANES);
            EXACT.cast(s00).intoArray(c, c0);
            EXACT.cast(s01).intoArray(c, c0 + LANES);
            return;
        }
        s00 = scale.fma(s00, fromArray(FLOATS, c, c0));
        s01 = scale.fma(s01, fromArray(FLOATS, c, c0 + LANES));
        s10 = scale.fma(s10, fromArray(FLOATS, c, c1));
        s11 = scale.fma(s11, fromArray(FLOATS, c, c1 + LANES));
        s20 = scale.fma(s20, fromArray(FLOATS, c, c2));
        s21 = scale.fma(s21, fromArray(FLOATS, c, c2 + LANES));
        s30 = scale.fma(s30, fromArray(FLOATS, c, c3));
        s31 = scale.fma(s31, fromArray(FLOATS, c, c3 + LANES));
        s40 = scale.fma(s40, fromArray(FLOATS, c, c4));
        s41 = scale.fma(s41, fromArray(FLOATS, c, c4 + LANES));
        EXACT.cast(s40).intoArray(c, c4);
        EXACT.cast(s41).intoArray(c, c4 + LANES);
        EXACT.cast(s30).intoArray(c, c3);
        EXACT.cast(s31).intoArray(c, c3 + LANES);
        EXACT.cast(s20).intoArray(c, c2);
        EXACT.cast(s21).intoArray(c, c2 + LANES);
        EXACT.cast(s10).intoArray(c, c1);
        EXACT.cast(s11).intoArray(c, c1 + LANES);
        EXACT.cast(s00).intoArray(c, c0);
        EXACT.cast(s01).intoArray(c, c0 + LANES);
    }

    /** For rows that fives would fit badly. */
    static void fourByTwo(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s00 = zero, s01 = zero;
        FloatVector s10 = zero, s11 = zero;
        FloatVector s20 = zero, s21 = zero;
        FloatVector s30 = zero, s31 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            FloatVector b1 = fromArray(FLOATS, b, bk + LANES);
            FloatVector a0 = broadcast(FLOATS, a[ak]);
            s00 = a0.fma(b0, s00);
            s01 = a0.fma(b1, s01);
            FloatVector a1 = broadcast(FLOATS, a[ak + BAND]);
            s10 = a1.fma(b0, s10);
            s11 = a1.fma(b1, s11);
            FloatVector a2 = broadcast(FLOATS, a[ak + 2 * BAND]);
            s20 = a2.fma(b0, s20);
            s21 = a2.fma(b1, s21);
            FloatVector a3 = broadcast(FLOATS, a[ak + 3 * BAND]);
            s30 = a3.fma(b0, s30);
            s31 = a3.fma(b1, s31);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        int c2 = tile.c2 + column;
        int c3 = tile.c3 + column;
        if (tile.overwrites) {
            EXACT.cast(s30).intoArray(c, c3);
            EXACT.cast(s31).intoArray(c, c3 + LANES);
            EXACT.cast(s20).intoArray(c, c2);
            EXACT.cast(s21).intoArray(c, c2 + LANES);
            EXACT.cast(s10).intoArray(c, c1);
            EXACT.cast(s11).intoArray(c, c1 + LANES);
            EXACT.cast(s00).intoArray(c, c0);
            EXACT.cast(s01).intoArray(c, c0 + LANES);
            return;
        }
        s00 = scale.fma(s00, fromArray(FLOATS, c, c0));
        s01 = scale.fma(s01, fromArray(FLOATS, c, c0 + LANES));
        s10 = scale.fma(s10, fromArray(FLOATS, c, c1));
        s11 = scale.fma(s11, fromArray(FLOATS, c, c1 + LANES));
        s20 = scale.fma(s20, fromArray(FLOATS, c, c2));
        s21 = scale.fma(s21, fromArray(FLOATS, c, c2 + LANES));
        s30 = scale.fma(s30, fromArray(FLOATS, c, c3));
        s31 = scale.fma(s31, fromArray(FLOATS, c, c3 + LANES));
        EXACT.cast(s30).intoArray(c, c3);
        EXACT.cast(s31).intoArray(c, c3 + LANES);
        EXACT.cast(s20).intoArray(c, c2);
        EXACT.cast(s21).intoArray(c, c2 + LANES);
        EXACT.cast(s10).intoArray(c, c1);
        EXACT.cast(s11).intoArray(c, c1 + LANES);
        EXACT.cast(s00).intoArray(c, c0);
        EXACT.cast(s01).intoArray(c, c0 + LANES);
    }

    /** For the last rows. */
    static void twoByFour(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s00 = zero, s01 = zero, s02 = zero, s03 = zero;
        FloatVector s10 = zero, s11 = zero, s12 = zero, s13 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            FloatVector b1 = fromArray(FLOATS, b, bk + LANES);
            FloatVector b2 = fromArray(FLOATS, b, bk + 2 * LANES);
            FloatVector b3 = fromArray(FLOATS, b, bk + 3 * LANES);
            FloatVector a0 = broadcast(FLOATS, a[ak]);
            s00 = a0.fma(b0, s00);
            s01 = a0.fma(b1, s01);
            s02 = a0.fma(b2, s02);
            s03 = a0.fma(b3, s03);
            FloatVector a1 = broadcast(FLOATS, a[ak + BAND]);
            s10 = a1.fma(b0, s10);
            s11 = a1.fma(b1, s11);
            s12 = a1.fma(b2, s12);
            s13 = a1.fma(b3, s13);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        if (tile.overwrites) {
            EXACT.cast(s10).intoArray(c, c1);
            EXACT.cast(s11).intoArray(c, c1 + LANES);
            EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
            EXACT.cast(s13).intoArray(c, c1 + 3 * LANES);
            EXACT.cast(s00).intoArray(c, c0);
            EXACT.cast(s01).intoArray(c, c0 + LANES);
            EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
            EXACT.cast(s03).intoArray(c, c0 + 3 * LANES);
            return;
        }
        s00 = scale.fma(s00, fromArray(FLOATS, c, c0));
        s01 = scale.fma(s01, fromArray(FLOATS, c, c0 + LANES));
        s02 = scale.fma(s02, fromArray(FLOATS, c, c0 + 2 * LANES));
        s03 = scale.fma(s03, fromArray(FLOATS, c, c0 + 3 * LANES));
        s10 = scale.fma(s10, fromArray(FLOATS, c, c1));
        s11 = scale.fma(s11, fromArray(FLOATS, c, c1 + LANES));
        s12 = scale.fma(s12, fromArray(FLOATS, c, c1 + 2 * LANES));
        s13 = scale.fma(s13, fromArray(FLOATS, c, c1 + 3 * LANES));
        EXACT.cast(s10).intoArray(c, c1);
        EXACT.cast(s11).intoArray(c, c1 + LANES);
        EXACT.cast(s12).intoArray(c, c1 + 2 * LANES);
        EXACT.cast(s13).intoArray(c, c1 + 3 * LANES);
        EXACT.cast(s00).intoArray(c, c0);
        EXACT.cast(s01).intoArray(c, c0 + LANES);
        EXACT.cast(s02).intoArray(c, c0 + 2 * LANES);
        EXACT.cast(s03).intoArray(c, c0 + 3 * LANES);
    }

    /** For the last columns. */
    static void tenByOne(Tile tile, int column) {
        float[] a = tile.a;
        float[] b = tile.b;
        int aAt = tile.aAt;
        int bAt = tile.bAt + column;
        int depth = tile.depth;
        int bStride = tile.bStride;
        FloatVector zero = zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
        FloatVector s5 = zero, s6 = zero, s7 = zero, s8 = zero, s9 = zero;
        for (int ak = aAt, bk = bAt; ak < aAt + depth; ak++, bk += bStride) {
            FloatVector b0 = fromArray(FLOATS, b, bk);
            s0 = broadcast(FLOATS, a[ak]).fma(b0, s0);
            s1 = broadcast(FLOATS, a[ak + BAND]).fma(b0, s1);
            s2 = broadcast(FLOATS, a[ak + 2 * BAND]).fma(b0, s2);
            s3 = broadcast(FLOATS, a[ak + 3 * BAND]).fma(b0, s3);
            s4 = broadcast(FLOATS, a[ak + 4 * BAND]).fma(b0, s4);
            s5 = broadcast(FLOATS, a[ak + 5 * BAND]).fma(b0, s5);
            s6 = broadcast(FLOATS, a[ak + 6 * BAND]).fma(b0, s6);
            s7 = broadcast(FLOATS, a[ak + 7 * BAND]).fma(b0, s7);
            s8 = broadcast(FLOATS, a[ak + 8 * BAND]).fma(b0, s8);
            s9 = broadcast(FLOATS, a[ak + 9 * BAND]).fma(b0, s9);
        }
        float[] c = tile.c;
        FloatVector scale = broadcast(FLOATS, tile.scale);
        int c0 = tile.c0 + column;
        int c1 = tile.c1 + column;
        int c2 = tile.c2 + column;
        int c3 = tile.c3 + column;
        int c4 = tile.c4 + column;
        int c5 = Math.min(c4 + tile.cStride, tile.cLast + column);
        int c6 = Math.min(c5 + tile.cStride, tile.cLast + column);
        int c7 = Math.min(c6 + tile.cStride, tile.cLast + column);
        int c8 = Math.min(c7 + tile.cStride, tile.cLast + column);
        int c9 = Math.min(c8 + tile.cStride, tile.cLast + column);
        if (tile.overwrites) {
            EXACT.cast(s9).intoArray(c, c9);
            EXACT.cast(s8).intoArray(c, c8);
            EXACT.cast(s7).intoArray(c, c7);
            EXACT.cast(s6).intoArray(c, c6);
            EXACT.cast(s5).intoArray(c, c5);
            EXACT.cast(s4).intoArray(c, c4);
            EXACT.cast(s3).intoArray(c, c3);
            EXACT.cast(s2).intoArray(c, c2);
            EXACT.cast(s1).intoArray(c, c1);
            EXACT.cast(s0).intoArray(c, c0);
            return;
        }
        s0 = scale.fma(s0, fromArray(FLOATS, c, c0));
        s1 = scale.fma(s1, fromArray(FLOATS, c, c1));
        s2 = scale.fma(s2, fromArray(FLOATS, c, c2));
        s3 = scale.fma(s3, fromArray(FLOATS, c, c3));
        s4 = scale.fma(s4, fromArray(FLOATS, c, c4));
        s5 = scale.fma(s5, fromArray(FLOATS, c, c5));
        s6 = scale.fma(s6, fromArray(FLOATS, c, c6));
        s7 = scale.fma(s7, fromArray(FLOATS, c, c7));
        s8 = scale.fma(s8, fromArray(FLOATS, c, c8));
        s9 = scale.fma(s9, fromArray(FLOATS, c, c9));
        EXACT.cast(s9).intoArray(c, c9);
        EXACT.cast(s8).intoArray(c, c8);
        EXACT.cast(s7).intoArray(c, c7);
        EXACT.cast(s6).intoArray(c, c6);
        EXACT.cast(s5).intoArray(c, c5);
        EXACT.cast(s4).intoArray(c, c4);
        EXACT.cast(s3).intoArray(c, c3);
        EXACT.cast(s2).intoArray(c, c2);
        EXACT.cast(s1).intoArray(c, c1);
        EXACT.cast(s0).intoArray(c, c0);
    }
}
