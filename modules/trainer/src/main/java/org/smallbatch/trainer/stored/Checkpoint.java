package org.smallbatch.trainer.stored;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.model.Network;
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
    private static final String HEADER = "checkpoint";
    private static final String CHECKSUM = "crc32c";

    private record Header(int format, String lineage, History history, Optional<TrialId> continuedFrom) {}

    public void write(Path file) {
        Map<String, float[]> arrays = snapshot.arrays();
        String header = Json.text(new Header(RunFolder.FORMAT, lineage, snapshot.history(), continuedFrom));
        AtomicFile.write(
                file,
                out -> Safetensors.write(
                        out,
                        new Content(
                                Map.of(HEADER, header, CHECKSUM, checksum(header, arrays)),
                                Maps.transformValues(arrays, Array::flat))));
    }

    /** The exception's message says what is wrong with the file. */
    public static Checkpoint read(Path file, String lineage, Network network) throws IOException {
        Content content = Safetensors.read(file, metadata -> metadata.containsKey(HEADER));
        String text = content.metadata().getOrDefault(HEADER, "");
        Map<String, float[]> arrays = Maps.transformValues(content.arrays(), Array::values);
        if (!checksum(text, arrays).equals(content.metadata().get(CHECKSUM))) {
            throw new Malformed("damaged: its checksum does not match");
        }
        Header header = Json.MAPPER.readValue(text, Header.class);
        Snapshot snapshot = Snapshot.of(header.history(), network, arrays)
                .filter(fitting -> header.lineage().equals(lineage))
                .orElseThrow(() -> new Malformed("another trial's"));
        return new Checkpoint(lineage, snapshot, header.continuedFrom());
    }

    private static String checksum(String header, Map<String, float[]> arrays) throws IOException {
        try (var sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C())) {
            sum.write(header.getBytes(StandardCharsets.UTF_8));
            for (float[] values : arrays.values()) {
                Safetensors.writeFloats(sum, values);
            }
            return Long.toHexString(sum.getChecksum().getValue());
        }
    }
}
