package org.smallbatch.api;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.smallbatch.figures.Summary;
import org.smallbatch.report.Report;
import org.smallbatch.report.TensorBoard;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.advice.ModelChoice;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.sweep.FolderStatus;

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
    private final Supplier<Report> report;
    private final boolean faulty;

    Results(RunFolder folder, RunResults stored, boolean faulty) {
        this.folder = folder;
        this.stored = stored;
        this.report = Suppliers.memoize(() -> Report.of(stored));
        this.faulty = faulty;
    }

    /** Also while a sweep is at work in the folder. */
    public static Results read(Path folder) {
        RunFolder run = new RunFolder(folder);
        return new Results(run, run.results(), false);
    }

    /** Whether {@link #read} would find a run there. */
    public static boolean existIn(Path folder) {
        return new RunFolder(folder).holdsPlan();
    }

    /** How far the folder's sweep has come by now, as {@code status} prints it. */
    public static String status(Path folder) {
        return FolderStatus.of(new RunFolder(folder)).text();
    }

    public Path folder() {
        return folder.path();
    }

    /** Whether a trial failed, or an output could not be written, in the run that returned these results. */
    public boolean faulty() {
        return faulty;
    }

    /** What the command prints. */
    public String table() {
        return report.get().text();
    }

    /** The result in one sentence. */
    public String verdict() {
        return report.get().verdict();
    }

    public List<Cell> cells() {
        return report.get().cells().stream().map(this::cell).toList();
    }

    /** Only between cells that were scored on the same examples and labels, in the same units. */
    public List<Comparison> comparisons() {
        return report.get().comparisons().stream()
                .map(pair -> new Comparison(
                        cell(pair.cell()), cell(pair.reference()), estimate(pair.difference()), pair.pHolm()))
                .toList();
    }

    /** A sentence for each axis along which scores cannot be compared, saying why. */
    public List<String> notCompared() {
        return report.get().notCompared();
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
        return stored.trials().stream()
                .flatMap(trial ->
                        stored.record(trial.id()).map(record -> new TrialResult(folder, trial, record)).stream())
                .toList();
    }

    /** The recommended cell's trial that kept a model. With no recommendation, the model that is best on dev. */
    public TrialResult bestTrial() {
        PlannedTrial best = ModelChoice.best(folder);
        return new TrialResult(folder, best, folder.trial(best.id()).record().orElseThrow());
    }

    /** That of {@link #bestTrial}. */
    public Model bestModel() {
        return Model.load(bestTrial().folder());
    }

    /** Writes the tables, plots and page into the folder again. */
    public void writeReport() {
        writeReport(new Listener() {});
    }

    /** The listener hears where a file that had been edited is kept. */
    public void writeReport(Listener listener) {
        folder.checkUsable(Report::writes);
        report.get().write(folder.files(Report::writes, listener::note));
    }

    /** Writes every trial's curves as event files. */
    public void exportTensorBoard(Path out) {
        exportTensorBoard(out, Optional.empty());
    }

    /** Of the one trial whose id starts so, if that is given. Returns how many trials' curves it wrote. */
    public int exportTensorBoard(Path out, Optional<String> trial) {
        return TensorBoard.write(stored, trial.map(start -> ModelChoice.named(folder, start)), out);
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
