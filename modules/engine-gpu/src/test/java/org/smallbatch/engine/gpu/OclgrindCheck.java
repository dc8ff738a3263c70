package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.smallbatch.model.Networks;

/** Looks for the races and stray accesses that a driver on the processor hides. Slow, so it runs only when named. */
class OclgrindCheck {
    /** Where Debian's package puts it. */
    private static final String DRIVER = System.getProperty("oclgrind", "/usr/lib/oclgrind/liboclgrind-rt-icd.so");

    /** A step and an evaluation of each sample, in a buffer of exactly its size. Then two trials in one buffer. */
    static final class Probe {
        public static void main(String[] args) {
            System.out.println(Cards.all().get(0).name());
            Sample.mixed().forEach(sample -> run(List.of(sample)));
            // Its recurrent weights overflow the registers, and its partial sums fill local memory.
            run(List.of(Sample.of(Networks.lstm(9, 4, 200, 1), Sample.CLIPPED, 1, 2, 1, Sample.DROPOUT)));
            run(List.of(Sample.mixed().get(0), Sample.mixed().get(1)));
        }

        private static void run(List<Sample> samples) {
            long words = samples.stream()
                    .mapToLong(sample -> new TrialProgram(sample.workload()).words())
                    .max()
                    .orElseThrow();
            var limits = new Limits(100 * words, samples.size() * words, 16, 16, Long.MAX_VALUE);
            try (var device = new GpuDevice(Cards.all().get(0), limits)) {
                Sample.runTogether(device, samples, 1);
            }
        }
    }

    @Test
    void theKernelsHaveNoRaceAndNoStrayAccess() throws Exception {
        Map<String, String> environment = Map.of(
                Cards.HOST_VARIABLE,
                "opencl",
                "OCL_ICD_VENDORS",
                DRIVER,
                "OCLGRIND_DATA_RACES",
                "1",
                "OCLGRIND_UNIFORM_WRITES",
                "1",
                "OCLGRIND_CHECK_API",
                "1",
                "OCLGRIND_MAX_ERRORS",
                "10",
                "OCLGRIND_LOG",
                "/dev/stdout");
        assertThat(Processes.java(Probe.class, environment)).containsExactly("Oclgrind Simulator");
    }
}
