package org.smallbatch.trainer.storage;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.model.Network;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.storage.Safetensors.Array;
import org.smallbatch.trainer.storage.Safetensors.Content;
import org.smallbatch.trainer.storage.Safetensors.Malformed;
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
    private static final String CURVE = "curve";

    private record Header(int format, String lineage, History history, Optional<TrialId> continuedFrom) {}

    public void write(Path file) {
        Map<String, float[]> arrays = snapshot.arrays();
        arrays.put(CURVE, PackedCurve.of(snapshot.history().curve()));
        String header = Json.text(
                new Header(RunFolder.FORMAT, lineage, snapshot.history().withCurve(List.of()), continuedFrom));
        AtomicFile.write(
                file,
                out -> Safetensors.write(
                        out,
                        new Content(
                                Map.of(
                                        HEADER,
                                        header,
                                        Safetensors.CHECKSUM,
                                        Safetensors.checksum(header, arrays.values())),
                                Maps.transformValues(arrays, Array::flat))));
    }

    /** The exception's message says what is wrong with the file. */
    public static Checkpoint read(Path file, String lineage, Network network) throws IOException {
        Content content = Safetensors.read(file, metadata -> metadata.containsKey(HEADER));
        String text = content.metadata().getOrDefault(HEADER, "");
        Map<String, float[]> arrays = Maps.transformValues(content.arrays(), Array::values);
        if (!Safetensors.checksum(text, arrays.values())
                .equals(content.metadata().get(Safetensors.CHECKSUM))) {
            throw new Malformed("damaged: its checksum does not match");
        }
        Header header = Json.MAPPER.readValue(text, Header.class);
        // Format 1 has the curve in its header.
        History history = Optional.ofNullable(arrays.get(CURVE))
                .map(PackedCurve::read)
                .map(header.history()::withCurve)
                .orElse(header.history());
        Snapshot snapshot = Snapshot.of(history, network, Maps.filterKeys(arrays, name -> !name.equals(CURVE)))
                .filter(fitting -> header.lineage().equals(lineage))
                .orElseThrow(() -> new Malformed("another trial's"));
        return new Checkpoint(lineage, snapshot, header.continuedFrom());
    }
}
