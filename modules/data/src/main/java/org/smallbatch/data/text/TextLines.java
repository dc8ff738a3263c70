package org.smallbatch.data.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;

/**
 * The lines of a text, plain or packed. A line ends at LF or CRLF, or at CR in a file that uses nothing else, and never
 * at a Unicode line separator. A byte-order mark overrides the encoding.
 */
public final class TextLines implements AutoCloseable {
    /** Stands in for bad bytes, so that their line is known. No valid text holds half a surrogate pair. */
    private static final char BAD_BYTES = '\uDC00';

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final Reader reader;
    private final String name;
    private final Charset encoding;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int filled;
    private long number;
    private boolean sawLineFeed;
    private boolean returnEndsLines;
    private boolean afterReturn;
    private boolean goesOn;

    private TextLines(InputStream in, String name, Charset encoding) {
        this.name = name;
        this.encoding = encoding;
        this.reader = new InputStreamReader(
                in,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(BAD_BYTES)));
    }

    public static TextLines open(Path file, Charset encoding) {
        return of(InputFiles.open(file), file.toString(), encoding);
    }

    /** Takes over the stream. Messages call it by {@code name}. */
    public static TextLines of(InputStream in, String name, Charset encoding) {
        try {
            BufferedInputStream bytes = InputFiles.unpacked(in);
            if (InputFiles.isZip(bytes)) {
                throw new IOException("it is a zip archive or a workbook, not text; unpack it, or save it as CSV");
            }
            return new TextLines(bytes, name, marked(bytes, encoding));
        } catch (IOException fault) {
            try {
                in.close();
            } catch (IOException alsoFailed) {
                fault.addSuppressed(alsoFailed);
            }
            throw InputException.unreadable(name, fault);
        }
    }

    private static Charset marked(BufferedInputStream bytes, Charset otherwise) throws IOException {
        if (InputFiles.startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            return StandardCharsets.UTF_8;
        }
        boolean wide = InputFiles.startsWith(bytes, 0xFF, 0xFE) || InputFiles.startsWith(bytes, 0xFE, 0xFF);
        return wide && !otherwise.name().startsWith("UTF-32") ? StandardCharsets.UTF_16 : otherwise;
    }

    /** The next line without its end, or null after the last. */
    public @Nullable String next() {
        String whole = nextPiece();
        if (whole != null && (goesOn || whole.length() > Limits.LINE)) {
            throw fault("longer than the limit of " + Phrases.count(Limits.LINE, "character"));
        }
        return whole;
    }

    /** As {@link #next()}, but a line past the limit comes in pieces, which end at a space where there is one. */
    public @Nullable String nextPiece() {
        while (position < filled || fill()) {
            if (afterReturn && buffer[position] == '\n') {
                position++;
            }
            afterReturn = false;
            int start = position;
            while (position < filled && buffer[position] != '\n' && !(returnEndsLines && buffer[position] == '\r')) {
                position++;
            }
            line.append(buffer, start, position - start);
            if (position < filled) {
                afterReturn = buffer[position++] == '\r';
                return take(line.length(), false);
            }
            if (line.length() > Limits.LINE) {
                int space = line.lastIndexOf(" ");
                return take(space > Limits.LINE / 2 ? space : line.offsetByCodePoints(line.length(), -1), true);
            }
        }
        return line.isEmpty() ? null : take(line.length(), false);
    }

    /** Whether the last piece was not the end of its line. */
    public boolean goesOn() {
        return goesOn;
    }

    private boolean fill() {
        try {
            filled = Math.max(0, reader.read(buffer));
        } catch (IOException fault) {
            throw InputException.unreadable(name, fault);
        }
        position = 0;
        if (!sawLineFeed && !returnEndsLines) {
            String chunk = new String(buffer, 0, filled);
            sawLineFeed = chunk.indexOf('\n') >= 0;
            returnEndsLines = !sawLineFeed && chunk.indexOf('\r') >= 0;
        }
        return filled > 0;
    }

    private String take(int length, boolean cut) {
        number += goesOn ? 0 : 1;
        goesOn = cut;
        int end = length;
        while (end > 0 && line.charAt(end - 1) == '\r') {
            end--;
        }
        // Not only on the first line: files joined with cat keep their marks.
        String text = line.substring(end > 0 && line.charAt(0) == BYTE_ORDER_MARK ? 1 : 0, end);
        line.delete(0, length);
        if (number == 1 && text.chars().filter(character -> character == 0).count() > text.length() / 4) {
            throw fault("holds zero bytes, so it is not " + encoding.name()
                    + " text; if it is UTF-16, set `encoding` to UTF-16LE or UTF-16BE");
        }
        for (int at = text.indexOf(BAD_BYTES); at >= 0; at = text.indexOf(BAD_BYTES, at + 1)) {
            if (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1))) {
                String example = encoding.equals(StandardCharsets.UTF_8) ? "windows-1252" : "UTF-8";
                throw fault("holds bytes that are not valid " + encoding.name()
                        + "; set `encoding` to the one that the file was saved in, such as " + example);
            }
        }
        return text;
    }

    /** The number of the line last returned, counted from 1. */
    public long number() {
        return number;
    }

    public String name() {
        return name;
    }

    public Origin origin() {
        return Origin.lines(name);
    }

    /** A fault on the line last returned. */
    public InputException fault(String cause) {
        return fault(number, cause);
    }

    public InputException fault(long lineNumber, String cause) {
        return origin().fault(lineNumber, cause);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** A small UTF-8 file, with each line ended by a line feed. */
    public static String whole(Path file, int mostCharacters, String kind) {
        StringBuilder text = new StringBuilder();
        try (TextLines lines = open(file, StandardCharsets.UTF_8)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (text.append(line).append('\n').length() > mostCharacters) {
                    throw InputException.at(
                            file,
                            lines.number(),
                            kind + " holds at most " + Phrases.count(mostCharacters, "character")
                                    + ", and this one has "
                                    + Phrases.count(file.toFile().length(), "byte"));
                }
            }
        }
        return text.toString();
    }
}
