package org.smallbatch.trainer.result;

import java.util.List;
import java.util.Optional;
import org.smallbatch.base.Checksum;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.settings.Settings;

/**
 * The content of trial.json.
 *
 * @param settings as it was run; a plan may reach the same trial through others, such as a scaled rate
 * @param continuedFrom the trial with a smaller budget whose checkpoint it went on from
 */
public record TrialRecord(
        TrialId id,
        int repeat,
        Outcome outcome,
        Settings settings,
        List<Checksum> checksums,
        Provenance provenance,
        Optional<TrialId> continuedFrom) {
    public TrialRecord with(Outcome other) {
        return new TrialRecord(id, repeat, other, settings, checksums, provenance, continuedFrom);
    }
}
