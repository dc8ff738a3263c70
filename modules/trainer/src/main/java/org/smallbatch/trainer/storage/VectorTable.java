package org.smallbatch.trainer.storage;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.vectors.VectorFile;
import org.smallbatch.data.vectors.VectorIndex;
import org.smallbatch.data.vectors.VectorSink;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.trainer.storage.Safetensors.Malformed;
import org.smallbatch.trainer.storage.Safetensors.Matrix;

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
        if (isSound(file)) {
            return;
        }
        VectorFile source = vectors.source();
        List<String> words = new ArrayList<>();
        source.read(new WordList(words), WordVectors.KEPT, toldAlready -> {});
        AtomicFile.write(file, plain -> {
            var out = new CheckedOutputStream(plain, new CRC32C());
            Map<String, List<Integer>> shapes = new LinkedHashMap<>();
            shapes.put(TENSOR, List.of(words.size(), vectors.size()));
            shapes.put(Safetensors.CHECKSUM, List.of(1));
            Safetensors.writeHeader(out, Map.of(WORDS_KEY, Json.text(words)), shapes);
            source.read(new Rows(file, out), WordVectors.KEPT, toldAlready -> {});
            plain.write(trailer(out.getChecksum().getValue()));
            if (!source.checksum().equals(vectors.checksum())) {
                throw new InputException(vectors.checksum().name() + " changed while it was being read; run again");
            }
        });
    }

    /** The file's last tensor is the bits of a checksum of all that comes before. */
    private static byte[] trailer(long checksum) {
        return Ints.toByteArray((int) checksum);
    }

    private static boolean isSound(Path file) {
        try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            IOUtils.copyLarge(in, OutputStream.nullOutputStream(), 0, Math.max(0, Files.size(file) - Integer.BYTES));
            return Arrays.equals(trailer(in.getChecksum().getValue()), in.readAllBytes());
        } catch (IOException missing) {
            return false;
        }
    }

    private record WordList(List<String> words) implements VectorSink {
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
        String wayOut = "; run the experiment again, which writes it anew and reuses finished trials";
        try {
            Matrix matrix = Safetensors.matrix(file, TENSOR);
            List<String> words =
                    List.of(Json.MAPPER.readValue(matrix.metadata().getOrDefault(WORDS_KEY, ""), String[].class));
            if (!matrix.shape().equals(List.of(words.size(), size))) {
                throw new Malformed("damaged: its words do not match its vectors");
            }
            if (!isSound(file)) {
                throw new Malformed("damaged: its checksum does not match");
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
