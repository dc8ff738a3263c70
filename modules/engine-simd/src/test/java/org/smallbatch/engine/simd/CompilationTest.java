package org.smallbatch.engine.simd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.junit.jupiter.api.Test;
import org.smallbatch.model.engine.EngineUnavailableException;

/** What must hold however the JVM is started. */
class CompilationTest {
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    @Test
    void compiledStepsAllocateNothingAndGiveTheInterpretersBits() throws Exception {
        List<String> interpreted = java(VECTORS, "-Xint", Rehearsal.class.getName(), "0");
        // -Xbatch waits for each compilation, so the outcome does not depend on how busy the machine is.
        List<String> compiled = java(VECTORS, "-Xbatch", Rehearsal.class.getName(), "8000");
        // As the launcher does, it keeps kernels out of their callers.
        List<String> afterTraps = java(
                VECTORS,
                "-Xbatch",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=dontinline,*Kernels::*",
                "-XX:CompileCommand=CompileThresholdScaling,*VectorOperators*::*,0.001",
                AfterTraps.class.getName(),
                "8000");

        assertThat(interpreted).hasSameSizeAs(Rehearsal.WORKLOADS);
        assertThat(compiled)
                .isEqualTo(afterTraps)
                .isEqualTo(interpreted.stream()
                        .map(line -> line.replaceFirst(" .*", " 0"))
                        .toList());
    }

    /** A kernel that it gives up on may never reach C2. */
    @Test
    void noKernelIsTooLongForTheProfilingCompiler() throws Exception {
        List<String> log = java(
                VECTORS,
                "-Xbatch",
                "-XX:TieredStopAtLevel=3",
                "-XX:+PrintCompilation",
                "-XX:CompileCommand=CompileThresholdScaling,*Kernels::*,0.01",
                Rehearsal.class.getName(),
                "30");

        assertThat(log)
                .filteredOn(line -> line.contains("Kernels::"))
                .isNotEmpty()
                .noneMatch(line -> line.contains("COMPILE SKIPPED"));
    }

    @Test
    void aMissingVectorModuleIsNamed() throws Exception {
        assertThat(java(Start.class.getName())).singleElement().asString().contains(VECTORS);
    }

    @Test
    void aJvmThatWouldEmulateVectorsGetsAWarning() throws Exception {
        assertThat(java(VECTORS, "-XX:TieredStopAtLevel=1", Start.class.getName()))
                .singleElement()
                .asString()
                .contains("TieredStopAtLevel");
        assertThat(java(VECTORS, "-XX:-UseFMA", Start.class.getName()))
                .singleElement()
                .asString()
                .contains("fused multiply-add");
        assertThat(java(VECTORS, Start.class.getName())).isEmpty();
    }

    /** The lines that another JVM prints. */
    private static List<String> java(String... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isZero();
        return output.lines().toList();
    }

    /** Makes the Vector API's shared code guess one kind of operator and be wrong, as it does by chance in some starts. */
    static final class AfterTraps {
        private AfterTraps() {}

        public static void main(String[] arguments) {
            FloatVector x = FloatVector.zero(Lanes.FLOATS);
            for (int i = 0; i < 100; i++) {
                x = x.fma(x, x);
            }
            for (int i = 0; i < 100; i++) {
                x = x.add(x).abs().blend(x, x.lt(x));
            }
            Rehearsal.main(arguments);
        }
    }

    /** Prints what starting the engine tells a user. */
    static final class Start {
        private Start() {}

        public static void main(String[] arguments) {
            try {
                new SimdEngine().hardware().warnings().forEach(System.out::println);
            } catch (EngineUnavailableException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
