package org.smallbatch.trainer.stored;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.State;
import org.smallbatch.trainer.folder.Json;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.stored.Safetensors.Array;
import org.smallbatch.trainer.stored.Safetensors.Content;
import org.smallbatch.trainer.stored.Safetensors.Malformed;
import org.smallbatch.trainer.trial.History;
import org.smallbatch.trainer.trial.Snapshot;

/**
 * A snapshot on disk: a safetensors file with a checksum over all that it holds.
 *
 * @param lineage of the trials that may go on from it
 * @param continuedFrom the trial with a smaller budget that this one went on from
 */
public record Checkpoint(String lineage, Snapshot snapshot, Optional<TrialId> continuedFrom) {
    private static final List<String> ARRAYS = List.of("weights", "velocity", "carried", "selected");
    private static final String HEADER = "checkpoint";
    private static final String CHECKSUM = "crc32c";

    private record Header(int format, String lineage, History history, Optional<TrialId> continuedFrom) {}

    public void write(Path file) {
        State state = snapshot.state();
        List<float[]> values = List.of(
                state.parameters().values(),
                state.velocity(),
                state.carried(),
                snapshot.selected().values());
        Map<String, Array> arrays = new LinkedHashMap<>();
        for (int i = 0; i < ARRAYS.size(); i++) {
            arrays.put(ARRAYS.get(i), Array.flat(values.get(i)));
        }
        String header = Json.text(new Header(RunFolder.FORMAT, lineage, snapshot.history(), continuedFrom));
        AtomicFile.write(
                file,
                out -> Safetensors.write(
                        out, new Content(Map.of(HEADER, header, CHECKSUM, checksum(header, values)), arrays)));
    }

    /** The exception's message says what is wrong with the file. */
    public static Checkpoint read(Path file, String lineage, Network network) throws IOException {
        Content content = Safetensors.read(file, metadata -> metadata.containsKey(HEADER));
        String text = content.metadata().getOrDefault(HEADER, "");
        List<float[]> values = ARRAYS.stream()
                .flatMap(name -> Stream.ofNullable(content.arrays().get(name)))
                .map(Array::values)
                .toList();
        if (values.size() != ARRAYS.size()
                || !checksum(text, values).equals(content.metadata().get(CHECKSUM))) {
            throw new Malformed("damaged: its checksum does not match");
        }
        Header header = Json.MAPPER.readValue(text, Header.class);
        if (!header.lineage().equals(lineage)
                || values.get(0).length != network.layout().length()) {
            throw new Malformed("another trial's");
        }
        State state = new State(new Parameters(network, values.get(0)), values.get(1), values.get(2));
        return new Checkpoint(
                lineage,
                new Snapshot(header.history(), state, new Parameters(network, values.get(3))),
                header.continuedFrom());
    }

    private static String checksum(String header, List<float[]> arrays) throws IOException {
        try (var sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C())) {
            sum.write(header.getBytes(StandardCharsets.UTF_8));
            for (float[] values : arrays) {
                Safetensors.writeFloats(sum, values);
            }
            return Long.toHexString(sum.getChecksum().getValue());
        }
    }
}
