package org.smallbatch.report.analysis;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Numbers;

/**
 * The values of a tuned setting that won a cell's repeats.
 *
 * @param wins each value as often as it won, the commonest first
 * @param atEdge how many repeats were won by the least or greatest number tried, where a better one may lie beyond
 */
public record TunedValues(Tuning tuning, Multiset<String> wins, int atEdge) {
    static TunedValues of(Tuning tuning, CellSummary cell) {
        Multiset<String> wins = cell.finished().stream()
                .flatMap(repeat -> repeat.pick().candidate().settings().choice(tuning.setting()).stream())
                .map(Choice::text)
                .collect(ImmutableMultiset.toImmutableMultiset());
        return new TunedValues(
                tuning,
                Multisets.copyHighestCountFirst(wins),
                tuning.setting().equals(KnownSettings.LEARNING_RATE) ? cell.ratesAtEdge() : atEdge(tuning, wins));
    }

    /** Such as "0.1 ×3, 0.3 ×2", naming at most so many values. */
    public String text(int most) {
        int unnamed = wins.elementSet().size() - most;
        return wins.entrySet().stream()
                .limit(most)
                .map(won -> wins.size() == 1 ? won.getElement() : won.getElement() + " ×" + won.getCount())
                .collect(Collectors.joining(", ", "", unnamed > 0 ? " and " + unnamed + " more" : ""));
    }

    private static int atEdge(Tuning tuning, Multiset<String> wins) {
        DoubleSummaryStatistics tried = tuning.values().stream()
                .map(Numbers::real)
                .flatMap(Optional::stream)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (tried.getCount() < 2) {
            return 0;
        }
        double leastPossible = tuning.setting().equals(KnownSettings.BATCH_SIZE) ? 1 : 0;
        return (int) wins.stream()
                .map(Numbers::real)
                .flatMap(Optional::stream)
                .filter(value -> value >= tried.getMax() || (value <= tried.getMin() && value > leastPossible))
                .count();
    }
}
