package org.smallbatch.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host's calls, its errors and its place beside OpenCL, on stand-in drivers. No kernel runs. */
@EnabledOnOs(OS.LINUX)
class CudaHostTest {
    private static final Path SOURCES = Path.of("src/test/resources/org/smallbatch/engine/gpu");

    @TempDir
    private static Path built;

    @TempDir
    private Path drivers;

    @BeforeAll
    static void compileTheStandIns() throws Exception {
        for (String name : List.of("stand_in_cuda", "stand_in_opencl")) {
            Processes.tool(
                    CudaTools.compiler(),
                    "-shared",
                    "-fPIC",
                    "-I",
                    CudaTools.headers(),
                    "-o",
                    built.resolve(name),
                    SOURCES.resolve(name + ".c"));
        }
    }

    @BeforeEach
    void installCuda() throws Exception {
        Files.copy(built.resolve("stand_in_cuda"), drivers.resolve("libcuda.so.1"));
    }

    private void installOpenCl() throws Exception {
        for (String name : List.of("libOpenCL.so", "libOpenCL.so.1")) {
            Files.copy(built.resolve("stand_in_opencl"), drivers.resolve(name));
        }
    }

    private List<String> probe(Map<String, ?> scene, String... steps) throws Exception {
        Map<String, String> settings = Processes.withOnlyTheDriversIn(drivers);
        scene.forEach((name, value) -> settings.put(name, value.toString()));
        return Processes.java(StandInProbe.class, settings, steps);
    }

    @Test
    void describesItsCards() throws Exception {
        long bytes = 10L << 30;
        assertThat(probe(Map.of("STAND_IN_CARDS", 2), "cards", "description", "warnings", "limits"))
                .containsExactly(
                        "[Stand-in 0, Stand-in 1]",
                        "CUDA 12.4, kernels " + KernelSource.digest(),
                        "[]",
                        Limits.of(bytes, bytes, 12, false).toString());
    }

    @Test
    void wordsComeBackAsTheyWentAtLengthsAroundTheStagingMemory() throws Exception {
        assertThat(probe(Map.of(), "transfer")).containsExactly("transferred");
    }

    @Test
    void aThreadMayUseTwoCardsAndACardTwoThreads() throws Exception {
        assertThat(probe(Map.of("STAND_IN_CARDS", 2), "alternate")).containsExactly("alternated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            STAND_IN_CARDS      | 0     | NVIDIA's driver, but it sees no card      | --gpus all
            STAND_IN_INIT_ERROR | 34    | stub of libcuda                           | LD_LIBRARY_PATH
            STAND_IN_INIT_ERROR | 803   | kernel module differ in version           | restart the machine
            STAND_IN_INIT_ERROR | 999   | does not start (CUDA_ERROR_UNKNOWN)       | nvidia-smi
            STAND_IN_INIT_ERROR | 12345 | does not start (CUDA error 12345)         | nvidia-smi
            STAND_IN_CUDA       | 11080 | driver for CUDA 11.8                      | update it to 525
            STAND_IN_CAPABILITY | 70    | Stand-in 0, which needs OpenCL            | ocl-icd-libopencl1
            STAND_IN_LOAD_ERROR | 222   | PTX_VERSION: the compiler's first line)   | update the card's driver
            STAND_IN_LOAD_ERROR | 2     | cannot start on Stand-in 0 (CUDA_ERROR_OU | close other programs
            STAND_IN_THREADS    | 128   | the kernel run 128 threads in a group     | update the card's driver
            """)
    void aCardThatCannotStartGetsOneSentenceEachTime(String variable, int value, String finding, String advice)
            throws Exception {
        assertThat(probe(Map.of(variable, value), "train", "train"))
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).containsSubsequence(finding, "; ", advice, "engine=simd"));
    }

    @Test
    void aVariableThatHidesEveryCardIsNamed() throws Exception {
        assertThat(probe(Map.of("STAND_IN_CARDS", 0, "CUDA_VISIBLE_DEVICES", 7), "cards"))
                .singleElement()
                .asString()
                .contains("no card with CUDA_VISIBLE_DEVICES='7'");
    }

    @Test
    void aCardThatAnotherProgramFillsHoldsFewerTrials() throws Exception {
        long trialBytes = Float.BYTES * new TrialProgram(Sample.mixed().get(0).workload()).words();
        assertThat(probe(Map.of("STAND_IN_FREE_BYTES", 5 * trialBytes), "fill").stream()
                        .map(Integer::valueOf))
                .singleElement()
                .satisfies(trials -> assertThat(trials).isBetween(2, 4));
        assertThat(probe(Map.of("STAND_IN_FREE_BYTES", trialBytes / 2), "train"))
                .singleElement()
                .asString()
                .contains("Stand-in 0 has no room", "free the card");
    }

    @Test
    void runningOutOfMemoryWhileOpeningLeavesNoContextBehind() throws Exception {
        assertThat(probe(Map.of("STAND_IN_FREE_BYTES", 4), "train", "train"))
                .hasSize(2)
                .allSatisfy(line -> assertThat(line)
                        .startsWith("Stand-in 0 failed (CUDA_ERROR_OUT_OF_MEMORY); close other programs"));
    }

    @ParameterizedTest
    @CsvSource({"700, CUDA_ERROR_ILLEGAL_ADDRESS", "702, CUDA_ERROR_LAUNCH_TIMEOUT"})
    void afterAFaultTheNextDeviceGetsANewContext(int code, String name) throws Exception {
        assertThat(probe(Map.of("STAND_IN_FAULT", code), "train", "train"))
                .containsExactly(
                        "Stand-in 0 failed (" + name
                                + "); run the same command again, which goes on from the checkpoints",
                        "trained");
    }

    @Test
    void aFaultThatOutlivesItsContextAsksForANewProcess() throws Exception {
        assertThat(probe(Map.of("STAND_IN_FAULT", 700, "STAND_IN_FAULT_LASTS", 1), "train", "train"))
                .hasSize(2)
                .last()
                .asString()
                .contains("cannot start", "needs a new process", "run the same command again");
    }

    @Test
    void nvidiasCardComesThroughCudaAloneAndTheOtherThroughOpenCl() throws Exception {
        installOpenCl();
        assertThat(probe(Map.of(), "cards", "description", "train"))
                .containsExactly(
                        "[Stand-in 0, Another vendor's]",
                        "CUDA 12.4; OpenCL 1.2, driver 7.7, kernels " + KernelSource.digest(),
                        "trained");
    }

    @ParameterizedTest
    @CsvSource({
        "STAND_IN_INIT_ERROR, 999",
        "STAND_IN_CUDA, 11080",
        "STAND_IN_CAPABILITY, 61",
        "SMALLBATCH_GPU_HOST, opencl"
    })
    void withoutCudaNvidiasCardComesThroughOpenCl(String variable, String value) throws Exception {
        installOpenCl();
        assertThat(probe(Map.of(variable, value), "cards", "description", "warnings"))
                .containsExactly(
                        "[Stand-in 0, Another vendor's]",
                        "OpenCL 1.2, driver 7.7, kernels " + KernelSource.digest(),
                        "[]");
    }

    @Test
    void aForcedHostIsTheOnlyOne() throws Exception {
        installOpenCl();
        assertThat(probe(Map.of(Cards.HOST_VARIABLE, "cuda"), "cards")).containsExactly("[Stand-in 0]");
        assertThat(probe(Map.of(Cards.HOST_VARIABLE, "cuda", "STAND_IN_CARDS", 0), "cards"))
                .singleElement()
                .asString()
                .contains("sees no card");
    }

    @Test
    void openClGoesByTheKernelsLimitAndNotTheDevices() throws Exception {
        installOpenCl();
        assertThat(probe(Map.of(Cards.HOST_VARIABLE, "opencl"), "train"))
                .singleElement()
                .asString()
                .contains("cannot start", "the kernel run 128 threads in a group");
    }
}
