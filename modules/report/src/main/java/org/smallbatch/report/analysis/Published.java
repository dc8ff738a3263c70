package org.smallbatch.report.analysis;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.trainer.settings.Choice;

/** Other people's results, to set beside ours. */
public record Published(List<Value> values) {
    static final Published NONE = new Published(List.of());

    /**
     * One figure.
     *
     * @param settings it belongs to every cell that has these, and the variant if it names one
     * @param low NaN if none is given, as is high
     */
    public record Value(
            List<Choice<?>> settings,
            Optional<String> variant,
            ScoreKind split,
            double mean,
            double low,
            double high,
            String citation) {
        private boolean belongsTo(CellSummary cell) {
            return (variant.isEmpty() || variant.equals(cell.cell().variant()))
                    && settings.stream().allMatch(choice -> holds(choice, cell));
        }

        private static boolean holds(Choice<?> choice, CellSummary cell) {
            Optional<?> ours = cell.settings().find(choice.setting());
            return ours.map(Value::wherever).equals(choice.value().map(Value::wherever))
                    && !cell.tunes(choice.setting());
        }

        /** The file of values is copied into the run folder, so of a path in it only the last name still holds. */
        private static Object wherever(Object value) {
            return value instanceof Path file ? String.valueOf(file.getFileName()) : value;
        }
    }

    /** For each split, the value that belongs to the cell and names the most settings; the first of equals. */
    public Map<ScoreKind, Value> of(CellSummary cell) {
        Map<ScoreKind, Value> found = new EnumMap<>(ScoreKind.class);
        for (Value value : values) {
            if (value.belongsTo(cell)) {
                found.merge(
                        value.split(),
                        value,
                        (held, next) -> next.settings().size() > held.settings().size() ? next : held);
            }
        }
        return found;
    }
}
