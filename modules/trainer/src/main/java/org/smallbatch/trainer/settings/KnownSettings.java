package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.Domain.count;
import static org.smallbatch.trainer.settings.Domain.flag;
import static org.smallbatch.trainer.settings.Domain.oneOf;
import static org.smallbatch.trainer.settings.Domain.positive;
import static org.smallbatch.trainer.settings.Domain.real;
import static org.smallbatch.trainer.settings.Domain.whole;
import static org.smallbatch.trainer.settings.Scope.BILSTM;
import static org.smallbatch.trainer.settings.Scope.CNN;
import static org.smallbatch.trainer.settings.Scope.LSTM;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.Format;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.Tokenizer;

/**
 * Every setting. Parsing, defaults, the {@code settings} command, result columns and trial ids all follow from this.
 *
 * <p>A new setting declares a neutral value, or has no default and acts as before when unset. Either stays out of a
 * trial's id, so that stored trials are still found. A setting stands below those that its scope and defaults read.
 */
public final class KnownSettings {
    private static final List<Setting<?>> ALL = new ArrayList<>();
    private static final long MAX_STEPS = 1_000_000_000_000L;
    private static final int MAX_WIDTH = 100_000;

    public static final Setting<Benchmark> DATASET = declare(
                    "dataset", oneOf(Benchmark.values(), '-'), "A benchmark, or the generated demo.")
            .whenUnset("give this or train_file");
    public static final Setting<Path> TRAIN_FILE = declare(
                    "train_file", Domain.file(), "Your own training data, in place of dataset.")
            .whenUnset("give this or dataset");
    public static final Setting<Task> TASK = declare(
                    "task", oneOf(Task.values()), "What there is to learn. Needed only where the data leaves it open.")
            .neutralBy(trial -> trial.get(KnownSettings.MODEL).usualTask())
            .whenUnset("by the data");
    public static final Setting<Path> DEV_FILE = declare(
                    "dev_file", Domain.file(), "The data that evaluations and tuning choose on.")
            .orNone()
            .whenUnset("a tenth of train")
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<Path> TEST_FILE = declare(
                    "test_file", Domain.file(), "The data that the table reports.")
            .orNone()
            .whenUnset("a fold of train")
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<Format> FORMAT = declare(
                    "format", oneOf(Format.values(), '-'), "How the files are laid out.")
            .whenUnset("by the file")
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<Charset> ENCODING = declare("encoding", Domain.charset(), "The encoding of the files.")
            .byDefault(StandardCharsets.UTF_8)
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<String> TEXT_COLUMN = declare(
                    "text_column",
                    Domain.text("a column's name"),
                    "The column that holds the text, or several joined by +.")
            .whenUnset("the usual names")
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<String> LABEL_COLUMN = declare(
                    "label_column", Domain.text("a column's name"), "The column that holds the label.")
            .whenUnset("the usual names")
            .onlyFor(Scope.OWN_FILES);
    public static final Setting<String> GROUP_COLUMN = declare(
                    "group_column",
                    Domain.text("a column's name"),
                    "Rows with one value in this column, such as an author, stay in one split.")
            .orNone()
            .onlyFor(Scope.OWN_FILES_TO_SPLIT);
    public static final Setting<Tokenizer> TOKENIZER = declare(
                    "tokenizer", oneOf(Tokenizer.values()), "How text is split into tokens.")
            .whenUnset("words for your own files, unless tagged; a benchmark's own");
    public static final Setting<Integer> MAX_LENGTH = declare(
                    "max_length", count(1, 1_000_000), "Longer texts are cut to this many tokens, and counted.")
            .orNone();
    public static final Setting<Integer> MIN_COUNT = declare(
                    "min_count", count(1, 1_000_000), "A training word seen fewer times is unknown.")
            .neutralAt(1)
            .byDefault(Scope.OWN_TEXT, 2);
    /**
     * The default was chosen on dev among 0, 0.25, 0.5 and 1. Trained on 2,000 sentences, it gains 6.7 F1 over 0 on
     * CoNLL-2003 (0.5 with GloVe) and 1.3 points on SST-2, and no higher rate gains over 0.2 more.
     */
    public static final Setting<Double> UNKNOWN_RATE = declare(
                    "unknown_rate",
                    real("from 0 to 1", x -> x >= 0 && x <= 1),
                    "How often training reads a rare word as unknown.")
            .neutralAt(0.0)
            .byDefault(Scope.OWN_LABELS, 0.25)
            .onlyFor(Scope.LABELS);

    public static final Setting<Integer> FOLDS = declare(
                    "folds",
                    count(2, 1_000),
                    "Repeat r tests on fold r mod folds. Each round of folds is dealt afresh.")
            .byDefault(10)
            .onlyFor(Scope.FOLDED_DATA);
    public static final Setting<Double> TRAIN_FRACTION = declare(
                    "train_fraction",
                    real("above 0 and at most 1", x -> x > 0 && x <= 1),
                    "The share of training sentences kept. A smaller share is a subset of a larger.")
            .byDefault(1.0);
    public static final Setting<Double> LABEL_CORRUPTION = declare(
                    "label_corruption",
                    real("from 0 to 1", x -> x >= 0 && x <= 1),
                    "The probability that a training label becomes another one, once per repeat.")
            .byDefault(0.0);
    public static final Setting<Embeddings> EMBEDDINGS = declare(
                    "embeddings",
                    new Domain<Embeddings>("none, glove-100d or a vector file", Embeddings::parse, Embeddings::text),
                    "Pretrained word vectors, which set embedding_size.")
            .byDefault(new Embeddings.None());
    public static final Setting<Boolean> FREEZE_EMBEDDINGS = declare(
                    "freeze_embeddings", flag(), "Whether the embedding stays as it starts.")
            .byDefault(false);

    public static final Setting<Architecture> MODEL = declare("model", oneOf(Architecture.values()), "The network.")
            .whenUnset(
                    "cnn for classification, bilstm for tagging, lstm for language modelling; own with a network_file");
    public static final Setting<Path> NETWORK_FILE = declare(
                    "network_file", Domain.file(), "Your own network, as a Deeplearning4j configuration in JSON.")
            .whenUnset("none")
            .onlyFor(Scope.OWN_NETWORK);

    /** The text of the network_file, so that ids, stored models and Spark all have it. Users never see it. */
    public static final Setting<String> NETWORK =
            declare("network", Domain.text("a configuration"), "").onlyFor(Scope.OWN_NETWORK);

    public static final Setting<Integer> EMBEDDING_SIZE = declare(
                    "embedding_size", count(1, MAX_WIDTH), "Numbers per word.")
            .byDefault(CNN, 300)
            .byDefault(LSTM, 200)
            .byDefault(BILSTM, 100)
            .byDefault(Scope.TRANSFORMER, 128)
            .onlyFor(Scope.OUR_NETWORKS);
    public static final Setting<Integer> HIDDEN_SIZE = declare(
                    "hidden_size", count(1, MAX_WIDTH), "Units in each layer or direction, or in a Transformer's MLP.")
            .byDefault(LSTM, 200)
            .byDefault(BILSTM, 100)
            .byDefault(
                    Scope.TRANSFORMER,
                    "4 times embedding_size",
                    trial -> Math.min(MAX_WIDTH, 4 * trial.get(EMBEDDING_SIZE)))
            .onlyFor(Scope.HIDDEN);
    public static final Setting<Integer> LAYERS = declare("layers", count(1, 100), "Stacked layers.")
            .byDefault(LSTM, 2)
            .byDefault(Scope.TRANSFORMER, 4)
            .onlyFor(Scope.STACKED);
    public static final Setting<Integer> HEADS = declare(
                    "heads", count(1, MAX_WIDTH), "Attention heads. Each needs an even share of embedding_size.")
            .byDefault(4)
            .onlyFor(Scope.TRANSFORMER);
    public static final Setting<Boolean> TIE_WEIGHTS = declare(
                    "tie_weights",
                    flag(),
                    "Whether the output shares the embedding, whose size must then be that of the top layer.")
            .neutralAt(false)
            .byDefault(Scope.TRANSFORMER, true)
            .onlyFor(Scope.LANGUAGE_MODELLING);
    public static final Setting<Integer> FILTERS = declare("filters", count(1, MAX_WIDTH), "Filters of each width.")
            .byDefault(100)
            .onlyFor(CNN);
    public static final Setting<List<Integer>> FILTER_WIDTHS = declare(
                    "filter_widths", Domain.counts(32, 100), "Widths in tokens.")
            .byDefault(List.of(3, 4, 5))
            .onlyFor(CNN);
    public static final Setting<Double> DROPOUT = declare("dropout", belowOne(), "The probability of dropping a unit.")
            .byDefault(0.0);
    public static final Setting<InitRange> INIT_RANGE = declare(
                    "init_range",
                    Domain.of("a number a above 0, a range lo..hi", InitRange::parse, InitRange::text),
                    "Weights start uniform in (-a, a) and biases at zero. A range draws a log-uniformly, once per repeat.")
            .orNone()
            .whenUnset("as PyTorch");

    public static final Setting<BatchSize> BATCH_SIZE = declare(
                    "batch_size",
                    Domain.of("a whole number from 1, or full", BatchSize::parse, BatchSize::text),
                    "Sentences a step, or a language model's streams or windows. 1 is pure SGD.")
            .byDefault(new BatchSize.Of(1));
    public static final Setting<Sampling> SAMPLING = declare(
                    "sampling",
                    oneOf(Sampling.values()),
                    "Distinct examples drawn afresh each step, or one pass each epoch.")
            .byDefault(Sampling.RANDOM)
            .onlyFor(Scope.NOT_LSTM);
    public static final Setting<Optimizer> OPTIMIZER = declare(
                    "optimizer", oneOf(Optimizer.values()), "The update rule, as in PyTorch.")
            .neutralAt(Optimizer.SGD)
            .byDefault(Scope.TRANSFORMER, Optimizer.ADAMW);
    public static final Setting<Double> LEARNING_RATE = declare(
                    "learning_rate",
                    positive(),
                    "The rate before lr_scaling. auto searches it, and is the default where batch sizes or optimizers are compared.")
            .byDefault(CNN, 0.01)
            .byDefault(LSTM, 20.0)
            .byDefault(BILSTM, 0.015)
            .byDefault(Scope.BILSTM_CLASSIFIER, 0.1)
            .byDefault(Scope.TRANSFORMER, 0.1)
            .byDefault(Scope.OWN_NETWORK, 0.01)
            .byDefault(Scope.ADAM, 0.001)
            .byDefault(Scope.ADADELTA, 1.0);
    public static final Setting<RateScaling> LR_SCALING = declare(
                    "lr_scaling",
                    oneOf(RateScaling.values()),
                    "Multiplies the rate by 1, the batch size or its square root.")
            .byDefault(RateScaling.NONE);
    public static final Setting<Double> MOMENTUM = declare(
                    "momentum", belowOne(), "The share of the velocity that a step keeps.")
            .byDefault(0.0)
            .byDefault(Scope.NESTEROV, 0.9)
            .onlyFor(Scope.SGD);
    public static final Setting<Double> BETA1 = declare(
                    "beta1", belowOne(), "The share of the mean gradient that a step keeps.")
            .byDefault(0.9)
            .onlyFor(Scope.ADAM);
    public static final Setting<Double> BETA2_HALF_LIFE = declare(
                    "beta2_half_life",
                    real("above 0 and at most 1e12", x -> x > 0 && x <= 1e12),
                    "In examples, or a language model's tokens: sets beta2 to 0.5^(examples a step / this).")
            .orNone()
            .onlyFor(Scope.ADAM);
    public static final Setting<Double> BETA2 = declare(
                    "beta2", belowOne(), "The share of the mean squared gradient that a step keeps.")
            .byDefault(0.999)
            .onlyFor(Scope.ADAM_WITHOUT_HALF_LIFE);
    public static final Setting<Double> RHO = declare(
                    "rho", belowOne(), "The share of its mean squares that a step keeps.")
            .byDefault(0.95)
            .onlyFor(Scope.ADADELTA);
    public static final Setting<Double> EPSILON = declare(
                    "epsilon",
                    real("from 1e-30 to 1000", x -> x >= 1e-30 && x <= 1000),
                    "Keeps a step's divisor from zero.")
            .byDefault(Scope.ADAM, 1e-8)
            .byDefault(Scope.ADADELTA, 1e-6)
            .onlyFor(Scope.ADAPTIVE);
    public static final Setting<ScheduleShape> LR_SCHEDULE = declare(
                    "lr_schedule",
                    oneOf(ScheduleShape.values()),
                    "How the rate falls over the budget, after any warmup.")
            .neutralAt(ScheduleShape.CONSTANT);
    public static final Setting<Double> WARMUP = declare(
                    "warmup", belowOne(), "The share of the budget over which the rate rises from zero.")
            .neutralAt(0.0);
    public static final Setting<Double> FINAL_LR_FRACTION = declare(
                    "final_lr_fraction",
                    real("from 0 to 1", x -> x >= 0 && x <= 1),
                    "The share of the rate at which its fall ends.")
            .byDefault(0.0)
            .onlyFor(Scope.FALLING);
    public static final Setting<Double> WEIGHT_DECAY = declare(
                    "weight_decay",
                    real("from 0", x -> x >= 0),
                    "Adds this times each weight to its gradient. adamw instead shrinks each matrix by this times the rate.")
            .byDefault(0.0);
    public static final Setting<Double> CLIP_NORM = declare(
                    "clip_norm", positive(), "The largest norm of a step's whole gradient.")
            .orNone()
            .byDefault(LSTM, 0.25)
            .byDefault(Scope.TRANSFORMER, 1.0);
    public static final Setting<Integer> BPTT = declare(
                    "bptt", count(1, 10_000), "Tokens of each stream or window a step.")
            .byDefault(LSTM, 35)
            .byDefault(Scope.TRANSFORMER, 64)
            .onlyFor(Scope.LANGUAGE_MODELLING);

    public static final Setting<Double> EPOCHS = declare(
                    "epochs",
                    real("above 0 and at most 1,000,000", x -> x > 0 && x <= 1e6),
                    "The budget, as equal examples.")
            .byDefault(CNN, 25.0)
            .byDefault(LSTM, 6.0)
            .byDefault(BILSTM, 10.0)
            .byDefault(Scope.TRANSFORMER, 5.0)
            .byDefault(Scope.OWN_NETWORK, 10.0);
    public static final Setting<Long> STEPS = declare(
                    "steps", whole(1, MAX_STEPS), "The budget, as equal steps. It overrides epochs.")
            .orNone();
    public static final Setting<Double> STOP_AT_TRAIN_LOSS = declare(
                    "stop_at_train_loss",
                    positive(),
                    "Equal fit: stop at the first evaluation whose mean step loss is this low, or when the budget ends.")
            .orNone();
    public static final Setting<Double> STOP_AT_DEV = declare(
                    "stop_at_dev",
                    positive(),
                    "Equal score: stop at the first evaluation whose dev score is this good, or when the budget ends.")
            .orNone();
    public static final Setting<Long> EVAL_EVERY = declare(
                    "eval_every", whole(1, MAX_STEPS), "Steps between evaluations on dev.")
            .orNone()
            .whenUnset("one epoch, or a tenth of steps");
    public static final Setting<Double> LR_DECAY = declare(
                    "lr_decay",
                    real("above 0 and at most 1", x -> x > 0 && x <= 1),
                    "Multiplies the rate after an evaluation with no gain.")
            .byDefault(1.0)
            .byDefault(LSTM, 0.25)
            .byDefault(Scope.FALLING, 1.0);
    public static final Setting<Integer> PATIENCE = declare(
                    "patience", count(1, 1_000_000), "Stop after this many evaluations in a row with no gain.")
            .orNone();
    public static final Setting<Long> MIN_STEPS = declare(
                    "min_steps", whole(0, MAX_STEPS), "Neither lr_decay nor patience acts before this step.")
            .byDefault(0L);
    public static final Setting<Selection> SELECT = declare(
                    "select", oneOf(Selection.values()), "Report the best evaluation on dev, or the last.")
            .byDefault(Selection.BEST);
    public static final Setting<Metric> METRIC = declare(
                    "metric",
                    oneOf(Metric.values()),
                    "The score. Classes, and tags that mark no spans, have a choice: accuracy or macro_f1.")
            .byDefault(Metric.ACCURACY)
            .byDefault(Scope.LANGUAGE_MODELLING, Metric.PERPLEXITY)
            .byDefault(Scope.TAGGING, Metric.F1);

    public static final Setting<Long> SEED = declare(
                    "seed", whole(0, Long.MAX_VALUE), "With the repeat, it fixes every random choice.")
            .byDefault(0L);
    public static final Setting<String> ENGINE = declare(
                    "engine",
                    Domain.of("simd, dl4j or gpu", text -> Optional.of(text.toLowerCase(Locale.ROOT)), String::valueOf),
                    "What does the arithmetic.")
            .byDefault("simd")
            .byDefault(Scope.OWN_NETWORK, "dl4j");
    public static final Setting<KeepModels> KEEP_MODELS = declare(
                    "keep_models",
                    oneOf(KeepModels.values()),
                    "Which trials save a model; first is the one that each cell chooses in repeat 0.")
            .byDefault(KeepModels.FIRST)
            .choosesOutputs();
    public static final Setting<Boolean> KEEP_CHECKPOINTS = declare(
                    "keep_checkpoints",
                    flag(),
                    "Keep each trial's last checkpoint, so that a larger budget goes on from it.")
            .byDefault(false)
            .choosesOutputs();
    public static final Setting<Boolean> DIAGNOSTICS = declare(
                    "diagnostics",
                    flag(),
                    "Also measure the gradient noise scale and sharpness at the selected weights.")
            .byDefault(false)
            .choosesOutputs();

    private static final List<Setting<?>> SHOWN =
            ALL.stream().filter(setting -> !setting.equals(NETWORK)).toList();

    private KnownSettings() {}

    /** Those that users set and see, in the order of the columns of results.csv. */
    public static List<Setting<?>> shown() {
        return SHOWN;
    }

    static List<Setting<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    /** In any letter case. */
    public static Setting<?> named(String name) {
        for (Setting<?> setting : shown()) {
            if (setting.name().equalsIgnoreCase(name)) {
                return setting;
            }
        }
        String nearest = Names.nearest(
                name.equalsIgnoreCase("lr") ? LEARNING_RATE.name() : name,
                shown().stream().map(Setting::name).toList());
        throw new InputException(
                "unknown setting '" + name + "'; the nearest is " + nearest + " (`smallbatch settings` lists them)");
    }

    static Setting<?> stored(String name) {
        return name.equals(NETWORK.name()) ? NETWORK : named(name);
    }

    private static <T> Setting<T> declare(String name, Domain<T> domain, String meaning) {
        Setting<T> setting = new Setting<>(ALL.size(), name, domain, meaning);
        ALL.add(setting);
        return setting;
    }

    private static Domain<Double> belowOne() {
        return real("from 0 to below 1", x -> x >= 0 && x < 1);
    }
}
