package org.smallbatch.base;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** The user's input is wrong. The message is whole: commands print it with no stack trace and exit with 2. */
public class InputException extends IllegalArgumentException {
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

    public static InputException unreadable(String name, IOException fault) {
        String cause;
        if (fault instanceof NoSuchFileException) {
            cause = "no such file";
        } else if (fault instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (fault instanceof EOFException || fault instanceof ZipException) {
            cause = "the compressed data is damaged or cut short";
        } else {
            cause = "cannot be read: " + fault.getMessage();
        }
        return new InputException(name + ": " + cause, fault);
    }
}
