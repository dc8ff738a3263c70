package org.smallbatch.data.vectors;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.text.InputFiles;

/** Streams GloVe, word2vec and fastText vectors into a sink. */
final class VectorReader {
    /** Holds a line of the most dimensions allowed. */
    private static final int PREVIEW_BYTES = 1 << 19;

    private static final int PREVIEW_LINES = 5;
    private static final int LONGEST_BINARY_WORD = 10_000;
    private static final Pattern HEADER = Pattern.compile("\\s*([0-9]{1,18})[ \t]+([0-9]{1,9})[ \t\r]*\n");

    private final String name;
    private final BufferedInputStream in;
    private final VectorSink sink;
    private final long most;
    private long handed;

    VectorReader(String name, BufferedInputStream in, VectorSink sink, long most) {
        this.name = name;
        this.in = in;
        this.sink = sink;
        this.most = most;
    }

    /** Returns the number of dimensions. */
    int read(Consumer<String> notes) throws IOException {
        if (InputFiles.startsWith(in, 0xEF, 0xBB, 0xBF)) {
            in.skipNBytes(3);
        }
        in.mark(PREVIEW_BYTES);
        byte[] preview = in.readNBytes(PREVIEW_BYTES);
        in.reset();
        String start = new String(preview, StandardCharsets.ISO_8859_1);
        if (!start.contains("\n") && start.strip().contains("\r")) {
            throw new InputException(name + ": its lines end in CR alone; save it with LF or CRLF");
        }
        Matcher header = HEADER.matcher(start);
        VectorLine lines = new VectorLine(name, in);
        if (!header.lookingAt()) {
            int size = checked(usualSize(preview, 0));
            if (size == 1) {
                throw noVectors(); // far more likely texts, each with its label
            }
            readText(lines, size);
            return size;
        }
        long promised = Long.parseLong(header.group(1));
        int size = checked(Integer.parseInt(header.group(2)));
        if (promised == 0 || header.end() == preview.length) {
            throw noVectors();
        }
        if (usualSize(preview, header.end()) < Math.min(size, 2)) {
            in.skipNBytes(header.end());
            readBinary(promised, size);
        } else {
            lines.advance();
            long found = readText(lines, size);
            // No refusal: people keep the commonest words of a large file with head.
            if (found != promised && handed < most) {
                notes.accept("warning: " + name + " has " + Phrases.count(found, "vector") + " where its header says "
                        + Phrases.number(promised));
            }
        }
        return size;
    }

    /** The commonest count of numbers that end the first lines, since a word may itself end in a number. */
    private int usualSize(byte[] preview, int from) throws IOException {
        VectorLine line = new VectorLine(name, new ByteArrayInputStream(preview, from, preview.length - from));
        List<Integer> sizes = new ArrayList<>();
        while (sizes.size() < PREVIEW_LINES && line.advance()) {
            sizes.add(line.trailingNumbers());
        }
        return sizes.stream()
                .reduce((best, next) ->
                        Collections.frequency(sizes, next) > Collections.frequency(sizes, best) ? next : best)
                .orElse(0);
    }

    private int checked(int size) {
        if (size == 0) {
            throw noVectors();
        }
        if (size > Limits.DIMENSIONS) {
            throw new InputException(name + ": vectors of " + Phrases.number(size) + " numbers are past the limit of "
                    + Phrases.number(Limits.DIMENSIONS));
        }
        return size;
    }

    private InputException noVectors() {
        return new InputException(name + " holds no word vectors: expected lines of a word and its numbers (GloVe,"
                + " word2vec text, fastText .vec), or word2vec binary");
    }

    private long readText(VectorLine line, int size) throws IOException {
        long found = 0;
        for (; handed < most && line.advance(); found++) {
            int wordFields = line.fields() - size;
            if (wordFields == 0 && line.startsWithGap()) {
                continue; // the word is itself white space
            }
            if (wordFields < 1 || (wordFields > 1 && isFraction(line, wordFields - 1))) {
                throw line.fault("expected a word and " + Phrases.count(size, "number") + ", but found "
                        + Phrases.number(line.trailingNumbers()));
            }
            String word = line.text(0, wordFields - 1);
            handed++;
            if (sink.wants(word)) {
                sink.accept(word, values(line, wordFields, size));
            }
        }
        return found;
    }

    /** "route 66" is a word with a space, but "route 0.66" is a line with a number too many. */
    private static boolean isFraction(VectorLine line, int field) {
        return !Float.isNaN(line.value(field)) && line.text(field, field).contains(".");
    }

    private static float[] values(VectorLine line, int first, int size) {
        float[] vector = new float[size];
        for (int i = 0; i < size; i++) {
            vector[i] = line.value(first + i);
            if (Float.isNaN(vector[i])) {
                throw line.fault(Phrases.quote(line.text(first + i, first + i)) + " is not a finite number");
            }
        }
        return vector;
    }

    /** Each record is a word, a space and little-endian floats. The C tool adds a line feed, and gensim does not. */
    private void readBinary(long count, int size) throws IOException {
        byte[] record = new byte[Float.BYTES * size];
        ByteArrayOutputStream spelling = new ByteArrayOutputStream();
        for (long index = 1; index <= count; index++) {
            if (index > most) {
                return;
            }
            spelling.reset();
            int next = in.read();
            for (; next >= 0 && next != ' ' && spelling.size() < LONGEST_BINARY_WORD; next = in.read()) {
                if (next != '\n') {
                    spelling.write(next);
                }
            }
            if (next != ' ' || in.readNBytes(record, 0, record.length) < record.length) {
                throw binaryFault(index, count, "the file is cut short or damaged");
            }
            String word = spelling.toString(StandardCharsets.UTF_8);
            if (sink.wants(word)) {
                float[] vector = new float[size];
                ByteBuffer.wrap(record)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asFloatBuffer()
                        .get(vector);
                for (float value : vector) {
                    if (!Float.isFinite(value)) {
                        throw binaryFault(index, count, Phrases.quote(word) + " has a number that is not finite");
                    }
                }
                sink.accept(word, vector);
            }
        }
        if (!new String(in.readNBytes(Float.BYTES), StandardCharsets.ISO_8859_1).isBlank()) {
            throw binaryFault(count, count, "more follows than the header says");
        }
    }

    private InputException binaryFault(long index, long count, String cause) {
        return new InputException(
                name + ", binary vector " + Phrases.number(index) + " of " + Phrases.number(count) + ": " + cause);
    }
}
