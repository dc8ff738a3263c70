package org.smallbatch.data.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.text.TextLines;

/** Lines that can be looked at before they are taken. */
final class Lookahead {
    private final TextLines source;
    private final List<String> ahead = new ArrayList<>();
    private int first;
    private long taken;

    Lookahead(TextLines source) {
        this.source = source;
    }

    /** The line so many after the next one, or null past the end. */
    @Nullable
    String peek(int distance) {
        while (ahead.size() <= first + distance) {
            String line = source.next();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.get(first + distance);
    }

    @Nullable
    String take() {
        String line = peek(0);
        if (line != null) {
            taken++;
            first++;
            if (2 * first > ahead.size()) {
                ahead.subList(0, first).clear();
                first = 0;
            }
        }
        return line;
    }

    /** How many lines were taken, which is the number of the last. */
    long taken() {
        return taken;
    }
}
