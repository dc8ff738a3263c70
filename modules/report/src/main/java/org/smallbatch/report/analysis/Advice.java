package org.smallbatch.report.analysis;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.advice.Recommendation;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.RateScaling;
import org.smallbatch.trainer.settings.Settings;

/** A recommendation in words. */
final class Advice {
    private Advice() {}

    /** @param file the experiment file that holds it */
    static String of(Recommendation advice, List<Axis> axes, String file, boolean doubted) {
        Settings settings = advice.settings();
        String rate = "learning rate " + settings.text(LEARNING_RATE).orElseThrow()
                + settings.find(LR_SCALING)
                        .filter(scaling -> scaling != RateScaling.NONE)
                        .map(scaling -> " with lr_scaling " + Phrases.name(scaling))
                        .orElse("");
        String reason = switch (advice.reason()) {
            case BEST_ON_DEV ->
                "Its dev " + Wording.metric(settings.get(METRIC)) + ", " + Wording.score(advice.dev()) + ", is the best"
                        + (advice.repeats() == 1 && advice.among().size() > 1 ? " in one repeat" : "");
            case QUICKEST_WITHIN_MARGIN ->
                "Of the cells within %s of the best dev %s, %s, it takes the fewest steps"
                        .formatted(
                                settings.get(METRIC).lowerIsBetter()
                                        ? Numbers.text(Recommendation.MARGIN_PERCENT) + "%"
                                        : Recommendation.MARGIN_POINTS + " points",
                                Wording.metric(settings.get(METRIC)),
                                Wording.score(advice.bestDev()));
            case QUICKEST_TO_TARGET -> "It reaches the target on dev in the fewest steps";
        };
        return "Recommended: %s at %s (%s). %s%s.%s%s"
                .formatted(
                        name(advice, axes),
                        rate,
                        file,
                        reason,
                        advice.repeats() > 1 && advice.cell().rateChoice() == RateChoice.SEARCHED
                                ? ", with each repeat at its own rate"
                                : "",
                        doubted ? " That cell is itself in doubt, so settle the comparison first." : "",
                        advice.testIsIndependent()
                                ? ""
                                : " Under folds, this cell's test score is not independent of that choice.");
    }

    private static String name(Recommendation advice, List<Axis> axes) {
        List<String> parts = new ArrayList<>(
                List.of("batch size " + advice.settings().get(BATCH_SIZE).text()));
        for (int i = 0; i < axes.size(); i++) {
            String value = advice.cell().coordinates().get(i);
            if (!List.of(BATCH_SIZE.name(), LEARNING_RATE.name())
                            .contains(axes.get(i).name())
                    && !value.equals(Axis.TUNED)) {
                parts.add(Grid.name(axes.get(i).name(), value));
            }
        }
        advice.cell().tunings().stream()
                .map(Tuning::setting)
                .filter(setting -> !setting.equals(BATCH_SIZE) && !setting.equals(LEARNING_RATE))
                .forEach(setting -> parts.add(Grid.name(
                        setting.name(), advice.settings().text(setting).orElse(Axis.UNUSED))));
        return String.join(", ", parts);
    }
}
