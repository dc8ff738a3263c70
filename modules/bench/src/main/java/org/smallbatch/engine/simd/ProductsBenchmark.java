package org.smallbatch.engine.simd;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A layer's three products. Each takes 2 x rows x inputs x outputs operations. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls setUp.
public class ProductsBenchmark extends KernelBenchmark {
    /** The shapes that dominate the default networks. */
    public enum Layer {
        /** Stays in the first-level cache, so it shows the register tile alone. */
        TILE_50x128x32(50, 128, 32),
        /** The CNN's forward pass is timesTransposed here. */
        CNN_24x500x300(24, 500, 300),
        TAGGER_15x100x400(15, 100, 400),
        TAGGER_290x100x400(290, 100, 400),
        SOFTMAX_35x200x10000(35, 200, 10_000),
        SOFTMAX_240x200x10000(240, 200, 10_000);

        private final int rows;
        private final int inputs;
        private final int outputs;

        Layer(int rows, int inputs, int outputs) {
            this.rows = rows;
            this.inputs = inputs;
            this.outputs = outputs;
        }
    }

    @Param
    public Layer layer;

    private final Crew crew = new Crew(arena);
    private final Products products = new Products(crew, new Segments(crew));
    private Matrix x;
    private Matrix w;
    private Matrix y;

    @Setup
    public void setUp() {
        x = activations(layer.rows, layer.inputs);
        w = filled(Matrix.banded(arena, layer.inputs, layer.outputs));
        y = activations(layer.rows, layer.outputs);
    }

    @Benchmark
    public void addTimes() {
        products.addTimes(y, 0, x, 0, w, layer.rows);
    }

    @Benchmark
    public void timesTransposed() {
        products.timesTransposed(x, 0, y, 0, w, layer.rows);
    }

    @Benchmark
    public void addTransposedTimes() {
        products.addTransposedTimes(w, 1e-6f, x, y, 0, layer.rows);
    }
}
