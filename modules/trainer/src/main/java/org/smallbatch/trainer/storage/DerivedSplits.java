package org.smallbatch.trainer.storage;

import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.DEV_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDINGS;
import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.LABEL_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.MAX_LENGTH;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;
import static org.smallbatch.trainer.settings.KnownSettings.TEST_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.TEXT_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.split.Fingerprint;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;

/**
 * Fingerprints for a plan of release 0.1.0, which stored none. They follow from its settings by that release's rules,
 * so a later setting never belongs here. Where a setting may have changed what was scored, it is taken to have.
 */
public final class DerivedSplits {
    private final Settings settings;
    private final int repeat;
    private final boolean runningText;

    private DerivedSplits(PlannedTrial trial) {
        this.settings = trial.settings();
        this.repeat = trial.repeat();
        this.runningText = settings.get(METRIC) == Metric.PERPLEXITY;
    }

    static Map<TrialId, Splits> of(Plan plan) {
        return plan.trials().stream()
                .collect(Collectors.toMap(PlannedTrial::id, trial -> new DerivedSplits(trial).splits()));
    }

    private Splits splits() {
        return new Splits(fingerprint(DEV_FILE), fingerprint(TEST_FILE), Optional.empty())
                .by(Phrases.name(settings.get(METRIC)));
    }

    private Fingerprint fingerprint(Setting<Path> file) {
        String cut = settings.get(METRIC) == Metric.F1 ? texts(MAX_LENGTH) : "";
        String vocabulary = runningText
                ? texts(DATASET, TRAIN_FILE, DEV_FILE, FOLDS, TEXT_COLUMN, TOKENIZER, MAX_LENGTH, EMBEDDINGS)
                : "";
        return new Fingerprint(rows(file) + cut, texts(LABEL_COLUMN), vocabulary);
    }

    private String rows(Setting<Path> file) {
        // The benchmarks that had a test split had a dev split too.
        boolean given = settings.find(file).isPresent()
                || (settings.find(DATASET).isPresent() && settings.find(FOLDS).isEmpty());
        if (given) {
            return texts(DATASET, file);
        }
        int fold = repeat % settings.find(FOLDS).orElse(1);
        return texts(DATASET, TRAIN_FILE, FOLDS) + fold + (runningText ? "" : texts(SEED));
    }

    private String texts(Setting<?>... deciding) {
        return Json.text(Stream.of(deciding)
                .map(setting -> settings.text(setting).orElse(""))
                .toList());
    }
}
