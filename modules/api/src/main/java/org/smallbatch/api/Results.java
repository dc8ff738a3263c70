package org.smallbatch.api;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Collection;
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
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.trainer.advice.ModelChoice;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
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

    /** The change in a column's test score each time the batch size doubles, paired by repeat, with the Holm-corrected p. */
    public record Trend(List<Cell> cells, Estimate slope, double p) {}

    /** A simple model's scores on the splits of some cells. */
    public record Baseline(String name, List<Cell> cells, Estimate dev, Estimate test) {}

    /**
     * The cell to use, chosen on dev alone.
     *
     * @param batchSize a number, or {@code full}
     * @param learningRate the median of those that its repeats chose
     * @param file an experiment with its settings, once the report is written
     * @param testIsIndependent false under folds, where the choice saw this cell's test examples
     */
    public record Recommendation(
            Cell cell, String batchSize, double learningRate, Path file, boolean testIsIndependent) {}

    /** Geometric means over the repeats of a cell that reached its target; NaN if none did. */
    public record ToTarget(Cell cell, int reached, double steps, double examples, double seconds) {}

    /** As in critical-batch.csv, with NaN for what is not known. */
    public record CriticalBatchSize(
            List<Cell> cells, double size, double low, double high, double minSteps, double minExamples, String note) {}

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

    /** The result in a sentence or a few and, if it is inconclusive, the command that settles it. */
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

    /** For each column of three batch sizes or more. */
    public List<Trend> trends() {
        return analysis().comparisons().trends().stream()
                .map(trend -> new Trend(cells(trend.column().cells().values()), estimate(trend.slope()), trend.pHolm()))
                .toList();
    }

    public List<Baseline> baselines() {
        return analysis().baselines().stream()
                .map(scores -> new Baseline(
                        scores.name(),
                        cells(scores.cells()),
                        estimate(scores.score(repeat -> repeat.dev())),
                        estimate(scores.score(repeat -> repeat.test()))))
                .toList();
    }

    /** One for each group of cells that share their dev data, once a repeat has ended in all of them. */
    public List<Recommendation> recommendations() {
        return analysis().recommendations().entrySet().stream()
                .map(each -> {
                    var advice = each.getValue();
                    return new Recommendation(
                            cell(analysis().cells().get(stored.plan().cells().indexOf(advice.cell()))),
                            advice.settings().get(KnownSettings.BATCH_SIZE).text(),
                            advice.rate(),
                            folder.path().resolve(each.getKey()),
                            advice.testIsIndependent());
                })
                .toList();
    }

    /** For each cell with {@code stop_at_dev} or {@code stop_at_train_loss}. */
    public List<ToTarget> toTarget() {
        return analysis().cells().stream()
                .filter(CellSummary::hasTarget)
                .map(cell -> new ToTarget(
                        cell(cell),
                        cell.reached(),
                        cell.toTarget(cost -> cost.steps()),
                        cell.toTarget(cost -> cost.examples()),
                        cell.toTarget(cost -> cost.seconds())))
                .toList();
    }

    public List<CriticalBatchSize> criticalBatchSizes() {
        return analysis().criticalBatches().stream()
                .map(column -> {
                    var fit = column.getValue();
                    return new CriticalBatchSize(
                            cells(column.getKey().cells().values()),
                            fit.size(),
                            fit.low(),
                            fit.high(),
                            fit.minSteps(),
                            fit.minExamples(),
                            fit.note());
                })
                .toList();
    }

    private Analysis analysis() {
        return report.get().analysis();
    }

    private List<Cell> cells(Collection<CellSummary> some) {
        return some.stream().map(this::cell).toList();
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
