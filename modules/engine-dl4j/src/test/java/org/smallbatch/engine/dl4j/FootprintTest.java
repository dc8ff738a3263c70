package org.smallbatch.engine.dl4j;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Exporter;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** What the engine costs besides its arithmetic. */
class FootprintTest {
    private static final Sample SAMPLE = Sample.of(Networks.cnn(9, 4, List.of(2), 3, 2));

    @TempDir
    Path folder;

    /** Does what a run does: lists engines and exporters, sizes a trial and trains it. */
    public static final class Run {
        public static void main(String[] arguments) {
            ServiceLoader.load(Exporter.class).forEach(Exporter::format);
            Engines.installed().forEach(engine -> engine.hostBytes(SAMPLE.workload(Update.PLAIN, 1)));
            try {
                SAMPLE.train(arguments[0], Update.PLAIN, 1, 0.1, Dropout.NONE, 1);
            } catch (EngineUnavailableException e) {
                System.out.print(e.getMessage());
            }
        }

        private Run() {}
    }

    @Test
    void anotherEngineLoadsNothingOfNd4j() throws Exception {
        assertThat(outputOf("simd", entry -> true, "-verbose:class"))
                .contains(Dl4jEngine.class.getName(), Dl4jExporter.class.getName(), "SimdLearner")
                .doesNotContain(" org.nd4j.", " org.deeplearning4j.", " org.bytedeco.", " com.sun.jna.");
    }

    /** The JDK's own warnings about modules and native access are for the launcher's flags to settle. */
    @Test
    void trainingPrintsNothing() throws Exception {
        assertThat(outputOf("dl4j", entry -> true).lines())
                .allMatch(line -> line.isEmpty() || line.startsWith("WARNING: "));
    }

    @Test
    void missingNativesGiveOneSentence() throws Exception {
        String output = outputOf("dl4j", entry -> !entry.matches(".*nd4j-[^/]*-M2\\.1-.*\\.jar"));

        assertThat(output.lines().filter(line -> !line.isEmpty() && !line.startsWith("WARNING: ")))
                .singleElement()
                .asString()
                .startsWith("ND4J")
                .contains("use engine=");
    }

    @Test
    void closingATrialFreesItsWorkspaces() {
        try (Device device = Engines.named("dl4j").open(0)) {
            Slot slot = device.load(SAMPLE.workload(Update.PLAIN, 1), State.atRest(SAMPLE.parameters()));
            device.evaluate(List.of(Query.of(slot, SAMPLE.examples())));
            assertThat(Nd4j.getWorkspaceManager().getAllWorkspacesForCurrentThread())
                    .isNotEmpty();
        }
        assertThat(Nd4j.getWorkspaceManager().getAllWorkspacesForCurrentThread())
                .isEmpty();
    }

    @Test
    void theDenseEmbeddingDoesNotGrowWithTheVocabulary() {
        assertThat(layerRows(1_000_000)).isEqualTo(layerRows(1000)).isLessThan(1000);
    }

    /** DL4J takes seed 0 to mean the clock, so nothing may depend on its generator. */
    @Test
    void nd4jsGeneratorPlaysNoPart() {
        var dropout = new Dropout(0.5, 0);
        Engines.named("dl4j").hardware();

        Nd4j.getRandom().setSeed(0);
        double[] first = SAMPLE.train("dl4j", Update.PLAIN, 2, 0.1, dropout, 5);
        Nd4j.getRandom().setSeed(1);

        assertThat(SAMPLE.train("dl4j", Update.PLAIN, 2, 0.1, dropout, 5)).isEqualTo(first);
    }

    private static int layerRows(int vocabulary) {
        var cnn = Networks.cnn(vocabulary, 1, List.of(2), 3, 2);
        return WordTable.lentRows(new Workload(cnn, Update.PLAIN, 1, 50));
    }

    private String outputOf(String engine, Predicate<String> jars, String... flags) throws Exception {
        List<String> classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(jars)
                .toList();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(flags));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "--add-modules=jdk.incubator.vector"));
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), Run.class.getName(), engine));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();

        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        return Files.readString(log);
    }
}
