package org.smallbatch.trainer.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.trainer.settings.Workloads;

/** A stored model with its vectors at hand, which gives any word the row that it would have had in the test file. */
public final class LoadedModel {
    /** Tokens, numbered for a network's weights. */
    public record Input(Parameters parameters, int[] ids) {}

    private final StoredModel stored;
    private final Optional<VectorTable> table;

    private LoadedModel(StoredModel stored, Optional<VectorTable> table) {
        this.stored = stored;
        this.table = table;
    }

    /** From a model file, or from the trial's folder that holds one. */
    public static LoadedModel read(Path fileOrFolder) {
        StoredModel stored = StoredModel.read(fileOrFolder);
        if (stored.vectors().isEmpty()) {
            return new LoadedModel(stored, Optional.empty());
        }
        Path file = StoredModel.fileOf(fileOrFolder);
        try {
            int size = stored.parameters().network().embeddingSize();
            return new LoadedModel(stored, Optional.of(stored.vectors().get().open(file, size)));
        } catch (IOException e) {
            throw AtomicFile.fault("read", file, e);
        }
    }

    public StoredModel stored() {
        return stored;
    }

    /** With a table, the weights embed this text's words alone: that is quicker to load than the table is to hold. */
    public Input input(List<String> tokens) {
        Vocabulary vocabulary = stored.vocabulary();
        if (table.isEmpty()) {
            return new Input(
                    stored.parameters(),
                    tokens.stream().mapToInt(vocabulary::id).toArray());
        }
        Map<String, Integer> own = new LinkedHashMap<>();
        Map<String, Integer> borrowed = new LinkedHashMap<>();
        for (String token : tokens) {
            Optional<Integer> row = table.get().rowOf(token).filter(found -> !vocabulary.contains(token));
            row.ifPresentOrElse(found -> borrowed.put(token, found), () -> own.put(token, vocabulary.id(token)));
        }
        List<String> words = new ArrayList<>(vocabulary.words().subList(0, 2));
        words.addAll(own.keySet());
        words.addAll(borrowed.keySet());
        Vocabulary ofText = Vocabulary.of(stored.rules().task(), words);
        return new Input(
                embedding(Stream.concat(Stream.of(0, 1), own.values().stream()).toList(), borrowed),
                tokens.stream().mapToInt(ofText::id).toArray());
    }

    /** The same model with its table among its weights. */
    public StoredModel selfContained() {
        if (table.isEmpty()) {
            return stored;
        }
        Vocabulary vocabulary = stored.vocabulary();
        Map<String, Integer> borrowed = table.get().entriesBeyond(vocabulary);
        List<String> words = new ArrayList<>(vocabulary.words());
        words.addAll(borrowed.keySet());
        return new StoredModel(
                embedding(IntStream.range(0, vocabulary.size()).boxed().toList(), borrowed),
                Vocabulary.of(stored.rules().task(), words),
                stored.labels(),
                stored.settings(),
                stored.splitting(),
                Optional.empty());
    }

    /** The weights with another embedding, which is their first tensor: the model's own rows, then the table's. */
    private Parameters embedding(List<Integer> own, Map<String, Integer> borrowed) {
        float[] from = stored.parameters().values();
        Network network = Workloads.network(
                stored.settings(), own.size() + borrowed.size(), stored.labels().size());
        int size = network.embeddingSize();
        Parameters parameters = Parameters.zeros(network);
        float[] to = parameters.values();
        for (int row = 0; row < own.size(); row++) {
            System.arraycopy(from, own.get(row) * size, to, row * size, size);
        }
        table.orElseThrow().copy(List.copyOf(borrowed.values()), to, own.size() * size);
        int end = network.vocabulary() * size;
        float scale = (float) stored.vectors().orElseThrow().scale();
        for (int at = own.size() * size; at < end; at++) {
            to[at] *= scale;
        }
        System.arraycopy(from, stored.vocabulary().size() * size, to, end, to.length - end);
        return parameters;
    }
}
