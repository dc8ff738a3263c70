package org.smallbatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Reads the numbers in a run's files as the manual describes them, with none of the code under test. */
final class StoredValues {
    /** All of curve.csv but the time. */
    private static final List<String> CURVE_COLUMNS = List.of(
            "step",
            "examples",
            "epoch",
            "learning_rate",
            "train_loss",
            "dev",
            "dev_loss",
            "weight_norm",
            "distance_from_init");

    private StoredValues() {}

    static List<Map<String, String>> rows(Path csv) throws IOException {
        try (var rows = CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(csv))) {
            return rows.stream().map(CSVRecord::toMap).toList();
        }
    }

    static List<double[]> curve(Path trialFolder) throws IOException {
        return rows(trialFolder.resolve("curve.csv")).stream()
                .map(row -> CURVE_COLUMNS.stream()
                        .map(row::get)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** Of the values and not their spelling, which differs between versions of Java. */
    static String curveHash(Path trialFolder) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        curve(trialFolder).stream().flatMapToDouble(Arrays::stream).forEach(hasher::putDouble);
        return shorten(hasher.hash());
    }

    record Tensor(String shape, ByteBuffer bytes) {
        float[] values() {
            float[] values = new float[bytes.remaining() / Float.BYTES];
            bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
            return values;
        }
    }

    /** By name. The file's metadata and order play no part. */
    static Map<String, Tensor> tensors(Path safetensors) throws IOException {
        byte[] bytes = Files.readAllBytes(safetensors);
        int headerLength =
                (int) ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong();
        Map<String, Tensor> tensors = new TreeMap<>();
        for (var tensor :
                new ObjectMapper().readTree(bytes, Long.BYTES, headerLength).properties()) {
            JsonNode offsets = tensor.getValue().get("data_offsets");
            if (offsets != null) {
                int start = offsets.get(0).asInt();
                var data = ByteBuffer.wrap(
                        bytes, Long.BYTES + headerLength + start, offsets.get(1).asInt() - start);
                tensors.put(
                        tensor.getKey(),
                        new Tensor(tensor.getValue().get("shape").toString(), data));
            }
        }
        return tensors;
    }

    /** A hash of each tensor's shape and values. */
    static Map<String, String> tensorHashes(Path safetensors) throws IOException {
        return Maps.transformValues(
                tensors(safetensors),
                tensor -> shorten(Hashing.sha256()
                        .newHasher()
                        .putString(tensor.shape(), UTF_8)
                        .putBytes(tensor.bytes().duplicate())
                        .hash()));
    }

    private static String shorten(HashCode hash) {
        return hash.toString().substring(0, 12);
    }
}
