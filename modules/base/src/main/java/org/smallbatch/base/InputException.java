package org.smallbatch.base;

import java.nio.file.Path;

/** The user's input is wrong. The message is whole: commands print it with no stack trace and exit with 2. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A fault on a line of a file, counted from 1. */
    public static InputException at(Path file, long line, String cause) {
        return new InputException(file + ", line " + line + ": " + cause);
    }
}
