package org.smallbatch.report.table;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.Summary;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.CellSummary;
import org.smallbatch.report.analysis.Column;
import org.smallbatch.report.analysis.Comparison;
import org.smallbatch.report.analysis.Comparisons;
import org.smallbatch.report.analysis.Grid;
import org.smallbatch.report.analysis.Published;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.settings.Setting;

/** What a report's tables hold. */
public final class Tables {
    /** How much a medium has room for. */
    public enum Room {
        TERMINAL(4, 40, 12),
        PAPER(4, 100, 60),
        SCREEN(8, 100, 60);

        private final int across;
        private final int rows;
        private final int columns;

        Room(int across, int rows, int columns) {
            this.across = across;
            this.rows = rows;
            this.columns = columns;
        }
    }

    /** A column of a printed table: some entry for each cell of a column of the grid. */
    private record Field(String heading, Column column, Function<CellSummary, Entry> entry) {}

    private static final int MOST_WINNERS = 4;

    private final Analysis analysis;
    private final Grid grid;
    private final Room room;
    private final List<String> rows;
    private final List<Column> columns;

    public Tables(Analysis analysis, Room room) {
        this.analysis = analysis;
        this.grid = analysis.grid();
        this.room = room;
        this.rows = grid.rows().stream().limit(room.rows).toList();
        this.columns = grid.columns().stream().limit(room.columns).toList();
    }

    public List<TextTable> all() {
        return named().values().stream().flatMap(List::stream).toList();
    }

    /** In the order of reading, by what their files are called. */
    Map<String, List<TextTable>> named() {
        return ImmutableMap.of(
                "scores",
                columns.size() == 1 ? details() : overview(),
                "details",
                columns.size() == 1 ? List.of() : details(),
                "baselines",
                baselines(),
                "without-overlap",
                withoutOverlap(),
                "tuned",
                tuning(),
                "rates",
                room == Room.TERMINAL && columns.size() > 1 ? List.of() : rates(),
                "target",
                targets(),
                "gaps",
                gaps(),
                "splits",
                data());
    }

    public List<TextTable> baselines() {
        return answers().baselines();
    }

    public List<TextTable> rates() {
        return answers().rates();
    }

    public List<TextTable> targets() {
        return Stream.concat(answers().targets().stream(), answers().criticalBatches().stream())
                .toList();
    }

    private AnswerTables answers() {
        return new AnswerTables(analysis, columns, room.rows);
    }

    /** Says so if the grid is too large to show whole. */
    public Optional<String> omission() {
        if (rows.size() == grid.rows().size()
                && columns.size() == grid.columns().size()) {
            return Optional.empty();
        }
        return Optional.of("The tables show %s of %s and %s of %s; summary.csv and comparisons.csv have them all."
                .formatted(
                        rows.size(),
                        Phrases.count(grid.rows().size(), "row"),
                        columns.size(),
                        Phrases.count(grid.columns().size(), "column")));
    }

    /** The test scores, with the other axes across. None if there is one column, whose details say it all. */
    public List<TextTable> overview() {
        if (columns.size() == 1) {
            return List.of();
        }
        int across = citations(columns).isEmpty() ? room.across : room.across / 2;
        return Lists.partition(columns, across).stream().map(this::overview).toList();
    }

    private TextTable overview(List<Column> shown) {
        List<Field> fields = new ArrayList<>();
        for (Column column : shown) {
            double best = column.bestMean(ScoreKind.TEST);
            fields.add(new Field(
                    heading(column, shown),
                    column,
                    cell -> test(cell, column, best)
                            .withWarning(
                                    shortfall(cell).isEmpty()
                                            ? ""
                                            : "n = " + cell.finished().size() + ", " + shortfall(cell))));
            publishedField("published", column, ScoreKind.TEST).ifPresent(fields::add);
        }
        String note = Stream.concat(Stream.of(meanNote(shown)), analysis.notCompared().stream())
                .collect(Collectors.joining(" "));
        return table("Test " + Grid.metricName(shown), fields, note);
    }

    /** For each column, all four scores with their ranges. */
    public List<TextTable> details() {
        return columns.stream().map(this::details).toList();
    }

    private TextTable details(Column column) {
        double best = column.bestMean(ScoreKind.TEST);
        List<Field> fields = new ArrayList<>();
        for (ScoreKind split : ScoreKind.values()) {
            fields.add(new Field(split.label(), column, cell -> {
                Summary score = cell.score(split);
                Entry mean = split == ScoreKind.TEST ? test(cell, column, best) : Entry.of(Wording.mean(score));
                return room == Room.TERMINAL ? mean : mean.withDetail(range(score));
            }));
            publishedField("published " + split.label(), column, split).ifPresent(fields::add);
        }
        if (room == Room.TERMINAL && analysis.plan().repeats() > 1) {
            fields.add(new Field("test min–max", column, cell -> Entry.of(range(cell.score(ScoreKind.TEST)))));
        }
        fields.add(new Field(
                "n",
                column,
                cell -> Entry.of(Phrases.number(cell.finished().size())).withWarning(shortfall(cell))));
        String title = Wording.capitalised(Grid.metricName(List.of(column)))
                + (column.label().isEmpty() ? "" : ": " + column.label());
        String ranges = room == Room.TERMINAL || analysis.plan().repeats() == 1
                ? ""
                : " Small figures are the minimum and maximum.";
        return table(title, fields, meanNote(List.of(column)) + ranges);
    }

    /** For each column whose test sentences also occur in train, the score on the others. */
    public List<TextTable> withoutOverlap() {
        List<Column> overlapping = columns.stream()
                .filter(column ->
                        cells(List.of(column)).anyMatch(cell -> cell.overlap().isPresent()))
                .toList();
        return Lists.partition(overlapping, room.across).stream()
                .map(this::withoutOverlap)
                .toList();
    }

    private TextTable withoutOverlap(List<Column> shown) {
        List<Field> fields = shown.stream()
                .map(column -> new Field(
                        column.label().isEmpty() ? "test" : heading(column, shown), column, Tables::withoutOverlap))
                .toList();
        return table(
                "Test " + Grid.metricName(shown) + " without the sentences that occur in train",
                fields,
                "The selected weights, on the rest of test. The other tables are of the whole of it.");
    }

    private static Entry withoutOverlap(CellSummary cell) {
        return cell.overlap()
                .map(overlap -> Entry.of(Wording.mean(overlap.without()))
                        .withDetail(overlap.share() + " left out")
                        .withWarning(counted(overlap.unscored(), "not measured")))
                .orElseGet(
                        () -> Entry.of(Wording.mean(cell.score(ScoreKind.TEST))).withDetail("none left out"));
    }

    /** Which values won, for each column that tunes a setting. */
    public List<TextTable> tuning() {
        List<Field> fields = new ArrayList<>();
        for (Column column : columns) {
            cells(List.of(column))
                    .flatMap(cell -> cell.cell().tunings().stream())
                    .<Setting<?>>map(Tuning::setting)
                    .distinct()
                    .forEach(setting -> fields.add(new Field(
                            Grid.joined("best " + Wording.setting(setting.name()), column.label()),
                            column,
                            cell -> winners(cell, setting))));
        }
        String note = "Each repeat chose on its own dev set; × counts the repeats that a value won.";
        return Lists.partition(fields, room.across).stream()
                .map(some -> table("Tuned values", some, note))
                .toList();
    }

    /** Each row against the top one of its column. Where there is room, also for final weights that scored otherwise. */
    public List<TextTable> gaps() {
        boolean showsLast = room != Room.TERMINAL
                && cells(columns)
                        .flatMap(cell -> cell.finished().stream())
                        .anyMatch(repeat ->
                                repeat.outcome().test() != repeat.outcome().testLast());
        return Stream.concat(
                        gaps(analysis.comparisons(), ScoreKind.TEST),
                        showsLast ? gaps(analysis.lastComparisons(), ScoreKind.TEST_LAST) : Stream.empty())
                .toList();
    }

    private Stream<TextTable> gaps(Comparisons comparisons, ScoreKind score) {
        List<Column> compared =
                columns.stream().filter(column -> column.cells().size() > 1).toList();
        return Lists.partition(compared, room.across).stream().map(shown -> gaps(comparisons, score, shown));
    }

    private TextTable gaps(Comparisons comparisons, ScoreKind score, List<Column> shown) {
        List<Field> fields = shown.stream()
                .map(column -> new Field(
                        column.label().isEmpty() ? "difference" : heading(column, shown),
                        column,
                        cell -> comparisons.of(cell).map(Tables::gap).orElse(Entry.of("reference"))))
                .toList();
        long family = comparisons.all().stream()
                .filter(comparison -> !Double.isNaN(comparison.p()))
                .count();
        String note = family == 0
                ? "A test needs two pairs or more."
                : "Mean difference ± 95% interval, paired by repeat; p is Holm-corrected over "
                        + Phrases.count(family, "comparison")
                        + (comparisons.trends().isEmpty()
                                ? "."
                                : " and the trend, which is the change each time the batch size doubles.")
                        + bold("p < " + Summary.ALPHA);
        TextTable pairs = table(
                "Gap to " + grid.referenceName(shown) + " in " + score.label() + " " + Grid.metricName(shown),
                fields,
                note);
        List<Entry> trends = shown.stream()
                .map(column -> comparisons
                        .trend(column)
                        .filter(trend -> trend.slope().n() > 0)
                        .map(trend -> signed(trend.slope(), trend.pHolm()))
                        .orElse(Entry.BLANK))
                .toList();
        return trends.stream().allMatch(Entry.BLANK::equals)
                ? pairs
                : pairs.withRow(Stream.concat(Stream.of(Entry.of("trend")), trends.stream())
                        .toList());
    }

    private static Entry signed(Summary change, double p) {
        return Entry.of((change.mean() > 0 ? "+" : "") + Wording.mean(change))
                .boldIf(p < Summary.ALPHA)
                .withDetail(Double.isNaN(p) ? "" : Wording.p(p));
    }

    /** The sizes of the splits. None for a folder that has no record of them. */
    public List<TextTable> data() {
        return SplitsTable.of(analysis, room.rows).stream().toList();
    }

    private TextTable table(String title, List<Field> fields, String note) {
        Set<String> present = new HashSet<>();
        fields.forEach(field -> present.addAll(field.column().cells().keySet()));
        List<List<Entry>> body = new ArrayList<>();
        for (String row : rows) {
            if (present.contains(row)) {
                List<Entry> entries = new ArrayList<>(List.of(Entry.of(row)));
                for (Field field : fields) {
                    CellSummary cell = field.column().cells().get(row);
                    entries.add(cell == null ? Entry.BLANK : field.entry().apply(cell));
                }
                body.add(entries);
            }
        }
        List<String> header = Stream.concat(
                        Stream.of(grid.sideLabel()), fields.stream().map(Field::heading))
                .toList();
        return new TextTable(title, header, body, note);
    }

    /** Names the column's metric too, unless the table's title can. */
    private static String heading(Column column, List<Column> shown) {
        boolean oneMetric = shown.stream()
                .allMatch(other -> other.basis().metric() == column.basis().metric());
        return oneMetric ? column.label() : column.label() + ": " + Grid.metricName(List.of(column));
    }

    private Entry test(CellSummary cell, Column column, double bestOfColumn) {
        Summary test = cell.score(ScoreKind.TEST);
        return Entry.of(Wording.mean(test)).boldIf(column.cells().size() > 1 && test.mean() == bestOfColumn);
    }

    private static String range(Summary score) {
        return score.n() < 2 ? "" : Wording.range(score.min(), score.max());
    }

    private static String shortfall(CellSummary cell) {
        return Grid.joined(
                counted(cell.diverged(), "diverged"),
                Grid.joined(counted(cell.failed(), "failed"), counted(cell.missing(), "missing")));
    }

    private static String counted(int count, String what) {
        return count == 0 ? "" : Phrases.number(count) + " " + what;
    }

    private static Entry winners(CellSummary cell, Setting<?> setting) {
        return cell.winners().stream()
                .filter(winners -> winners.tuning().setting().equals(setting))
                .findFirst()
                .map(winners ->
                        Entry.of(winners.text(MOST_WINNERS)).withWarning(counted(winners.atEdge(), "at the edge")))
                .orElse(Entry.BLANK);
    }

    private static Entry gap(Comparison comparison) {
        Summary difference = comparison.difference();
        String leftOut = Grid.joined(
                counted(comparison.divergedPairs(), "diverged"), counted(comparison.missingPairs(), "missing"));
        return signed(difference, comparison.pHolm())
                .withWarning(leftOut.isEmpty() ? "" : "n = " + difference.n() + ", " + leftOut);
    }

    private Optional<Field> publishedField(String heading, Column column, ScoreKind split) {
        Function<CellSummary, Optional<Published.Value>> valueOf =
                cell -> Optional.ofNullable(analysis.published().of(cell).get(split));
        if (column.cells().values().stream().map(valueOf).allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        return Optional.of(new Field(
                heading,
                column,
                valueOf.andThen(value -> value.map(this::published).orElse(Entry.BLANK))));
    }

    private Entry published(Published.Value value) {
        Entry mean = Entry.of(Wording.score(value.mean()));
        return room == Room.TERMINAL || Double.isNaN(value.low())
                ? mean
                : mean.withDetail(Wording.range(value.low(), value.high()));
    }

    private String meanNote(List<Column> shown) {
        int repeats = analysis.plan().repeats();
        boolean folded = cells(shown).anyMatch(cell -> cell.folds().isPresent());
        String note = repeats == 1
                ? "One repeat, so no interval."
                : "Mean ± 95% t interval over " + Phrases.count(repeats, "repeat")
                        + (folded ? ", with Nadeau and Bengio's correction for folds." : ".");
        note += shown.stream().anyMatch(column -> column.cells().size() > 1)
                ? bold("the best test mean of a column")
                : "";
        String citations = citations(shown);
        return citations.isEmpty() ? note : note + " Published: " + citations + (citations.endsWith(".") ? "" : ".");
    }

    private String bold(String meaning) {
        return room == Room.TERMINAL ? "" : " Bold marks " + meaning + ".";
    }

    private String citations(List<Column> shown) {
        return cells(shown)
                .flatMap(cell -> analysis.published().of(cell).values().stream())
                .map(Published.Value::citation)
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private static Stream<CellSummary> cells(List<Column> shown) {
        return shown.stream().flatMap(column -> column.cells().values().stream());
    }
}
