package org.smallbatch.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.figures.table.Entry;
import org.smallbatch.figures.table.TextTable;
import org.smallbatch.report.analysis.Analysis;
import org.smallbatch.report.analysis.DataSizes;
import org.smallbatch.report.analysis.DataSplit;
import org.smallbatch.report.analysis.Grid;
import org.smallbatch.report.analysis.Wording;
import org.smallbatch.trainer.result.Splits.Size;

/** Each split's size, and its share of unknown tokens. */
final class SplitsTable {
    private SplitsTable() {}

    static Optional<TextTable> of(Analysis analysis, int mostRows) {
        List<DataSizes> all = DataSizes.of(analysis.plan().axes(), analysis.cells());
        List<DataSizes> shown =
                all.stream().limit(mostRows / DataSplit.values().length).toList();
        if (shown.isEmpty()) {
            return Optional.empty();
        }
        List<List<Entry>> rows = new ArrayList<>();
        for (DataSizes data : shown) {
            for (DataSplit split : DataSplit.values()) {
                double tokens = data.mean(split, Size::tokens);
                rows.add(List.of(
                        Entry.of(Grid.joined(data.label(), split.label())),
                        Entry.of(Phrases.number(Math.round(data.mean(split, Size::sentences)))),
                        Entry.of(Phrases.number(Math.round(tokens))),
                        Entry.of(Wording.score(100 * data.mean(split, Size::unknown) / tokens))));
            }
        }
        String note = "An unknown token is one that is not in the model's vocabulary."
                + (shown.stream().anyMatch(DataSizes::differsByRepeat) ? " Figures are means over the repeats." : "")
                + (shown.size() < all.size() ? " More cells have other splits; results.csv has them all." : "");
        return Optional.of(new TextTable("Splits", List.of("split", "sentences", "tokens", "unknown (%)"), rows, note));
    }
}
