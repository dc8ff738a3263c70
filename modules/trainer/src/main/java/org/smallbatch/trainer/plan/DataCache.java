package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.DEV_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDINGS;
import static org.smallbatch.trainer.settings.KnownSettings.ENCODING;
import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.FORMAT;
import static org.smallbatch.trainer.settings.KnownSettings.GROUP_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.LABEL_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.LABEL_CORRUPTION;
import static org.smallbatch.trainer.settings.KnownSettings.MAX_LENGTH;
import static org.smallbatch.trainer.settings.KnownSettings.MIN_COUNT;
import static org.smallbatch.trainer.settings.KnownSettings.MODEL;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;
import static org.smallbatch.trainer.settings.KnownSettings.TASK;
import static org.smallbatch.trainer.settings.KnownSettings.TEST_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.TEXT_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FRACTION;
import static org.smallbatch.trainer.settings.KnownSettings.UNKNOWN_RATE;

import com.google.common.collect.MapMaker;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Source;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.read.OpenTask;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Partition;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.trainer.settings.Architecture;
import org.smallbatch.trainer.settings.Embeddings;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Resolver;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;

/** The data that settings name. Each file is read once per sweep, and trials in flight share a repeat's examples. */
public final class DataCache {
    /** The settings that decide what {@link #corpus} reads. */
    public static final List<Setting<?>> READING = List.of(
            DATASET,
            TASK,
            TRAIN_FILE,
            DEV_FILE,
            TEST_FILE,
            FORMAT,
            ENCODING,
            TEXT_COLUMN,
            LABEL_COLUMN,
            GROUP_COLUMN,
            TOKENIZER,
            MAX_LENGTH);

    private static final int MAX_NETWORK_CHARACTERS = 1_000_000;

    private record Reading(Source source, Optional<Tokenizer> tokenizer, Optional<Integer> maxLength) {}

    private record Vectors(Corpus corpus, Embeddings embeddings) {}

    private record Repeat(Vectors vectors, Preparation preparation) {}

    private final DataFolder folder;
    private final Consumer<String> notes;
    private final Map<Reading, Corpus> corpora = new HashMap<>();
    private final Map<Vectors, WordVectors> vectors = new HashMap<>();
    private final Map<Repeat, DataShape> shapes = new HashMap<>();
    private final Map<Repeat, Integer> trainSizes = new HashMap<>();
    private final Map<Path, String> networks = new HashMap<>();
    private final Map<Repeat, Long> heldOut = new HashMap<>();
    private final Map<Repeat, Dataset> datasets = new MapMaker().weakValues().makeMap();

    public DataCache(DataFolder folder, Consumer<String> notes) {
        this.folder = folder;
        this.notes = notes;
    }

    void warn(String line) {
        notes.accept("warning: " + line);
    }

    /** For settings as given or as resolved. */
    public synchronized Corpus corpus(Settings settings) {
        Reading reading = reading(settings);
        Corpus corpus = corpora.get(reading);
        if (corpus == null) {
            try {
                corpus = Corpus.read(
                        reading.source(),
                        reading.tokenizer(),
                        reading.maxLength().map(OptionalInt::of).orElse(OptionalInt.empty()),
                        folder,
                        notes);
            } catch (OpenTask open) {
                if (settings.has(TASK) || !settings.find(MODEL).equals(Optional.of(Architecture.LSTM))) {
                    throw open;
                }
                return corpus(settings.with(TASK.is(Task.LANGUAGE_MODELLING)));
            }
            corpora.put(reading, corpus);
            // Resolved settings name the task and the tokenizer that the data chose.
            corpora.putIfAbsent(
                    reading(settings.with(
                            TASK.is(corpus.task()), TOKENIZER.is(corpus.rules().tokenizer()))),
                    corpus);
        }
        return corpus;
    }

    private static Reading reading(Settings settings) {
        return new Reading(source(settings), settings.find(TOKENIZER), settings.find(MAX_LENGTH));
    }

    public synchronized Optional<WordVectors> vectors(Settings settings) {
        Embeddings embeddings = settings.find(EMBEDDINGS).orElse(new Embeddings.None());
        if (embeddings instanceof Embeddings.None) {
            return Optional.empty();
        }
        return Optional.of(vectors.computeIfAbsent(
                new Vectors(corpus(settings), embeddings),
                key -> embeddings instanceof Embeddings.FromFile own
                        ? WordVectors.read(own.file(), key.corpus(), notes)
                        : WordVectors.glove100d(folder, key.corpus(), notes)));
    }

    public synchronized Dataset dataset(Settings settings, int repeat) {
        return dataset(settings, repeat(settings, preparation(settings, repeat)));
    }

    /** What makes a repeat's data from its corpus, here or on another machine. */
    public static Preparation preparation(Settings settings, int repeat) {
        return preparation(settings, new Randomness(settings.get(SEED), repeat), settings.get(LABEL_CORRUPTION));
    }

    /** The sizes of a typical repeat. Others differ by a few sentences and words, or by a few groups. */
    public DataShape shape(Settings settings) {
        return shape(settings, 0);
    }

    public List<Checksum> checksums(Settings settings) {
        List<Checksum> checksums = new ArrayList<>(corpus(settings).checksums());
        vectors(settings).ifPresent(read -> checksums.add(read.checksum()));
        return checksums;
    }

    public Settings resolve(Settings given) {
        Corpus corpus = corpus(given);
        Settings withNetwork = given.with(
                given.find(KnownSettings.NETWORK_FILE).map(this::network).map(KnownSettings.NETWORK::is).stream()
                        .toList());
        return new Resolver(
                        corpus.rules(),
                        corpus.hasSpans(),
                        !corpus.hasTest(),
                        vectors(given).map(WordVectors::size))
                .resolve(withNetwork);
    }

    private synchronized String network(Path file) {
        return networks.computeIfAbsent(
                file,
                unread -> TextLines.whole(file, MAX_NETWORK_CHARACTERS, "a network_file")
                        .strip());
    }

    /** Refuses an empty split, and a network that cannot be trained on this data. */
    void checkFit(Settings settings, int repeats) {
        FitChecks.require(settings, shape(settings), vectors(settings));
        if (corpus(settings).splitsUnevenly()) {
            int smallest = IntStream.range(0, corpus(settings).hasTest() ? 1 : repeats)
                    .boxed()
                    .min(Comparator.comparingInt(repeat -> trainSize(settings, repeat)))
                    .orElseThrow();
            shape(settings, smallest);
        }
    }

    /** Whether trials with these resolved settings are scored on the same dev and test data. */
    synchronized boolean sameHeldOut(Settings one, Settings other) {
        return planned(one, 0).equals(planned(other, 0)) || heldOut(one) == heldOut(other);
    }

    private long heldOut(Settings settings) {
        return heldOut.computeIfAbsent(
                planned(settings, 0), key -> dataset(settings, key).heldOut());
    }

    private synchronized int trainSize(Settings settings, int repeat) {
        return trainSizes.computeIfAbsent(
                planned(settings, repeat), key -> Partition.trainSentences(corpus(settings), key.preparation()));
    }

    private synchronized DataShape shape(Settings settings, int repeat) {
        return shapes.computeIfAbsent(planned(settings, repeat), key -> DataShape.of(dataset(settings, key)));
    }

    /** Leaves out the label noise and, where sizes do not depend on it, the seed, so that sweeps of them plan fast. */
    private Repeat planned(Settings settings, int repeat) {
        long seed = corpus(settings).splitsUnevenly() ? settings.get(SEED) : 0;
        return repeat(settings, preparation(settings, new Randomness(seed, repeat), 0));
    }

    private Dataset dataset(Settings settings, Repeat repeat) {
        return datasets.computeIfAbsent(
                repeat, key -> Dataset.prepare(corpus(settings), vectors(settings), key.preparation()));
    }

    private Repeat repeat(Settings settings, Preparation preparation) {
        return new Repeat(new Vectors(corpus(settings), settings.get(EMBEDDINGS)), preparation);
    }

    private static Preparation preparation(Settings settings, Randomness randomness, double corruption) {
        // Data with a test split has no folds, and ignores their number.
        int folds = settings.find(FOLDS).orElse(2);
        return new Preparation(
                randomness,
                folds,
                settings.get(TRAIN_FRACTION),
                corruption,
                new UnknownWords(
                        settings.get(MIN_COUNT), settings.find(UNKNOWN_RATE).orElse(0.0)));
    }

    private static Source source(Settings settings) {
        if (settings.find(TRAIN_FILE).isEmpty()) {
            return new Source.Named(settings.find(DATASET)
                    .orElseThrow(() -> new InputException(
                            "no data is named: set train_file, or dataset to " + DATASET.expects())));
        }
        if (settings.find(DATASET).isPresent()) {
            throw new InputException("both dataset and train_file are set; keep one");
        }
        return new Source.OwnFiles(
                settings.get(TRAIN_FILE),
                settings.find(DEV_FILE),
                settings.find(TEST_FILE),
                settings.find(TASK),
                settings.find(FORMAT),
                settings.find(ENCODING).orElse(StandardCharsets.UTF_8),
                settings.find(TEXT_COLUMN),
                settings.find(LABEL_COLUMN),
                settings.find(GROUP_COLUMN)
                        .filter(column -> settings.find(DEV_FILE).isEmpty()
                                || settings.find(TEST_FILE).isEmpty()));
    }
}
