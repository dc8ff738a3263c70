package org.smallbatch.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.KnownSettings;

/** Learning curves as TensorBoard's runs: a folder for each trial, named after its settings. */
public final class TensorBoard {
    /** The same name each time, so that exporting again replaces a run's points and does not double them. */
    private static final String EVENTS = "events.out.tfevents.0.smallbatch";

    /** Leaves room for the repeat and the id in a file name's 255 bytes. */
    private static final int LONGEST_LABEL = 160;

    private TensorBoard() {}

    /** Writes one trial's curve, or that of every ended trial of the plan, and returns how many it wrote. */
    public static int write(RunResults results, Optional<TrialId> only, Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException(folder + " is a file; give a folder for the event files");
        }
        int written = 0;
        for (PlannedTrial trial : results.trials()) {
            Optional<TrialRecord> record = results.record(trial.id())
                    .filter(ended -> only.map(ended.id()::equals).orElse(true));
            List<Evaluation> curve = record.isPresent() ? results.curves().apply(trial.id()) : List.of();
            if (record.isPresent() && !curve.isEmpty()) {
                byte[] events = events(record.get(), curve);
                AtomicFile.write(folder.resolve(runName(trial)).resolve(EVENTS), out -> out.write(events));
                written++;
            }
        }
        if (written == 0) {
            throw new InputException(only.map(id -> "trial " + id + " has no learning curve in this experiment")
                    .orElse("no trial has ended with a learning curve yet"));
        }
        return written;
    }

    private static String runName(PlannedTrial trial) {
        String label = trial.label().replaceAll("[^\\w=.+ -]", "_").replace(' ', ',');
        return (label.isEmpty() ? "" : StringUtils.left(label, LONGEST_LABEL) + ",") + "repeat=" + trial.repeat() + ","
                + trial.id();
    }

    /** The clock is seconds of training, so TensorBoard's relative time compares speeds. */
    private static byte[] events(TrialRecord trial, List<Evaluation> curve) {
        String metric = Phrases.name(trial.settings().get(KnownSettings.METRIC));
        var file = new EventFile();
        for (Evaluation at : curve) {
            Map<String, Double> scalars = new LinkedHashMap<>();
            scalars.put(metric + "/dev", at.dev());
            scalars.put("loss/train", at.trainLoss());
            scalars.put("loss/dev", at.devLoss());
            scalars.put("weights/norm", at.weightNorm());
            scalars.put("weights/distance_from_init", at.distance());
            scalars.put("schedule/learning_rate", at.learningRate());
            scalars.put("schedule/epoch", at.epoch());
            file.add(at.step(), at.seconds(), scalars);
        }
        if (trial.outcome() instanceof Outcome.Done done) {
            Map<String, Double> scores = new LinkedHashMap<>();
            for (ScoreKind split : ScoreKind.values()) {
                scores.put("result/" + split.column(), split.of(done));
            }
            file.add(done.effort().steps(), done.effort().trainSeconds(), scores);
        }
        return file.bytes();
    }
}
