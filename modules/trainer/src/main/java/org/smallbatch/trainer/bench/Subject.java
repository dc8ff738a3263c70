package org.smallbatch.trainer.bench;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.DROPOUT;
import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.catalogue.LocalCopies;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Tokenizer;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.settings.Architecture;
import org.smallbatch.trainer.settings.BatchSize;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Resolver;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.trial.TrialSetup;

/** What the benchmark trains for one model: a benchmark's data with the default shape, or its likeness. */
public record Subject(Settings settings, Dataset data, boolean generated) {
    /** The sizes of the real data, and the paper's dropout. */
    private record Original(Benchmark benchmark, double dropout, int words, int labels, int sentences, int meanLength) {
        static Original of(Architecture model) {
            return switch (model) {
                case CNN -> new Original(Benchmark.SUBJ, 0.2, 21_000, 2, 8_100, 24);
                case LSTM -> new Original(Benchmark.PTB, 0.5, 10_000, 0, 42_000, 22);
                case BILSTM -> new Original(Benchmark.CONLL2003, 0.5, 20_000, 9, 14_000, 14);
                case TRANSFORMER -> new Original(Benchmark.SHAKESPEARE, 0, 67, 0, 36_000, 28);
                case OWN ->
                    throw new InputException(
                            "bench times cnn, lstm, bilstm and transformer; time your own network with run --dry-run");
            };
        }
    }

    /** Fetches nothing. */
    public static Subject of(Architecture model, Settings changes, DataFolder folder) {
        Original original = Original.of(model);
        Tokenizer tokenizer = model == Architecture.TRANSFORMER ? Tokenizer.CHARACTERS : Tokenizer.WHITESPACE;
        Settings given = Settings.EMPTY
                .with(
                        DATASET.is(original.benchmark()),
                        KnownSettings.MODEL.is(model),
                        TOKENIZER.is(tokenizer),
                        DROPOUT.is(original.dropout()))
                .with(changes.choices());
        LocalCopies local = LocalCopies.of(folder);
        if (local.copies(local.catalogue().entry(original.benchmark().spelling())).stream()
                .allMatch(LocalCopies.Copy::isPresent)) {
            DataCache cache = new DataCache(folder, note -> {});
            Settings settings = cache.resolve(given);
            return new Subject(settings, cache.dataset(settings, 0), false);
        }
        TextRules rules = new TextRules(original.benchmark().task(), tokenizer, OptionalInt.empty());
        return new Subject(
                new Resolver(rules, rules.task() == Task.TAGGING, false, Optional.empty()).resolve(given),
                generate(original),
                true);
    }

    /** Words are drawn log-uniformly, which is near Zipf's law, and labels follow from them. */
    private static Dataset generate(Original original) {
        Task task = original.benchmark().task();
        int[][] tokens = new int[original.sentences()][];
        int[][] labels = new int[original.sentences()][];
        for (int sentence = 0; sentence < tokens.length; sentence++) {
            Draws draws = new Draws(0).at(sentence);
            int[] words = new int[1 + draws.below(-2, 2 * original.meanLength() - 1)];
            Arrays.setAll(words, at -> (int) Math.pow(original.words(), draws.uniform(at)));
            tokens[sentence] = words;
            labels[sentence] = switch (task) {
                case CLASSIFICATION -> new int[] {words[0] % original.labels()};
                case TAGGING ->
                    Arrays.stream(words).map(word -> word % original.labels()).toArray();
                case LANGUAGE_MODELLING ->
                    IntStream.range(0, words.length)
                            .map(at -> words[(at + 1) % words.length])
                            .toArray();
            };
        }
        List<String> words = names(original.words());
        words.set(1, Vocabulary.UNKNOWN);
        Examples examples = Examples.of(task, tokens, labels);
        return new Dataset(
                Vocabulary.of(task, words),
                names(original.labels()),
                original.labels(),
                examples,
                Optional.empty(),
                examples,
                examples,
                new BitSet(),
                0);
    }

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).collect(Collectors.toCollection(ArrayList::new));
    }

    /** What the engine lacks to train it, if anything. */
    public Optional<String> lackedBy(Engine engine) {
        return engine.lacks(setup(engine, 1).workload());
    }

    TrialSetup setup(Engine engine, int batchSize) {
        return new TrialSetup(
                settings.with(ENGINE.is(engine.name()), BATCH_SIZE.is(new BatchSize.Of(batchSize))),
                0,
                data,
                Optional.empty());
    }
}
