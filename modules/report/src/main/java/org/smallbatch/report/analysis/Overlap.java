package org.smallbatch.report.analysis;

import java.util.List;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.result.Splits;

/**
 * The test sentences of a cell that also occur in train, which flatter its score.
 *
 * @param sentences in the whole of test
 * @param without the score on the others
 * @param unscored finished repeats that an earlier release trained, which did not measure that
 */
public record Overlap(int shared, int sentences, Summary without, int unscored) {
    /** Only a test file can overlap, so every repeat has the same. */
    static Optional<Overlap> of(CellSummary cell) {
        return cell.sizes().stream()
                .filter(sizes -> sizes.overlap() > 0)
                .findFirst()
                .map(sizes -> of(cell, sizes));
    }

    private static Overlap of(CellSummary cell, Splits.Sizes sizes) {
        Summary without = scoreWithout(cell);
        int sentences = sizes.test().sentences();
        int unscored = sizes.overlap() == sentences ? 0 : cell.finished().size() - without.n();
        return new Overlap(sizes.overlap(), sentences, without, unscored);
    }

    public static Summary scoreWithout(CellSummary cell) {
        return cell.summarise(done -> done.testWithoutOverlap().orElse(Double.NaN));
    }

    /** For the top of a report. */
    static Optional<String> note(List<CellSummary> cells) {
        List<Overlap> overlaps =
                cells.stream().flatMap(cell -> cell.overlap().stream()).toList();
        if (overlaps.isEmpty()) {
            return Optional.empty();
        }
        Overlap first = overlaps.get(0);
        if (overlaps.size() == cells.size() && overlaps.stream().allMatch(each -> each.shared == each.sentences)) {
            return Optional.of("Every test sentence also occurs in train (" + first.share()
                    + "), so no score here says anything about new text.");
        }
        List<String> shares = overlaps.stream().map(Overlap::share).distinct().toList();
        String score = cells.size() == 1 && first.without.n() > 0
                ? "Without them the test %s is %s."
                        .formatted(Wording.metric(cells.get(0).metric()), Wording.mean(first.without))
                : "They count in the test scores and the verdict; a table gives the scores without them.";
        String remedy = overlaps.stream().anyMatch(each -> each.unscored > 0)
                ? " An earlier release did not measure that; to have it for every trial, run into a new folder."
                : "";
        return Optional.of(Wording.some(shares) + " test sentences also occur in train. " + score + remedy);
    }

    /** Such as "12 of 200". */
    public String share() {
        return Phrases.number(shared) + " of " + Phrases.number(sentences);
    }
}
