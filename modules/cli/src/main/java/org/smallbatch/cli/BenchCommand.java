package org.smallbatch.cli;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.MODEL;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.trainer.bench.Subject;
import org.smallbatch.trainer.bench.Throughput;
import org.smallbatch.trainer.card.Card;
import org.smallbatch.trainer.card.CardCheck;
import org.smallbatch.trainer.experiment.Block;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.experiment.Overrides;
import org.smallbatch.trainer.settings.Architecture;
import org.smallbatch.trainer.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description =
                "Times training on each engine that runs here, at the default shapes: the CNN on Subj, the LSTM on"
                        + " PTB, the BiLSTM on CoNLL-2003 and the Transformer on Shakespeare. An example is a sentence or, for a language model, a token.",
        sortOptions = false)
final class BenchCommand implements Runnable {
    private static final String ROW = "%-7s %-11s %6s %10s %12s %9s %8s%n";
    private static final List<Integer> TRIALS_ON_A_CARD = List.of(1, 16, 128);
    /** A processor's OpenCL driver would otherwise take minutes over the largest counts. */
    private static final double LONGEST_STEP_SECONDS = 10;

    @Mixin
    private EngineOptions engines = new EngineOptions();

    @Option(
            names = "--model",
            split = ",",
            paramLabel = "NAME",
            description = "cnn, lstm, bilstm or transformer. Default: all.")
    private List<Architecture> models =
            List.of(Architecture.CNN, Architecture.LSTM, Architecture.BILSTM, Architecture.TRANSFORMER);

    @Parameters(paramLabel = "key=value", description = "Settings to change, such as optimizer=adam.")
    private List<String> changes = List.of();

    @Option(
            names = "--batch-size",
            split = ",",
            paramLabel = "B",
            description = "Default: 1,20; but 1 for engine gpu, or with --trials.")
    private List<String> batchSizes = List.of();

    @Option(
            names = "--trials",
            split = ",",
            paramLabel = "N",
            description =
                    "Trials in flight: all on the first card, or one on each core. Default: 1,16,128 for engine gpu;"
                            + " otherwise 1, and for simd beside a card also every core.")
    private List<Integer> trials = List.of();

    @Option(names = "--cores", paramLabel = "N", description = "For each trial of engine simd. Default: 1.")
    private int cores = 1;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = RunFlags.TimeText.class,
            description = "For each figure, after as long a warm-up. Default: 4s.")
    private Duration time = Duration.ofSeconds(4);

    @Mixin
    private DataOption data = new DataOption();

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        if (trials.stream().anyMatch(count -> count < 1)) {
            throw new InputException("--trials must be at least 1, not " + Collections.min(trials));
        }
        if (cores < 1) {
            throw new InputException("--cores must be at least 1, not " + cores);
        }
        List<Engine> chosen = engines.names().stream()
                .filter(name -> engines.areNamed() || runsHere(name))
                .map(Engines::named)
                .toList();
        chosen.stream()
                .flatMap(engine -> engine.hardware().warnings().stream())
                .forEach(warning -> streams.err().println("warning: " + warning));
        List<Engine> onCards = chosen.stream().filter(BenchCommand::hasCards).toList();
        CardCheck check = CardCheck.forThisUser();
        onCards.forEach(engine -> check.require(new Card(engine, 0), streams.err()::println));

        List<Subject> subjects = models.stream()
                .map(model -> Subject.of(model, settings(), data.folder()))
                .toList();
        OptionalDouble peak = onCards.containsAll(chosen)
                ? OptionalDouble.empty()
                : Engines.named("simd").peakGflops();
        printHeading(chosen, subjects, peak);
        for (Engine engine : chosen) {
            boolean rivalsACard = engine.name().equals("simd") && !onCards.isEmpty();
            for (Subject subject : subjects) {
                if (subject.lackedBy(engine).isPresent()) {
                    streams.err()
                            .println("not timed: engine " + engine.name() + " has no "
                                    + subject.lackedBy(engine).orElseThrow());
                    continue;
                }
                for (int batchSize : batchSizes(engine, subject)) {
                    time(
                            engine,
                            subject,
                            batchSize,
                            trials(engine, rivalsACard && batchSize == 1),
                            hasCards(engine) ? OptionalDouble.empty() : peak);
                }
            }
        }
    }

    private Settings settings() {
        Block block = Overrides.apply(Experiment.EMPTY, changes).block();
        if (block.all(Mention.Fixed.class).size() < changes.size()) {
            throw new InputException("bench takes one value for each setting");
        }
        return block.fixed();
    }

    private void printHeading(List<Engine> chosen, List<Subject> subjects, OptionalDouble peak) {
        subjects.stream()
                .filter(Subject::generated)
                .forEach(subject -> streams.out()
                        .println(subject.settings().get(DATASET).spelling() + " is not in "
                                + data.folder().root() + ", so generated data of the same shape stands in"));
        peak.ifPresent(gflops -> streams.out().printf(Locale.ROOT, "this core's peak: %.1f GFLOP/s%n", gflops));
        for (Engine engine : chosen) {
            Engine.Hardware hardware = engine.hardware();
            streams.out()
                    .println("engine " + engine.name() + ": "
                            + hardware.cards().stream()
                                    .findFirst()
                                    .orElse(cores == 1 ? "one trial a core" : cores + " cores a trial")
                            + ", "
                            + hardware.description());
        }
        streams.out()
                .printf(Locale.ROOT, ROW, "engine", "model", "batch", "in flight", "examples/s", "GFLOP/s", "of peak");
    }

    /** A row for each of the rising counts, until there is no room for more. */
    private void time(Engine engine, Subject subject, int batchSize, List<Integer> counts, OptionalDouble corePeak) {
        String model = Phrases.name(subject.settings().get(MODEL));
        double stepsPerSecond = Double.POSITIVE_INFINITY;
        int mostTimed = 0;
        for (int count : counts) {
            if (count / stepsPerSecond > LONGEST_STEP_SECONDS) {
                streams.out().printf(Locale.ROOT, ROW, engine.name(), model, batchSize, count, "too slow", "", "");
                continue;
            }
            Throughput measured = Throughput.measure(engine, subject, batchSize, count, cores, time);
            if (measured.inFlight() > mostTimed) {
                streams.out()
                        .printf(
                                Locale.ROOT,
                                ROW,
                                engine.name(),
                                model,
                                batchSize,
                                measured.inFlight(),
                                decimal(measured.examplesPerSecond()),
                                decimal(measured.gflops()),
                                shareOfPeak(measured, corePeak));
            }
            if (measured.inFlight() < count) {
                streams.err()
                        .println("engine " + engine.name() + " has room here for "
                                + Phrases.count(measured.inFlight(), "trial") + " of " + model + ", not " + count);
                return;
            }
            stepsPerSecond = measured.stepsPerSecond();
            mostTimed = count;
        }
    }

    private List<Integer> batchSizes(Engine engine, Subject subject) {
        if (batchSizes.isEmpty()) {
            return fillsACard(engine) || !trials.isEmpty() ? List.of(1) : List.of(1, 20);
        }
        return batchSizes.stream()
                .map(text -> BATCH_SIZE
                        .parse(text, Path.of(""))
                        .value()
                        .orElseThrow()
                        .within(subject.data().train().sentences()))
                .toList();
    }

    private List<Integer> trials(Engine engine, boolean onEveryCoreToo) {
        List<Integer> usual = fillsACard(engine)
                ? TRIALS_ON_A_CARD
                : List.of(1, onEveryCoreToo ? Runtime.getRuntime().availableProcessors() : 1);
        return (trials.isEmpty() ? usual : trials).stream().distinct().sorted().toList();
    }

    private static boolean hasCards(Engine engine) {
        return !engine.hardware().cards().isEmpty();
    }

    private static boolean fillsACard(Engine engine) {
        return engine.name().equals("gpu");
    }

    private boolean runsHere(String engine) {
        try {
            Engines.named(engine).hardware();
            return true;
        } catch (EngineUnavailableException absent) {
            streams.err().println("not timed: " + absent.getMessage());
            return false;
        }
    }

    private String shareOfPeak(Throughput measured, OptionalDouble corePeak) {
        return corePeak.isPresent()
                ? Math.round(100 * measured.gflops() / measured.inFlight() / cores / corePeak.getAsDouble()) + "%"
                : "";
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
