package org.smallbatch.report.analysis;

import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.result.Outcome;

/**
 * One of a cell's two test scores against that of the top cell of its column, paired by repeat.
 *
 * @param difference the cell's score less the reference's, over the repeats that both finished
 * @param divergedPairs repeats left out because a side diverged
 * @param missingPairs repeats left out because a side failed or has not ended
 * @param p two-sided; NaN with fewer than two pairs
 * @param pHolm corrected over all the table's comparisons and trends of this score that have a p
 */
public record Comparison(
        Column column,
        String row,
        CellSummary cell,
        CellSummary reference,
        Summary difference,
        int divergedPairs,
        int missingPairs,
        double p,
        double pHolm) {

    /** How the cell stands to its reference. */
    public enum Finding {
        BETTER,
        WORSE,
        NO_DETECTABLE_DIFFERENCE,
        UNTESTED
    }

    public Finding finding() {
        if (Double.isNaN(pHolm)) {
            return Finding.UNTESTED;
        }
        if (pHolm >= Summary.ALPHA) {
            return Finding.NO_DETECTABLE_DIFFERENCE;
        }
        return cell.metric().beats(difference.mean(), 0) ? Finding.BETTER : Finding.WORSE;
    }

    public boolean detected() {
        return pHolm < Summary.ALPHA;
    }

    static Comparison paired(
            Column column, String row, CellSummary cell, CellSummary reference, Comparisons.Reading reading) {
        DoubleStream.Builder differences = DoubleStream.builder();
        int diverged = 0;
        int missing = 0;
        for (int repeat = 0; repeat < cell.picks().size(); repeat++) {
            Outcome ours = cell.outcome(repeat).orElse(null);
            Outcome theirs = reference.outcome(repeat).orElse(null);
            if (reading.of(cell, repeat).isPresent()
                    && reading.of(reference, repeat).isPresent()) {
                differences.add(reading.of(cell, repeat).getAsDouble()
                        - reading.of(reference, repeat).getAsDouble());
            } else if (ours instanceof Outcome.Diverged || theirs instanceof Outcome.Diverged) {
                diverged++;
            } else {
                missing++;
            }
        }
        // Where the two differ in their folds, the fewer give the wider interval.
        Optional<Integer> folds =
                Stream.concat(cell.folds().stream(), reference.folds().stream()).min(Integer::compare);
        Summary difference = Summary.of(differences.build().toArray(), folds);
        return new Comparison(
                column, row, cell, reference, difference, diverged, missing, difference.pOfZeroMean(), Double.NaN);
    }

    Comparison withHolm(double corrected) {
        return new Comparison(column, row, cell, reference, difference, divergedPairs, missingPairs, p, corrected);
    }
}
