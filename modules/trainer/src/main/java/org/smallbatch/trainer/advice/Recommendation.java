package org.smallbatch.trainer.advice;

import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;

import java.util.List;
import java.util.Optional;
import org.smallbatch.trainer.experiment.Block;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentWriter;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Settings;

/**
 * The settings to use, chosen on dev alone among cells that share their dev data.
 *
 * @param settings resolved: the cell's, with the tuned values that its repeats chose most often, at the median of their
 *     rates, which is the lower of two middle ones
 * @param dev the cell's mean
 * @param best the cell with the best mean dev score, which may be the same
 * @param among all the cells compared
 * @param repeats how many the choice rests on: those that have ended in all these cells
 */
public record Recommendation(
        Cell cell,
        Settings settings,
        double dev,
        Cell best,
        double bestDev,
        Reason reason,
        List<Cell> among,
        int repeats) {
    /** Mean dev scores this many points from the best count as equal to it. */
    public static final double MARGIN_POINTS = 0.5;
    /** The same for perplexity, as a percentage of the best. */
    public static final double MARGIN_PERCENT = 1;

    public enum Reason {
        /** There is one repeat, or no other cell is within the margin. */
        BEST_ON_DEV,
        /** Of the cells within the margin it trains in the fewest steps, or in as many and on the fewest examples. */
        QUICKEST_WITHIN_MARGIN,
        /** Of the cells that reached {@code stop_at_dev} in every repeat, it took the fewest steps. */
        QUICKEST_TO_TARGET
    }

    /** Empty unless all cells share their dev data, and one of them has trained in every repeat that all have ended. */
    public static Optional<Recommendation> of(RunResults results) {
        return Recommender.comparable(results).size() == 1
                ? each(results).stream().findFirst()
                : Optional.empty();
    }

    /** One for each group of cells that share their dev data, such as each dataset of a sweep over several. */
    public static List<Recommendation> each(RunResults results) {
        return Recommender.comparable(results).stream()
                .flatMap(cells -> Recommender.choose(results, cells).stream())
                .toList();
    }

    /** An experiment file that trains just these settings. */
    public String yaml(String title) {
        List<Mention> fixed = settings.choices().stream()
                .filter(choice -> KnownSettings.shown().contains(choice.setting())
                        && choice.setting().changesResults())
                .<Mention>map(choice -> new Mention.Fixed(choice, ""))
                .toList();
        return ExperimentWriter.yaml(new Experiment(
                Optional.empty(),
                Optional.of("Recommended by: " + title),
                new Block(fixed),
                1,
                List.of(),
                List.of(),
                Optional.empty()));
    }

    /** Before {@code lr_scaling}, as an experiment names it. */
    public double rate() {
        return settings.get(LEARNING_RATE);
    }

    /** Under folds, one repeat's dev holds another's test examples, and the choice saw them all. */
    public boolean testIsIndependent() {
        return settings.find(FOLDS).isEmpty() || repeats == 1 || among.size() == 1;
    }
}
