package org.smallbatch.trainer.storage;

import static org.smallbatch.trainer.settings.KnownSettings.MAX_LENGTH;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.collect.Maps;
import com.google.common.primitives.Floats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Task;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.text.Splitting;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Tensor;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.settings.Workloads;
import org.smallbatch.trainer.storage.Safetensors.Array;
import org.smallbatch.trainer.storage.Safetensors.Content;
import org.smallbatch.trainer.storage.Safetensors.Malformed;
import org.smallbatch.trainer.trial.Ending;
import org.smallbatch.trainer.trial.TrialSetup;

/**
 * A trained network as a file holds it. That file loads into PyTorch by name.
 *
 * @param labels the name of each output; empty for a language model, whose outputs are the vocabulary
 * @param splitting of a tagger's raw text; empty in format 1, which splits at white space
 * @param vectors empty if the weights hold every vector that the model uses
 */
public record StoredModel(
        Parameters parameters,
        Vocabulary vocabulary,
        List<String> labels,
        Settings settings,
        Optional<Splitting> splitting,
        Optional<VectorLink> vectors) {
    private static final String FORMAT_KEY = "smallbatch_format";
    private static final String VOCABULARY_KEY = "vocabulary";
    private static final String LABELS_KEY = "labels";
    private static final String SETTINGS_KEY = "settings";
    private static final String SPLITTING_KEY = "splitting";
    private static final String VECTORS_KEY = "vectors";

    /** The selected weights of a trial that ended so. */
    public static StoredModel of(TrialSetup setup, Ending ending) {
        Dataset data = setup.data();
        Task task = data.train().task();
        long step = ((Outcome.Done) ending.outcome()).selected().step();
        return new StoredModel(
                ending.model().orElseThrow(),
                data.vocabulary(),
                data.labels().subList(0, data.outputs()),
                setup.settings(),
                task == Task.TAGGING ? Optional.of(Splitting.learn(data.train(), data.vocabulary())) : Optional.empty(),
                setup.vectors()
                        .filter(vectors -> task != Task.LANGUAGE_MODELLING)
                        .map(vectors -> VectorLink.of(vectors, setup, ending.curve(), step)));
    }

    public TextRules rules() {
        OptionalInt maxLength = settings.find(MAX_LENGTH).map(OptionalInt::of).orElse(OptionalInt.empty());
        return new TextRules(parameters.network().task(), settings.get(TOKENIZER), maxLength);
    }

    public void write(Path file) {
        Map<String, Array> arrays = new LinkedHashMap<>();
        for (Tensor tensor : parameters.network().layout().tensors()) {
            arrays.put(tensor.name(), new Array(tensor.shape(), parameters.tensor(tensor.name())));
            // A strict load_state_dict wants the LSTM's second bias too.
            if (tensor.name().startsWith("lstm.bias_ih")) {
                arrays.put(tensor.name().replace("_ih", "_hh"), Array.flat(new float[tensor.length()]));
            }
        }
        // It wants a tied matrix under both its names.
        arrays.computeIfAbsent(Network.OUTPUT_WEIGHT, tied -> arrays.get(Network.EMBEDDING));
        Map<String, String> metadata = new HashMap<>(Map.of(
                "format",
                "pt",
                FORMAT_KEY,
                String.valueOf(RunFolder.FORMAT),
                VOCABULARY_KEY,
                Json.text(vocabulary.words()),
                LABELS_KEY,
                Json.text(labels),
                SETTINGS_KEY,
                Json.text(settings)));
        splitting.ifPresent(value -> metadata.put(SPLITTING_KEY, Json.text(value)));
        vectors.ifPresent(value -> metadata.put(VECTORS_KEY, Json.text(value)));
        metadata.put(Safetensors.CHECKSUM, checksum(new Content(metadata, arrays)));
        AtomicFile.write(file, out -> Safetensors.write(out, new Content(metadata, arrays)));
    }

    /** Of its metadata and its tensors, each in the order of their names, since other programs write them in any. */
    private static String checksum(Content content) {
        return Safetensors.checksum(
                new TreeMap<>(Maps.filterKeys(content.metadata(), key -> !key.equals(Safetensors.CHECKSUM))).toString(),
                new TreeMap<>(content.arrays())
                        .values().stream().map(Array::values).toList());
    }

    /** Whether the file is there, whole and as it was written. */
    public static boolean isSound(Path file) {
        try {
            read(file);
            return true;
        } catch (InputException missingOrDamaged) {
            return false;
        }
    }

    /** Whether it is a model of ours, sound or not, of any format. */
    public static boolean isOne(Path file) {
        return Safetensors.metadata(file).containsKey(FORMAT_KEY);
    }

    static Path fileOf(Path fileOrFolder) {
        return Files.isDirectory(fileOrFolder) ? new TrialFolder(fileOrFolder).model() : fileOrFolder;
    }

    static StoredModel read(Path fileOrFolder) {
        Path file = fileOf(fileOrFolder);
        try {
            return of(Safetensors.read(file, metadata -> metadata.containsKey(FORMAT_KEY)));
        } catch (NoSuchFileException e) {
            throw new InputException(
                    file.equals(fileOrFolder)
                            ? file + " does not exist"
                            : fileOrFolder
                                    + " holds no model. Give a trial's folder, DIR/trials/ID; only repeat 0 keeps its model unless keep_models=all",
                    e);
        } catch (Malformed e) {
            throw new InputException(file + " is " + e.getMessage(), e);
        } catch (JacksonException | IllegalArgumentException | IllegalStateException e) {
            throw new InputException(file + " is damaged: its vocabulary, labels or settings cannot be read", e);
        } catch (IOException e) {
            throw AtomicFile.fault("read", file, e);
        }
    }

    private static StoredModel of(Content content) throws IOException {
        int format = field(content, FORMAT_KEY, Integer.class);
        if (format > RunFolder.FORMAT) {
            throw new Malformed("of format %s, and this release reads up to %s; upgrade smallbatch"
                    .formatted(format, RunFolder.FORMAT));
        }
        if (format > 1 && !checksum(content).equals(content.metadata().get(Safetensors.CHECKSUM))) {
            throw new Malformed("damaged: its checksum does not match; running its experiment again rebuilds it");
        }
        List<String> words = List.of(field(content, VOCABULARY_KEY, String[].class));
        List<String> labels = List.of(field(content, LABELS_KEY, String[].class));
        Settings settings = field(content, SETTINGS_KEY, Settings.class).withNeutrals();
        Network network = Workloads.network(settings, words.size(), labels.size());
        List<float[]> tensors = new ArrayList<>();
        for (Tensor tensor : network.layout().tensors()) {
            Array array = content.arrays().get(tensor.name());
            if (array == null || !array.shape().equals(tensor.shape())) {
                throw new Malformed("damaged: it has no tensor " + tensor.name() + " of shape " + tensor.shape());
            }
            tensors.add(array.values());
        }
        float[] values = Floats.concat(tensors.toArray(float[][]::new));
        // Format 1 has no checksum. A trial whose weights are not finite leaves no model.
        if (format == 1 && !Double.isFinite(new Parameters(network, values).norm())) {
            throw new Malformed(
                    "damaged: some of its weights are not numbers; running its experiment again rebuilds it");
        }
        return new StoredModel(
                new Parameters(network, values),
                Vocabulary.of(network.task(), words),
                labels,
                settings,
                optionalField(content, SPLITTING_KEY, Splitting.class),
                optionalField(content, VECTORS_KEY, VectorLink.class));
    }

    private static <T> Optional<T> optionalField(Content content, String key, Class<T> type) throws IOException {
        return content.metadata().containsKey(key) ? Optional.of(field(content, key, type)) : Optional.empty();
    }

    private static <T> T field(Content content, String key, Class<T> type) throws IOException {
        return Json.MAPPER.readValue(content.metadata().getOrDefault(key, ""), type);
    }
}
