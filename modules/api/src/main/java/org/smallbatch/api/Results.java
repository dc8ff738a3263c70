package org.smallbatch.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.Report;
import org.smallbatch.report.TensorBoard;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.folder.RunResults;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.stored.ModelChoice;

/** What a run folder holds of its current experiment, as it stood when it was read. */
public final class Results {
    /** Over the repeats that finished, with a 95% t interval. What cannot be known from so few is NaN. */
    public record Estimate(int n, double mean, double low, double high) {}

    /**
     * One cell of the table.
     *
     * @param coordinates its value on each axis, by the axis's name
     */
    public record Cell(
            Map<String, String> coordinates, Estimate train, Estimate dev, Estimate test, Estimate testLast) {}

    /** A cell's test score less its reference's, paired by repeat, with the Holm-corrected p. */
    public record Comparison(Cell cell, Cell reference, Estimate difference, double p) {}

    private final RunFolder folder;
    private final RunResults stored;
    private final Report report;

    Results(RunFolder folder, RunResults stored) {
        this.folder = folder;
        this.stored = stored;
        this.report = Report.of(stored);
    }

    /** Also while a sweep is at work in the folder. */
    public static Results read(Path folder) {
        RunFolder run = new RunFolder(folder);
        return new Results(run, run.results());
    }

    /** What the command prints. */
    public String table() {
        return report.text();
    }

    /** The result in one sentence. */
    public String verdict() {
        return report.verdict();
    }

    public List<Cell> cells() {
        return report.cells().stream().map(this::cell).toList();
    }

    /** Only between cells that were scored on the same examples and labels, in the same units. */
    public List<Comparison> comparisons() {
        return report.comparisons().stream()
                .map(pair -> new Comparison(
                        cell(pair.cell()), cell(pair.reference()), estimate(pair.difference()), pair.pHolm()))
                .toList();
    }

    /** A sentence for each axis along which scores cannot be compared, saying why. */
    public List<String> notCompared() {
        return report.notCompared();
    }

    /**
     * Those that have ended, in sets whose test scores can be compared with each other. Under folds, each repeat has
     * sets of its own.
     */
    public List<List<TrialResult>> comparableTrials() {
        return List.copyOf(trials().stream()
                .collect(Collectors.groupingBy(
                        trial -> stored.splits(trial.trialId()).test(),
                        LinkedHashMap::new,
                        Collectors.toUnmodifiableList()))
                .values());
    }

    /** Those that have ended, in the order of the plan. */
    public List<TrialResult> trials() {
        return stored.plan().trials().stream()
                .flatMap(trial ->
                        stored.record(trial.id()).map(record -> new TrialResult(folder, trial, record)).stream())
                .toList();
    }

    /** Of the trials that kept a model, the one that is best on dev. Under folds, of the first repeat's. */
    public Model bestModel() {
        return Model.load(folder.trial(ModelChoice.best(folder).id()).path());
    }

    /** Writes the tables, plots and page into the folder again. */
    public void writeReport() {
        report.write(folder.path());
    }

    /** Writes every trial's curves as event files. */
    public void exportTensorBoard(Path out) {
        TensorBoard.write(stored, Optional.empty(), out);
    }

    private Cell cell(CellSummary summary) {
        Map<String, String> coordinates = new LinkedHashMap<>();
        List<Axis> axes = stored.plan().axes();
        for (int i = 0; i < axes.size(); i++) {
            coordinates.put(axes.get(i).name(), summary.cell().coordinates().get(i));
        }
        return new Cell(
                Collections.unmodifiableMap(coordinates),
                estimate(summary.score(ScoreKind.TRAIN)),
                estimate(summary.score(ScoreKind.DEV)),
                estimate(summary.score(ScoreKind.TEST)),
                estimate(summary.score(ScoreKind.TEST_LAST)));
    }

    private static Estimate estimate(Summary summary) {
        return new Estimate(summary.n(), summary.mean(), summary.ciLow(), summary.ciHigh());
    }
}
