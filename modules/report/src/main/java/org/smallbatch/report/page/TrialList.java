package org.smallbatch.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.smallbatch.base.Phrases;
import org.smallbatch.report.analysis.ScoreKind;
import org.smallbatch.report.analysis.TrialRow;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;

/**
 * The page's list of ended trials.
 *
 * @param total the rows of results.csv, which may be more than those here
 */
public record TrialList(List<String> header, List<List<String>> rows, int total) {
    /** The rest are in the page but hidden, since laying rows out is what takes a browser its time. */
    public static final int SHOWN_AT_FIRST = 25;

    private static final int MOST_ROWS = 10_000;

    private record Field(String heading, Function<TrialRow, String> text) {}

    static TrialList of(RunResults results) {
        List<TrialRow> trials = TrialRow.allIn(results);
        List<Field> fields = whatWasRun(results.plan());
        fields.add(new Field("status", row -> row.trial().outcome().status()));
        for (ScoreKind split : ScoreKind.values()) {
            fields.add(new Field(
                    split.label(),
                    row -> row.done().map(split::of).map(Wording::score).orElse("")));
        }
        fields.add(new Field(
                "best step",
                row -> row.done()
                        .map(done -> Phrases.number(done.selected().step()))
                        .orElse("")));
        fields.add(new Field(
                "steps",
                row -> row.effort()
                        .map(effort -> Phrases.number(effort.steps()))
                        .orElse("")));
        fields.add(new Field(
                "seconds",
                row -> row.effort()
                        .map(effort -> String.format(Locale.ROOT, "%.2f", effort.trainSeconds()))
                        .orElse("")));
        fields.add(new Field("trial", row -> row.trial().id().toString()));
        if (trials.stream().anyMatch(row -> !row.cause().isEmpty())) {
            fields.add(new Field("cause", TrialRow::cause));
        }
        return new TrialList(
                fields.stream().map(Field::heading).toList(),
                trials.stream()
                        .limit(MOST_ROWS)
                        .map(row -> fields.stream()
                                .map(field -> field.text().apply(row))
                                .toList())
                        .toList(),
                trials.size());
    }

    private static List<Field> whatWasRun(Plan plan) {
        List<Setting<?>> tuned = plan.cells().stream()
                .flatMap(cell -> cell.tunings().stream())
                .<Setting<?>>map(Tuning::setting)
                .distinct()
                .toList();
        List<Field> fields = new ArrayList<>();
        for (Axis axis : plan.axes()) {
            if (axis.name().equals(Axis.VARIANT)) {
                fields.add(new Field(Axis.VARIANT, row -> row.cell().variant().orElse("")));
            } else if (!tuned.contains(KnownSettings.named(axis.name()))) {
                fields.add(field(KnownSettings.named(axis.name())));
            }
        }
        tuned.forEach(setting -> fields.add(field(setting)));
        fields.add(new Field("repeat", row -> String.valueOf(row.trial().repeat())));
        if (!tuned.isEmpty()) {
            fields.add(new Field(
                    "chosen", row -> row.chosen().map(won -> won ? "yes" : "no").orElse("")));
        }
        return fields;
    }

    private static Field field(Setting<?> setting) {
        return new Field(
                Wording.setting(setting.name()),
                row -> row.candidate().settings().text(setting).orElse(Axis.UNUSED));
    }
}
