package org.smallbatch.engine.simd;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The element-wise kernels, on a row as long as an embedding or a vocabulary. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp.
public class ElementsBenchmark extends KernelBenchmark {
    @Param({"304", "10000"})
    public int length;

    private final float[] lanes = new float[Lanes.LANES];

    private Matrix source;
    private Matrix rows;

    @Setup
    public void setUp() {
        source = activations(1, length);
        rows = activations(1, length);
    }

    @Benchmark
    public void softmax() {
        rows.copyRow(0, source, 0);
        float max = VectorKernels.max(rows.data, rows.at(0), length, lanes);
        double sum = ExponentialKernels.exp(rows.data, rows.at(0), length, max, lanes);
        VectorKernels.scale(rows.data, rows.at(0), length, (float) (1 / sum));
    }

    @Benchmark
    public void dropout() {
        rows.copyRow(0, source, 0);
        DropoutKernels.mask(rows.data, rows.at(0), length, 1, 1 << 23, 2);
    }
}
