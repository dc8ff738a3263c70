package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.read.Table.Row;

/**
 * Rows parted by tabs. Most such files have no quoting, and their quotes are text, but spreadsheets and pandas quote as
 * in CSV. So quotes carry a cell over a tab or a line break only where the lines are not whole rows without them.
 */
final class TabParser implements RowParser {
    private static final int MOST_LINES_IN_A_ROW = 1000;

    private final Lookahead lines;
    private final int width;

    TabParser(Lookahead lines, int width) {
        this.lines = lines;
        this.width = width;
    }

    @Override
    public @Nullable Row next() {
        String line = lines.take();
        if (line == null) {
            return null;
        }
        long number = lines.taken();
        List<String> cells = Arrays.asList(line.split("\t", -1));
        boolean opensQuote = line.startsWith("\"") || line.contains("\t\"");
        if (!opensQuote) {
            return new Row(number, cells);
        }
        boolean whole = width == 0 || (cells.size() == width && !continuesBelow());
        Optional<List<String>> quoted = whole ? Optional.empty() : quotedCells(line);
        return new Row(
                number,
                quoted.orElseGet(() -> cells.stream().map(TabParser::unquoted).toList()));
    }

    private boolean continuesBelow() {
        for (int distance = 0; distance < MOST_LINES_IN_A_ROW; distance++) {
            String line = lines.peek(distance);
            if (line == null || !line.isBlank()) {
                return line != null
                        && line.chars().filter(character -> character == '\t').count() < width - 1;
            }
        }
        return false;
    }

    /** Reads the row with quoting, and takes its further lines, if that is well-formed and gives a whole row. */
    private Optional<List<String>> quotedCells(String firstLine) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean inQuotes = false;
        int further = 0;
        for (String line = firstLine; line != null && further < MOST_LINES_IN_A_ROW; line = lines.peek(further++)) {
            for (int at = 0; at < line.length(); at++) {
                char character = line.charAt(at);
                if (character == '\t' && !inQuotes) {
                    cells.add(cell.toString());
                    cell.setLength(0);
                } else {
                    cell.append(character);
                    inQuotes ^= character == '"' && cell.charAt(0) == '"';
                }
            }
            if (!inQuotes) {
                cells.add(cell.toString());
                if (cells.size() != width
                        || cells.stream().anyMatch(each -> each.startsWith("\"") && !isQuoted(each))) {
                    break;
                }
                for (int i = 0; i < further; i++) {
                    lines.take();
                }
                return Optional.of(cells.stream().map(TabParser::unquoted).toList());
            }
            // What comes after the first line and holds tabs inside the quotes is rows of its own.
            if (further > 0
                    && line.chars().filter(character -> character == '\t').count() >= width - 1) {
                break;
            }
            cell.append('\n');
        }
        return Optional.empty();
    }

    private static boolean isQuoted(String cell) {
        return cell.length() >= 2
                && cell.startsWith("\"")
                && cell.endsWith("\"")
                && !cell.substring(1, cell.length() - 1).replace("\"\"", "").contains("\"");
    }

    private static String unquoted(String cell) {
        return isQuoted(cell) ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"") : cell;
    }
}
