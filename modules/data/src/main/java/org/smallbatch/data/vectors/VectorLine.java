package org.smallbatch.data.vectors;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;

/**
 * The current line of a text file of vectors, as fields between spaces or tabs. It works on bytes because most lines
 * are skipped, and making a string of every number would take most of a run's start-up.
 */
final class VectorLine {
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final String name;
    private final InputStream in;
    private byte[] bytes = new byte[1 << 17];
    private int filled;
    private int lineStart;
    private int nextLine;
    private long number;
    private int[] starts = new int[1 << 10];
    private int fields;

    VectorLine(String name, InputStream in) {
        this.name = name;
        this.in = in;
    }

    /** Moves to the next line that is not blank. */
    boolean advance() throws IOException {
        do {
            if (!readLine()) {
                return false;
            }
        } while (fields == 0);
        return true;
    }

    private boolean readLine() throws IOException {
        lineStart = nextLine;
        int end = lineEnd(lineStart);
        while (end == filled) {
            int scanned = end - lineStart;
            if (!refill()) {
                if (scanned == 0) {
                    return false;
                }
                bytes[filled++] = '\n';
            }
            end = lineEnd(scanned);
        }
        nextLine = end + 1;
        number++;
        findFields(end);
        return true;
    }

    private int lineEnd(int from) {
        int at = from;
        while (at < filled && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    /** Moves the unfinished line to the front, and reads on after it. */
    private boolean refill() throws IOException {
        filled -= lineStart;
        System.arraycopy(bytes, lineStart, bytes, 0, filled);
        lineStart = 0;
        if (filled > Limits.LINE) {
            number++;
            throw fault("longer than the limit of " + Phrases.count(Limits.LINE, "byte"));
        }
        if (filled == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * filled);
        }
        int read = in.read(bytes, filled, bytes.length - filled);
        filled += Math.max(read, 0);
        return read > 0;
    }

    /** Without a branch on the data, which would be mispredicted at every field. */
    private void findFields(int end) {
        if (starts.length <= end - lineStart) {
            starts = new int[2 * (end - lineStart)];
        }
        int found = 0;
        int afterGap = 1;
        for (int at = lineStart; at < end; at++) {
            int gap = gap(bytes[at]);
            starts[found] = at;
            found += afterGap & ~gap;
            afterGap = gap;
        }
        fields = found;
    }

    /** 1 for a space or a control character, otherwise 0. */
    private static int gap(byte value) {
        return ((value & 0xFF) - '!') >>> 31;
    }

    int fields() {
        return fields;
    }

    boolean startsWithGap() {
        return starts[0] > lineStart;
    }

    /** Fields {@code first} to {@code last} and what is between them. Published files hold a few broken words. */
    String text(int first, int last) {
        int end = starts[last];
        while (gap(bytes[end]) == 0) {
            end++;
        }
        return new String(bytes, starts[first], end - starts[first], StandardCharsets.UTF_8);
    }

    /** The field's value, or NaN if it is not a finite number. */
    float value(int field) {
        int at = starts[field];
        boolean negative = bytes[at] == '-';
        long digits = 0;
        int count = 0;
        int beforePoint = -1;
        for (at += negative ? 1 : 0; gap(bytes[at]) == 0; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9' && count < POWERS_OF_TEN.length - 1) {
                digits = 10 * digits + (bytes[at] - '0');
                count++;
            } else if (bytes[at] == '.' && beforePoint < 0) {
                beforePoint = count;
            } else {
                return unusualValue(text(field, field));
            }
        }
        // Both operands are exact doubles, so the quotient is the nearest double to the decimal.
        double value = digits / POWERS_OF_TEN[beforePoint < 0 ? 0 : count - beforePoint];
        return count == 0 ? Float.NaN : (float) (negative ? -value : value);
    }

    private static float unusualValue(String text) {
        try {
            float value = (float) Double.parseDouble(text);
            // Java alone takes "3d" and "5f" for numbers.
            return Float.isFinite(value) && !Character.isLetter(text.charAt(text.length() - 1)) ? value : Float.NaN;
        } catch (NumberFormatException notANumber) {
            return Float.NaN;
        }
    }

    /** How many fields after the first are numbers that run to the end of the line. */
    int trailingNumbers() {
        int count = 0;
        while (count < fields - 1 && !Float.isNaN(value(fields - 1 - count))) {
            count++;
        }
        return count;
    }

    InputException fault(String cause) {
        return new InputException(name + ", line " + number + ": " + cause);
    }
}
