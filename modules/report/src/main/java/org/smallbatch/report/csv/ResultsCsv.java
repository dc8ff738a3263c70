package org.smallbatch.report.csv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Csv;
import org.smallbatch.report.analysis.DataSplit;
import org.smallbatch.report.analysis.Measure;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.report.analysis.TrialRow;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.settings.KnownSettings;

/** results.csv: a row for each ended trial of each cell. */
public final class ResultsCsv {
    private ResultsCsv() {}

    public static String of(RunResults results) {
        List<String> header =
                new ArrayList<>(List.of("trial", "status", "repeat", "variant", "train", "dev", "test", "test_last"));
        header.addAll(List.of("best_step", "epochs_run", "steps_run", "train_seconds"));
        KnownSettings.shown().forEach(setting -> header.add(setting.name()));
        header.add("chosen");
        for (Measure measure : Measure.values()) {
            header.add(measure.column());
        }
        header.addAll(List.of("cause", "dev_fingerprint", "test_fingerprint"));
        for (DataSplit split : DataSplit.values()) {
            Stream.of("_sentences", "_tokens", "_unknown_tokens").forEach(count -> header.add(split.label() + count));
        }
        header.addAll(List.of("test_overlap", "test_without_overlap", "stopped_by", "effective_learning_rate"));
        var csv = new Csv(header);
        TrialRow.allIn(results).forEach(row -> add(row, results, csv));
        return csv.toString();
    }

    private static void add(TrialRow row, RunResults results, Csv csv) {
        Splits splits = results.splits(row.trial().id());
        Optional<Outcome.Done> done = row.done();
        csv.text(row.trial().id().toString())
                .text(row.trial().outcome().status())
                .number(row.trial().repeat())
                .text(row.cell().variant().orElse(""));
        for (ScoreKind split : ScoreKind.values()) {
            csv.number(done.map(split::of).orElse(Double.NaN));
        }
        done.ifPresentOrElse(outcome -> csv.number(outcome.selected().step()), csv::empty);
        row.effort()
                .ifPresentOrElse(
                        effort -> csv.number(effort.epochs())
                                .number(effort.steps())
                                .number(effort.trainSeconds()),
                        () -> csv.empty().empty().empty());
        KnownSettings.shown()
                .forEach(setting ->
                        csv.text(row.candidate().settings().text(setting).orElse("")));
        csv.text(row.chosen().map(String::valueOf).orElse(""));
        for (Measure measure : Measure.values()) {
            csv.number(done.map(measure::of).orElse(Double.NaN));
        }
        csv.text(row.cause()).text(splits.dev().digest()).text(splits.test().digest());
        for (DataSplit split : DataSplit.values()) {
            splits.sizes()
                    .map(split::of)
                    .ifPresentOrElse(
                            size -> csv.number(size.sentences())
                                    .number(size.tokens())
                                    .number(size.unknown()),
                            () -> csv.empty().empty().empty());
        }
        splits.sizes().ifPresentOrElse(sizes -> csv.number(sizes.overlap()), csv::empty);
        csv.number(done.flatMap(Outcome.Done::testWithoutOverlap).orElse(Double.NaN))
                .text(results.stoppedBy(row.trial()).map(Phrases::name).orElse(""))
                .number(results.effectiveRate(row.candidate(), row.trial().repeat())
                        .orElse(Double.NaN))
                .endRow();
    }

    /** curves.csv: every evaluation of every ended trial. */
    public static String curves(RunResults results) {
        var csv = new Csv(
                Stream.concat(Stream.of("trial"), Evaluation.COLUMNS.stream()).toList());
        for (PlannedTrial trial : results.trials()) {
            for (Evaluation at : results.record(trial.id()).isPresent()
                    ? results.curves().apply(trial.id())
                    : List.<Evaluation>of()) {
                csv.text(trial.id().toString());
                Arrays.stream(at.values()).forEach(csv::number);
                csv.endRow();
            }
        }
        return csv.toString();
    }
}
