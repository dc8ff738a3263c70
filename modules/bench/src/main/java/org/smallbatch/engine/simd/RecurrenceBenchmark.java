package org.smallbatch.engine.simd;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** What an LSTM does for each token at batch size 1. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp.
public class RecurrenceBenchmark extends KernelBenchmark {
    @Param({"100", "200"})
    public int hidden;

    private final Crew crew = new Crew(arena);
    private final Products products = new Products(crew, new Segments(crew));
    private Cells cells;
    private Matrix u;
    private Matrix gates;
    private Matrix dy;
    private boolean backwards;

    @Setup
    public void setUp() {
        cells = new Cells(arena, hidden, new ChunkSize(1, 1));
        u = filled(Matrix.banded(arena, hidden, 4 * hidden));
        gates = activations(1, 4 * hidden);
        dy = activations(1, hidden);
    }

    @Benchmark
    public void productForward() {
        backwards = !backwards;
        products.addRowTimes(gates, 0, dy, 0, u, backwards);
    }

    @Benchmark
    public void productBackward() {
        backwards = !backwards;
        products.rowTimesTransposed(dy, 0, gates, 0, u, backwards);
    }

    @Benchmark
    public void cellForwardAndBackward() {
        cells.gates.copyRow(0, gates, 0);
        cells.advance(0, 0);
        CellKernels.backward(cells, 0, 0, dy.data, dy.at(0));
    }
}
