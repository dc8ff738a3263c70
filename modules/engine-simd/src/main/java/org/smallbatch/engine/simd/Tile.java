package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

/**
 * The operands of c += scale * a b for one register tile: a is [rows, depth], and b is [depth, a few vectors]. It is
 * moved across a block in place, so that a product allocates nothing.
 *
 * <p>a is always banded. With a constant stride its addresses cost no instructions, which shortens the inner loop by a
 * quarter.
 */
final class Tile {
    /** The tallest tile, which reads so many rows of a even if it has fewer. */
    static final int MAX_ROWS = 10;

    private static final int ROWS = 5;
    private static final int FLAT_ROWS = 2;

    float[] a = {};
    float[] b = {};
    float[] c = {};
    int aAt;
    int bAt;
    int cAt;

    /** Where the tile's columns start in the last row of the block. */
    int cLast;

    int bStride;
    int cStride;
    int depth;
    float scale;
    /** Then c = a b. It is never read, so nothing waits for it to come from memory or from another core. */
    boolean overwrites;

    private int aOrigin;
    private int bOrigin;
    private int cOrigin;
    private int rows;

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
        this.bOrigin = bOrigin;
        this.cOrigin = cOrigin;
        this.rows = rows;
        int paired = width - width % (2 * LANES);
        int quartered = width - width % (4 * LANES);
        int tall = rows % ROWS > FLAT_ROWS ? rows : rows - rows % ROWS;
        for (int row = 0; row < tall; row += ROWS) {
            coverTall(row, Lanes.MANY_REGISTERS ? quartered : 0, paired);
        }
        if (tall < rows) {
            coverFlat(tall, quartered, paired);
        }
        for (int row = 0; row < rows && paired < width; row += MAX_ROWS) {
            moveTo(row, paired);
            TileKernels.tenByOne(this);
        }
    }

    private void coverTall(int row, int quartered, int paired) {
        for (int column = 0; column < quartered; column += 4 * LANES) {
            moveTo(row, column);
            TileKernels.fiveByFour(this);
        }
        for (int column = quartered; column < paired; column += 2 * LANES) {
            moveTo(row, column);
            TileKernels.fiveByTwo(this);
        }
    }

    /** One or two rows left over. */
    private void coverFlat(int row, int quartered, int paired) {
        for (int column = 0; column < quartered; column += 4 * LANES) {
            moveTo(row, column);
            TileKernels.twoByFour(this);
        }
        if (quartered < paired) {
            moveTo(row, quartered);
            TileKernels.fiveByTwo(this);
        }
    }

    private void moveTo(int row, int column) {
        aAt = aOrigin + row * BAND;
        bAt = bOrigin + column;
        cAt = cOrigin + row * cStride + column;
        cLast = cOrigin + (rows - 1) * cStride + column;
    }
}
