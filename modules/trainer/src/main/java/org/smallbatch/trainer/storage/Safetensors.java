package org.smallbatch.trainer.storage;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;
import org.smallbatch.base.Phrases;

/** The safetensors format, for float32: a JSON header's length, the header, then the tensors' little-endian bytes. */
final class Safetensors {
    /** As the format's own reader has it. */
    static final int MAX_HEADER_BYTES = 100_000_000;

    static final String CHECKSUM = "crc32c";

    private static final int CHUNK_FLOATS = 1 << 16;
    private static final String METADATA = "__metadata__";
    private static final String DAMAGED_HEADER = "not a safetensors file, or its header is damaged";

    record Array(List<Integer> shape, float[] values) {
        static Array flat(float[] values) {
            return new Array(List.of(values.length), values);
        }
    }

    record Content(Map<String, String> metadata, Map<String, Array> arrays) {}

    /** A matrix that stays in its file, where its numbers begin at byte {@code start}. */
    record Matrix(Path file, Map<String, String> metadata, List<Integer> shape, long start) {
        /** Writes the rows one after another, from {@code offset}. */
        void copy(List<Integer> rows, float[] into, int offset) throws IOException {
            int width = shape.get(1);
            try (FileChannel channel = FileChannel.open(file)) {
                for (int i = 0; i < rows.size(); i++) {
                    bytes(channel, start + (long) rows.get(i) * width * Float.BYTES, width * Float.BYTES)
                            .asFloatBuffer()
                            .get(into, offset + i * width, width);
                }
            }
        }
    }

    /** The file is not what it should be. The message completes "FILE is ...". */
    static final class Malformed extends IOException {
        private static final long serialVersionUID = 1L;

        Malformed(String message) {
            super(message);
        }
    }

    private record Entry(String dtype, List<Integer> shape, List<Long> dataOffsets) {}

    private record Header(Map<String, String> metadata, Map<String, JsonNode> entries, long dataStart) {}

    private Safetensors() {}

    static void write(OutputStream out, Content content) throws IOException {
        writeHeader(out, content.metadata(), Maps.transformValues(content.arrays(), Array::shape));
        for (Array array : content.arrays().values()) {
            writeFloats(out, array.values());
        }
    }

    /** The tensors' numbers must follow, in the order of {@code shapes}. */
    static void writeHeader(OutputStream out, Map<String, String> metadata, Map<String, List<Integer>> shapes)
            throws IOException {
        Map<String, Object> header = new LinkedHashMap<>();
        header.put(METADATA, new TreeMap<>(metadata));
        long offset = 0;
        for (Map.Entry<String, List<Integer>> shape : shapes.entrySet()) {
            long end = offset + Float.BYTES * length(shape.getValue());
            header.put(shape.getKey(), new Entry("F32", shape.getValue(), List.of(offset, end)));
            offset = end;
        }
        byte[] json = Json.MAPPER.writeValueAsBytes(header);
        if (json.length > MAX_HEADER_BYTES - Long.BYTES) {
            throw new IOException("its words take " + Phrases.count(json.length, "byte") + ", and the format allows "
                    + Phrases.number(MAX_HEADER_BYTES));
        }
        int padding = Math.floorMod(-json.length, Long.BYTES);
        out.write(littleEndian(Long.BYTES).putLong((long) json.length + padding).array());
        out.write(json);
        out.write(" ".repeat(padding).getBytes(StandardCharsets.US_ASCII));
    }

    static String checksum(String text, Collection<float[]> arrays) {
        try (var sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C())) {
            sum.write(text.getBytes(StandardCharsets.UTF_8));
            for (float[] values : arrays) {
                writeFloats(sum, values);
            }
            return Long.toHexString(sum.getChecksum().getValue());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static void writeFloats(OutputStream out, float[] values) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(Math.min(CHUNK_FLOATS, values.length) * Float.BYTES);
        for (int at = 0; at < values.length; at += CHUNK_FLOATS) {
            int count = Math.min(CHUNK_FLOATS, values.length - at);
            chunk.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values, at, count);
            out.write(chunk.array(), 0, count * Float.BYTES);
        }
    }

    /** Reads the tensors only if {@code wanted} accepts the metadata, since a foreign file may be huge. */
    static Content read(Path file, Predicate<Map<String, String>> wanted) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Header header = header(channel);
            if (!wanted.test(header.metadata())) {
                throw new Malformed("a safetensors file that smallbatch did not write");
            }
            Map<String, Array> arrays = new LinkedHashMap<>();
            for (String name : header.entries().keySet()) {
                arrays.put(name, array(channel, header.dataStart(), entry(channel, header, name)));
            }
            return new Content(header.metadata(), arrays);
        }
    }

    /** None if it is no safetensors file. */
    static Map<String, String> metadata(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return header(channel).metadata();
        } catch (IOException foreign) {
            return Map.of();
        }
    }

    static Matrix matrix(Path file, String name) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Header header = header(channel);
            Entry entry = entry(channel, header, name);
            return new Matrix(
                    file,
                    header.metadata(),
                    entry.shape(),
                    header.dataStart() + entry.dataOffsets().get(0));
        }
    }

    private static Header header(FileChannel channel) throws IOException {
        long headerBytes =
                channel.size() < Long.BYTES ? 0 : bytes(channel, 0, Long.BYTES).getLong();
        if (headerBytes < 2 || headerBytes > MAX_HEADER_BYTES) {
            throw new Malformed("not a safetensors file");
        }
        try {
            JsonNode json = Json.MAPPER.readTree(
                    bytes(channel, Long.BYTES, (int) headerBytes).array());
            Header header = new Header(new HashMap<>(), new LinkedHashMap<>(), Long.BYTES + headerBytes);
            json.path(METADATA).forEachEntry((name, text) -> header.metadata().put(name, text.asText()));
            json.forEachEntry(header.entries()::put);
            header.entries().remove(METADATA);
            return header;
        } catch (JacksonException | CharConversionException notJson) {
            throw new Malformed(DAMAGED_HEADER);
        }
    }

    /** An entry whose numbers are all there. */
    private static Entry entry(FileChannel channel, Header header, String name) throws IOException {
        Entry entry;
        try {
            entry = Json.MAPPER.treeToValue(header.entries().get(name), Entry.class);
        } catch (JacksonException notAnEntry) {
            throw new Malformed(DAMAGED_HEADER);
        }
        if (entry == null || !entry.dtype().equals("F32") || entry.dataOffsets().size() != 2) {
            throw new Malformed("not made of float32 tensors");
        }
        long start = entry.dataOffsets().get(0);
        long length = (entry.dataOffsets().get(1) - start) / Float.BYTES;
        if (start < 0 || length < 0 || length != length(entry.shape())) {
            throw new Malformed("damaged: a tensor's shape does not match its bytes");
        }
        requireBytes(channel, header.dataStart() + start + length * Float.BYTES);
        return entry;
    }

    private static long length(List<Integer> shape) {
        return shape.stream().mapToLong(size -> size).reduce(1, (a, b) -> a * b);
    }

    private static Array array(FileChannel channel, long dataStart, Entry entry) throws IOException {
        long start = dataStart + entry.dataOffsets().get(0);
        long length = length(entry.shape());
        if (length > Integer.MAX_VALUE) {
            throw new Malformed("too large: a tensor has more numbers than an array holds");
        }
        float[] values = new float[(int) length];
        for (int at = 0; at < values.length; at += CHUNK_FLOATS) {
            int count = Math.min(CHUNK_FLOATS, values.length - at);
            bytes(channel, start + (long) at * Float.BYTES, count * Float.BYTES)
                    .asFloatBuffer()
                    .get(values, at, count);
        }
        return new Array(entry.shape(), values);
    }

    private static ByteBuffer bytes(FileChannel channel, long position, int count) throws IOException {
        requireBytes(channel, position + count);
        ByteBuffer buffer = littleEndian(count);
        IOUtils.readFully(channel.position(position), buffer);
        return buffer.flip();
    }

    private static void requireBytes(FileChannel channel, long needed) throws IOException {
        if (channel.size() < needed) {
            throw new Malformed(String.format(
                    Locale.ROOT, "cut short: it has %,d bytes and needs at least %,d", channel.size(), needed));
        }
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
