package org.smallbatch.data.text;

import org.smallbatch.base.InputException;

/**
 * What a message calls a file and the places in it.
 *
 * @param unit line, or row where the file has no lines to count
 */
public record Origin(String name, String unit) {
    public static Origin lines(String name) {
        return new Origin(name, "line");
    }

    public static Origin rows(String name) {
        return new Origin(name, "row");
    }

    public String at(long number) {
        return name + ", " + unit + " " + number;
    }

    public InputException fault(long number, String cause) {
        return new InputException(at(number) + ": " + cause);
    }
}
