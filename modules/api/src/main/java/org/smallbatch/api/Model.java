package org.smallbatch.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Limits;
import org.smallbatch.data.Task;
import org.smallbatch.data.score.Span;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Token;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Device;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.model.engine.Exporter;
import org.smallbatch.model.engine.Outputs;
import org.smallbatch.model.engine.Query;
import org.smallbatch.model.engine.Slot;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.advice.ModelChoice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.storage.LoadedModel;
import org.smallbatch.trainer.storage.LoadedModel.Input;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.StoredModel;

/** A trained network that reads raw text by the rules of its training. One thread at a time. */
public final class Model implements AutoCloseable {
    private static final int USUAL_LENGTH = 128;

    private final LoadedModel loaded;
    private final StoredModel stored;
    private final TextRules rules;

    private Optional<Device> device = Optional.empty();
    private @Nullable Slot slot;
    private @Nullable Parameters inSlot;
    private int longest;
    private float[] carried = new float[0];

    private Model(LoadedModel loaded) {
        this.loaded = loaded;
        this.stored = loaded.stored();
        this.rules = stored.rules();
    }

    /** From a model.safetensors, or from the trial's folder that holds one. */
    public static Model load(Path fileOrFolder) {
        return new Model(LoadedModel.read(fileOrFolder));
    }

    /** That of a run folder's trial whose id starts so. */
    public static Model load(Path runFolder, String trial) {
        RunFolder run = new RunFolder(runFolder);
        return load(run.trial(ModelChoice.named(run, trial)).path());
    }

    /**
     * An LSTM language model reads its texts as one stream, as it was scored: each goes on from the one before, and the very first token is not predicted. {@link #reset()} starts a new stream. A Transformer reads each text alone, in windows of {@code bptt}.
     */
    public Prediction predict(String text) {
        if (rules.task() == Task.TAGGING) {
            return predict(text, stored.splitting().map(as -> as.split(text)).orElseGet(() -> Spaces.tokens(text)));
        }
        return predictUntagged(rules.tokens(text));
    }

    /** For a text that is split already. The offsets of spans count one space between tokens. */
    public Prediction predictTokens(List<String> tokens) {
        List<Token> placed = new ArrayList<>();
        int start = 0;
        for (String token : tokens) {
            placed.add(new Token(token, start, start + token.length()));
            start += token.length() + 1;
        }
        return predict(String.join(" ", tokens), placed);
    }

    /** For a text whose tokens are parted by white space. */
    public Prediction predictSpaced(String text) {
        return predict(text, Spaces.tokens(text));
    }

    private Prediction predict(String text, List<Token> tokens) {
        List<String> words = tokens.stream()
                .map(token -> Normalizer.normalize(token.text(), Normalizer.Form.NFC))
                .toList();
        List<String> read = rules.tokensOf(words);
        return rules.task() == Task.TAGGING
                ? tag(text, tokens, words.subList(0, read.size()), input(read))
                : predictUntagged(read);
    }

    private Prediction predictUntagged(List<String> tokens) {
        Input input = input(tokens);
        return rules.task() == Task.CLASSIFICATION ? classify(input) : read(input.ids());
    }

    private Input input(List<String> tokens) {
        int limit = Math.min(Limits.SENTENCE, stored.parameters().network().longestRow());
        if (rules.task() != Task.LANGUAGE_MODELLING && tokens.size() > limit) {
            throw new InputException(
                    String.format(Locale.ROOT, "the text has %,d tokens and the limit is %,d", tokens.size(), limit));
        }
        return loaded.input(tokens);
    }

    /** A setting of its training, as results.csv spells it; empty if it was not used. */
    public Optional<String> setting(String name) {
        return stored.settings().text(KnownSettings.named(name));
    }

    public void reset() {
        carried = new float[0];
    }

    /** Writes the model with all its vectors as {@code safetensors}, or as {@code dl4j} if that engine is on the class path. */
    public void export(String format, Path out) {
        Path file = target(out);
        StoredModel whole = loaded.selfContained();
        if (format.equalsIgnoreCase("safetensors")) {
            whole.write(file);
            return;
        }
        List<String> words = whole.vocabulary().words();
        exporters()
                .filter(exporter -> exporter.format().equalsIgnoreCase(format))
                .findFirst()
                .orElseThrow(() -> new InputException("no exporter writes '" + format
                        + "'; use safetensors, or dl4j with smallbatch-engine-dl4j on the class path"))
                .write(whole.parameters(), words, stored.labels().isEmpty() ? words : stored.labels(), file);
    }

    private static Stream<Exporter> exporters() {
        return ServiceLoader.load(Exporter.class, Exporter.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get);
    }

    /** Only an earlier export is replaced. An export is renamed into place, which would replace a device, a pipe or a link instead of writing to it. */
    private static Path target(Path out) {
        if (!Files.exists(out)) {
            return out;
        }
        if (!Files.isRegularFile(out)) {
            throw new InputException(out + (Files.isDirectory(out) ? " is a folder" : " is not a regular file")
                    + "; give the name of the file to write");
        }
        try {
            Path file = out.toRealPath();
            if (Files.exists(file.resolveSibling("trial.json")) && file.endsWith("model.safetensors")) {
                throw new InputException(out + " is a trial's own model; name another file");
            }
            if (Files.size(file) > 0
                    && !StoredModel.isOne(file)
                    && exporters().noneMatch(exporter -> exporter.wrote(file))) {
                throw new InputException(
                        out + " was not written by smallbatch, and would be replaced; move it, or name another file");
            }
            return file;
        } catch (IOException e) {
            throw AtomicFile.fault("write", out, e);
        }
    }

    private Prediction classify(Input input) {
        Outputs outputs = evaluate(input, new int[1]);
        Map<String, Double> probabilities = new LinkedHashMap<>();
        for (int label = 0; label < stored.labels().size(); label++) {
            probabilities.put(stored.labels().get(label), (double) outputs.probabilities()[label]);
        }
        return new Prediction.Label(
                stored.labels().get(outputs.predicted()[0]), Collections.unmodifiableMap(probabilities));
    }

    private Prediction tag(String text, List<Token> tokens, List<String> words, Input input) {
        List<String> tags = Arrays.stream(evaluate(input, new int[words.size()]).predicted())
                .mapToObj(stored.labels()::get)
                .toList();
        List<Prediction.Span> spans = new ArrayList<>();
        int passed = 0;
        int passedChars = 0;
        // Parts of speech are scored otherwise, and mark no spans.
        boolean marksSpans = setting(KnownSettings.METRIC.name()).orElse("f1").equals("f1");
        for (Span span : marksSpans ? Span.of(tags) : List.<Span>of()) {
            int from = tokens.get(span.start()).start();
            int to = tokens.get(span.end() - 1).end();
            int startChar = passedChars + text.codePointCount(passed, from);
            passedChars = startChar + text.codePointCount(from, to);
            passed = to;
            spans.add(new Prediction.Span(
                    span.start(), span.end(), span.type(), text.substring(from, to), startChar, passedChars));
        }
        return new Prediction.Tags(List.copyOf(words), tags, List.copyOf(spans));
    }

    /** The tokens end in {@code <eos>}, which is the next text's first input. A blank line is passed over, as in training. */
    private Prediction read(int[] tokens) {
        if (tokens.length == 1) {
            return new Prediction.Perplexity(Double.NaN, 0);
        }
        int[] stream = carried.length == 0 && stored.parameters().network().carriesState()
                ? tokens
                : IntStream.concat(IntStream.of(tokens[tokens.length - 1]), Arrays.stream(tokens))
                        .toArray();
        int predicted = stream.length - 1;
        Outputs outputs = evaluate(
                new Input(stored.parameters(), Arrays.copyOf(stream, predicted)),
                Arrays.copyOfRange(stream, 1, stream.length));
        carried = outputs.carried();
        double loss = IntStream.range(0, predicted)
                .mapToDouble(at -> outputs.losses()[at])
                .sum();
        return new Prediction.Perplexity(Math.exp(loss / predicted), predicted);
    }

    private Outputs evaluate(Input input, int[] labels) {
        int[] tokens = input.ids();
        Optional<Integer> window = stored.settings().find(KnownSettings.BPTT);
        Examples text = window.map(length -> Examples.windows(tokens, labels, length))
                .orElseGet(() -> new Examples(rules.task(), tokens, new int[] {0, tokens.length}, labels));
        Slot sized = slotFor(input.parameters(), text.longest());
        return device.orElseThrow()
                .evaluate(List.of(new Query(sized, text, carried, rules.task() == Task.CLASSIFICATION)))
                .get(0);
    }

    @SuppressWarnings("ReferenceEquality") // To compare the weights would take as long as to load them.
    private Slot slotFor(Parameters parameters, int length) {
        if (slot == null || parameters != inSlot || length > longest) {
            close();
            boolean servesAgain = parameters == stored.parameters();
            longest = servesAgain ? Math.max(USUAL_LENGTH, Math.min(Limits.SENTENCE, 2 * length)) : Math.max(1, length);
            device = Optional.of(Engines.named(parameters.network().has(Layer.Foreign.class) ? "dl4j" : "simd")
                    .open(0));
            slot = device.get()
                    .load(new Workload(parameters.network(), Update.PLAIN, 1, longest), State.atRest(parameters));
            inSlot = parameters;
        }
        return slot;
    }

    @Override
    public void close() {
        device.ifPresent(Device::close);
        device = Optional.empty();
        slot = null;
    }
}
