package org.smallbatch.engine.simd;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What the benchmarks share: the launcher's JVM flags, and random operands. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsPrepend = {
            "--add-modules=jdk.incubator.vector",
            "-XX:+UseG1GC",
            "-XX:G1HeapRegionSize=4m",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,*Kernels::*",
            "-XX:CompileCommand=BackgroundCompilation,*Kernels::*,false",
            "-XX:CompileCommand=CompileThresholdScaling,*Kernels::*,0.1"
        })
public abstract class KernelBenchmark {
    final Arena arena = Arena.heap();

    private final Random random = new Random(1);

    final Matrix activations(int rows, int columns) {
        return filled(Matrix.of(arena, rows, columns));
    }

    final Matrix filled(Matrix matrix) {
        for (int row = 0; row < matrix.rows; row++) {
            for (int column = 0; column < matrix.columns; column++) {
                matrix.set(row, column, random.nextFloat() - 0.5f);
            }
        }
        return matrix;
    }
}
