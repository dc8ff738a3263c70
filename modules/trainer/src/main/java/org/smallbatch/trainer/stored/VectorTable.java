package org.smallbatch.trainer.stored;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.WordVectors;
import org.smallbatch.data.vectors.VectorFile;
import org.smallbatch.data.vectors.VectorIndex;
import org.smallbatch.data.vectors.VectorSink;
import org.smallbatch.trainer.folder.Json;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.stored.Safetensors.Malformed;
import org.smallbatch.trainer.stored.Safetensors.Matrix;

/** A run folder's one copy of a vector file, which all its models share. Rows stay on the disk until they are needed. */
public final class VectorTable {
    private static final String WORDS_KEY = "words";
    private static final String TENSOR = "vectors";

    private final Matrix matrix;
    private final List<String> words;
    private final VectorIndex<Integer> index;

    private VectorTable(Matrix matrix, List<String> words, boolean anyCase) {
        this.matrix = matrix;
        this.words = words;
        this.index = new VectorIndex<>(anyCase);
        for (int row = 0; row < words.size(); row++) {
            index.add(words.get(row), row);
        }
    }

    static String nameOf(WordVectors vectors) {
        return vectors.checksum().sha256().substring(0, 16) + ".safetensors";
    }

    /** Unless the folder has them. The source is read twice, so that no more than its words are ever in memory. */
    public static void keep(WordVectors vectors, RunFolder folder) {
        Path file = folder.vectors().resolve(nameOf(vectors));
        if (Files.exists(file)) {
            return;
        }
        VectorFile source = vectors.source();
        List<String> words = new ArrayList<>();
        source.read(new Words(words), WordVectors.KEPT, toldAlready -> {});
        AtomicFile.write(file, out -> {
            Safetensors.writeHeader(
                    out, Map.of(WORDS_KEY, Json.text(words)), Map.of(TENSOR, List.of(words.size(), vectors.size())));
            source.read(new Rows(file, out), WordVectors.KEPT, toldAlready -> {});
            if (!source.checksum().equals(vectors.checksum())) {
                throw new InputException(vectors.checksum().name() + " changed while it was being read; run again");
            }
        });
    }

    private record Words(List<String> words) implements VectorSink {
        @Override
        public boolean wants(String word) {
            words.add(word);
            return false;
        }

        @Override
        public void accept(String word, float[] vector) {
            throw new IllegalStateException("no vector was wanted");
        }
    }

    private record Rows(Path file, OutputStream out) implements VectorSink {
        @Override
        public boolean wants(String word) {
            return true;
        }

        @Override
        public void accept(String word, float[] vector) {
            try {
                Safetensors.writeFloats(out, vector);
            } catch (IOException e) {
                throw AtomicFile.fault("write", file, e);
            }
        }
    }

    static VectorTable open(Path file, int size, boolean anyCase) {
        String wayOut = "; delete it and run the experiment again, which writes it anew and reuses finished trials";
        try {
            Matrix matrix = Safetensors.matrix(file, TENSOR);
            List<String> words =
                    List.of(Json.MAPPER.readValue(matrix.metadata().getOrDefault(WORDS_KEY, ""), String[].class));
            if (!matrix.shape().equals(List.of(words.size(), size))) {
                throw new Malformed("damaged: its words do not match its vectors");
            }
            return new VectorTable(matrix, words, anyCase);
        } catch (Malformed e) {
            throw new InputException(file + " is " + e.getMessage() + wayOut, e);
        } catch (JacksonException e) {
            throw new InputException(file + " is damaged: its words cannot be read" + wayOut, e);
        } catch (IOException e) {
            throw AtomicFile.fault("read", file, e);
        }
    }

    Optional<Integer> rowOf(String word) {
        return index.find(word);
    }

    /** The entries with which {@link Vocabulary#id} finds the row that {@link #rowOf} does, for every word. */
    Map<String, Integer> entriesBeyond(Vocabulary vocabulary) {
        Map<String, Integer> entries = new LinkedHashMap<>();
        for (String word : words) {
            String lowerCase = word.toLowerCase(Locale.ROOT);
            rowOf(lowerCase).ifPresent(row -> entries.putIfAbsent(Vocabulary.vectorEntry(lowerCase), row));
            if (!vocabulary.contains(word) && !rowOf(word).equals(rowOf(lowerCase))) {
                entries.putIfAbsent(word, rowOf(word).orElseThrow());
            }
        }
        return entries;
    }

    /** Writes the rows one after another, from {@code offset}. */
    void copy(List<Integer> rows, float[] into, int offset) {
        try {
            matrix.copy(rows, into, offset);
        } catch (IOException e) {
            throw AtomicFile.fault("read", matrix.file(), e);
        }
    }
}
