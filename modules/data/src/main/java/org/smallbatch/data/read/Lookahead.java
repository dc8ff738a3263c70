package org.smallbatch.data.read;

import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.text.TextLines;

/** Lines that can be looked at before they are taken, and read as characters by a library's parser. */
final class Lookahead extends Reader {
    private final TextLines source;
    private final List<String> ahead = new ArrayList<>();
    private int first;
    private long taken;
    private String current = "";
    private int position;
    private long recordLine = 1;
    private long recordCharacters;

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

    /** Restarts the count that stops an open quote from taking the rest of a large file into memory. */
    void startRecord(long line) {
        recordLine = line;
        recordCharacters = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        if (position == current.length()) {
            String line = take();
            if (line == null) {
                return -1;
            }
            if (recordCharacters > Limits.LINE) {
                throw fault(
                        recordLine,
                        "the row is longer than the limit of " + Phrases.count(Limits.LINE, "character")
                                + "; is a quote left open?");
            }
            recordCharacters += line.length() + 1;
            // A parser would count a stray carriage return as a line.
            current = line.replace('\r', ' ') + "\n";
            position = 0;
        }
        int count = Math.min(length, current.length() - position);
        current.getChars(position, position + count, into, offset);
        position += count;
        return count;
    }

    InputException fault(long line, String cause) {
        return source.fault(line, cause);
    }

    /** Whoever opened the lines closes them. */
    @Override
    public void close() {}
}
