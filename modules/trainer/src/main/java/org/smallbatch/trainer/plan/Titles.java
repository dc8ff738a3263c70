package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import java.util.List;
import java.util.Locale;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.settings.Settings;

/** Names for an experiment that the user did not name. */
public final class Titles {
    private Titles() {}

    /** Such as "Batch size and dropout on subj". */
    static String of(List<Axis> axes, List<Cell> cells) {
        List<String> compared = axes.stream()
                .map(Axis::name)
                .filter(name -> !name.equals(DATASET.name()) && !name.equals(TRAIN_FILE.name()))
                .map(name -> name.replace('_', ' '))
                .toList();
        String subject = compared.isEmpty() ? "scores" : Phrases.listed(compared);
        return subject.substring(0, 1).toUpperCase(Locale.ROOT) + subject.substring(1) + " on "
                + Phrases.listed(dataNames(cells));
    }

    /** The datasets, or the training files without their folders. */
    public static List<String> dataNames(List<Cell> cells) {
        return cells.stream()
                .map(cell -> dataName(cell.candidates().get(0).settings()))
                .distinct()
                .toList();
    }

    private static String dataName(Settings settings) {
        return settings.text(DATASET)
                .orElseGet(() -> String.valueOf(settings.get(TRAIN_FILE).getFileName()));
    }
}
