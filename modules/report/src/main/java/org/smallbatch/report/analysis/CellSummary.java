package org.smallbatch.report.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.smallbatch.figures.Summary;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.RunResults.Pick;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.result.ToTarget;
import org.smallbatch.trainer.settings.BatchSize;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Metric;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;

/**
 * A cell's results. Its scores are over the repeats that finished; the others are counted.
 *
 * @param picks by repeat: the trial that stands for the cell, or empty if that is not known yet
 * @param splits by repeat: what that trial, or until then the first candidate, is scored on
 * @param toTarget by repeat; empty for one that has no target, or never reached it
 * @param ratesAtEdge the repeats whose rate is the lowest or the highest that they tried
 */
public record CellSummary(
        Cell cell,
        List<Optional<Pick>> picks,
        List<Splits> splits,
        List<Optional<ToTarget>> toTarget,
        int ratesAtEdge) {
    /** A repeat that finished. */
    public record Finished(Pick pick, Outcome.Done outcome) {}

    static CellSummary of(Cell cell, RunResults results) {
        List<Optional<Pick>> picks = new ArrayList<>();
        List<Splits> splits = new ArrayList<>();
        for (int repeat = 0; repeat < results.plan().repeats(); repeat++) {
            Optional<Pick> pick = results.pick(cell, repeat);
            picks.add(pick);
            splits.add(results.splits(pick.map(Pick::candidate).orElse(cell.first()), repeat));
        }
        int repeats = picks.size();
        return new CellSummary(
                cell,
                List.copyOf(picks),
                List.copyOf(splits),
                IntStream.range(0, repeats)
                        .mapToObj(repeat -> results.toTarget(cell, repeat))
                        .toList(),
                (int) IntStream.range(0, repeats)
                        .filter(repeat -> picks.get(repeat)
                                                .map(pick -> pick.trial().outcome())
                                                .orElse(null)
                                        instanceof Outcome.Done
                                && results.rates(cell, repeat).edge().isPresent())
                        .count());
    }

    public boolean hasTarget() {
        return ToTarget.isAskedBy(settings());
    }

    public int reached() {
        return (int) toTarget.stream().filter(Optional::isPresent).count();
    }

    /** The geometric mean over the repeats that reached the target; NaN if none did. */
    public double toTarget(ToDoubleFunction<ToTarget> cost) {
        return Math.exp(logToTarget(cost).mean());
    }

    public Summary logToTarget(ToDoubleFunction<ToTarget> cost) {
        return Summary.of(
                toTarget.stream().flatMap(Optional::stream).mapToDouble(cost).map(Math::log));
    }

    /** Its batch in sentences, streams or windows. Empty if it is tuned, or is all of a train of unknown size. */
    public Optional<Integer> batchRows() {
        if (tunes(KnownSettings.BATCH_SIZE)) {
            return Optional.empty();
        }
        BatchSize size = settings().get(KnownSettings.BATCH_SIZE);
        Optional<Integer> train = sizes().stream()
                .findFirst()
                .map(sizes -> sizes.train().sentences())
                .filter(sentences -> metric() != Metric.PERPLEXITY);
        return size instanceof BatchSize.Of given
                ? Optional.of(Math.min(given.examples(), train.orElse(Integer.MAX_VALUE)))
                : train;
    }

    /** Of a repeat that finished. */
    OptionalDouble score(ScoreKind kind, int repeat) {
        return outcome(repeat).orElse(null) instanceof Outcome.Done done
                ? OptionalDouble.of(kind.of(done))
                : OptionalDouble.empty();
    }

    ScoreBasis basis() {
        return new ScoreBasis(metric(), splits.stream().map(Splits::test).toList());
    }

    /** By repeat; none for a folder that has no record of them. */
    public List<Splits.Sizes> sizes() {
        return splits.stream().flatMap(repeat -> repeat.sizes().stream()).toList();
    }

    /** A short name for its data. */
    public String dataName() {
        return settings()
                .text(KnownSettings.DATASET)
                .or(() -> settings().find(KnownSettings.TRAIN_FILE).map(file -> String.valueOf(file.getFileName())))
                .orElse("");
    }

    public Summary score(ScoreKind split) {
        return summarise(split::of);
    }

    /** Empty unless some of its test sentences also occur in train. */
    public Optional<Overlap> overlap() {
        return Overlap.of(this);
    }

    /** Any measure of a finished trial, leaving out those for which it is NaN. */
    public Summary summarise(ToDoubleFunction<Outcome.Done> measure) {
        double[] values = finished().stream()
                .map(Finished::outcome)
                .mapToDouble(measure)
                .filter(value -> !Double.isNaN(value))
                .toArray();
        return Summary.of(values, folds());
    }

    public List<Finished> finished() {
        List<Finished> finished = new ArrayList<>();
        for (Optional<Pick> pick : picks) {
            if (pick.isPresent() && pick.get().trial().outcome() instanceof Outcome.Done done) {
                finished.add(new Finished(pick.get(), done));
            }
        }
        return finished;
    }

    public int diverged() {
        return count(Outcome.Diverged.class);
    }

    public int failed() {
        return count(Outcome.Failed.class);
    }

    /** Repeats that have not ended. */
    public int missing() {
        return (int) picks.stream().filter(Optional::isEmpty).count();
    }

    private int count(Class<? extends Outcome> kind) {
        return (int) picks.stream()
                .flatMap(Optional::stream)
                .filter(pick -> kind.isInstance(pick.trial().outcome()))
                .count();
    }

    /** Which values won, for each setting that the cell tunes. */
    public List<TunedValues> winners() {
        return cell.tunings().stream()
                .map(tuning -> TunedValues.of(tuning, this))
                .toList();
    }

    public Metric metric() {
        return settings().get(KnownSettings.METRIC);
    }

    /** Empty unless the repeats are folds. */
    public Optional<Integer> folds() {
        return settings().find(KnownSettings.FOLDS);
    }

    /** Those of its first candidate, which are the cell's but for what it tunes. */
    public Settings settings() {
        return cell.first().settings();
    }

    boolean tunes(Setting<?> setting) {
        return cell.tunings().stream().anyMatch(tuning -> tuning.setting().equals(setting));
    }

    String batchSize() {
        return tunes(KnownSettings.BATCH_SIZE)
                ? Axis.TUNED
                : settings().get(KnownSettings.BATCH_SIZE).text();
    }

    Optional<Outcome> outcome(int repeat) {
        return picks.get(repeat).map(pick -> pick.trial().outcome());
    }
}
