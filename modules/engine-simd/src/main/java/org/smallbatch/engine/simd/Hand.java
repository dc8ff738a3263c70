package org.smallbatch.engine.simd;

/** One thread's scratch, for its part of a {@link Crew}'s jobs. */
final class Hand {
    /** 0 for the trial's own thread. */
    final int index;

    final Arena arena;
    final RowProducts rows;
    final BlockProducts blocks;
    final PanelProducts panels;
    final Matrix gramBlock;
    final float[] lanes = new float[Lanes.LANES];

    Hand(int index, Arena arena) {
        this.index = index;
        this.arena = arena;
        this.rows = new RowProducts(arena);
        this.blocks = new BlockProducts(arena, rows);
        this.panels = new PanelProducts(arena);
        this.gramBlock = Matrix.banded(arena, Grams.MAX_FACTOR_ROWS, Matrix.BAND);
    }
}
