package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

/**
 * The operands of c += scale * a b, or c = a b, for one register tile: a is [rows, depth], and b is [depth, a few vectors]. It is
 * moved across a block in place, so that a product allocates nothing.
 *
 * <p>a is always banded. With a constant stride its addresses cost no instructions, which shortens the inner loop by a
 * quarter.
 */
final class Tile {
    /** The tallest tile, which reads so many rows of a even if it has fewer. */
    static final int MAX_ROWS = 10;

    float[] a = {};
    float[] b = {};
    float[] c = {};
    int aAt;
    int bAt;

    // Where the tile's first rows start in c. None is past the last row of the block.
    int c0;
    int c1;
    int c2;
    int c3;
    int c4;
    int cLast;

    int bStride;
    int cStride;
    int depth;
    float scale;
    /** Then c = a b. It is never read, so nothing waits for it to come from memory or from another core. */
    boolean overwrites;

    private int aOrigin;
    private int cOrigin;

    /** Sets what stays the same from block to block. */
    void use(Matrix c, float scale, Matrix a, Matrix b, int depth) {
        this.a = a.data;
        this.b = b.data;
        this.c = c.data;
        this.bStride = b.stride;
        this.cStride = c.stride;
        this.depth = depth;
        this.scale = scale;
        this.overwrites = false;
    }

    /** Covers a block [rows, width] of c, given where it and its operands start. */
    void cover(int cOrigin, int aOrigin, int bOrigin, int rows, int width) {
        this.aOrigin = aOrigin;
        this.bAt = bOrigin;
        this.cOrigin = cOrigin;
        this.cLast = cOrigin + (rows - 1) * cStride;
        int quartered = width - width % (4 * LANES);
        // One vector left over goes ten rows at a time, unless a tile has the registers to take it with a pair.
        int tiled = Lanes.MANY_REGISTERS && width - quartered == 3 * LANES ? width : width - width % (2 * LANES);
        for (int row = 0; row < rows; ) {
            moveTo(row);
            int height = height(rows - row);
            switch (height) {
                case 2 -> coverFlat(quartered, tiled);
                case 4 -> coverFour(tiled);
                default -> coverTall(Lanes.MANY_REGISTERS ? quartered : 0, tiled);
            }
            row += height;
        }
        for (int row = 0; row < rows && tiled < width; row += MAX_ROWS) {
            moveTo(row);
            TileKernels.tenByOne(this, tiled);
        }
    }

    /** Of the next tile, so that the last wastes few rows. */
    private static int height(int rowsLeft) {
        if (rowsLeft <= 2) {
            return 2;
        }
        return !Lanes.MANY_REGISTERS && (rowsLeft <= 4 || rowsLeft == 6 || rowsLeft == 8) ? 4 : 5;
    }

    private void coverFour(int width) {
        for (int column = 0; column < width; column += 2 * LANES) {
            TileKernels.fourByTwo(this, column);
        }
    }

    private void coverTall(int quartered, int width) {
        for (int column = 0; column < quartered; column += 4 * LANES) {
            TileKernels.fiveByFour(this, column);
        }
        coverNarrow(quartered, width);
    }

    /** One or two rows left over. */
    private void coverFlat(int quartered, int width) {
        for (int column = 0; column < quartered; column += 4 * LANES) {
            TileKernels.twoByFour(this, column);
        }
        coverNarrow(quartered, width);
    }

    private void coverNarrow(int from, int width) {
        if (width - from == 3 * LANES) {
            TileKernels.fiveByThree(this, from);
            return;
        }
        for (int column = from; column < width; column += 2 * LANES) {
            TileKernels.fiveByTwo(this, column);
        }
    }

    private void moveTo(int row) {
        aAt = aOrigin + row * BAND;
        c0 = cOrigin + row * cStride;
        c1 = Math.min(c0 + cStride, cLast);
        c2 = Math.min(c1 + cStride, cLast);
        c3 = Math.min(c2 + cStride, cLast);
        c4 = Math.min(c3 + cStride, cLast);
    }
}
