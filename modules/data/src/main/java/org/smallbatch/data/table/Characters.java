package org.smallbatch.data.table;

import java.io.Reader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pieces of text as the characters that a library's parser reads. */
final class Characters extends Reader {
    private final Supplier<@Nullable String> pieces;
    private String current = "";
    private int position;

    /** Null ends the pieces. */
    Characters(Supplier<@Nullable String> pieces) {
        this.pieces = pieces;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        if (position == current.length()) {
            String piece = pieces.get();
            if (piece == null) {
                return -1;
            }
            // A parser would count a stray carriage return as a line.
            current = piece.replace('\r', ' ');
            position = 0;
        }
        int count = Math.min(length, current.length() - position);
        current.getChars(position, position + count, into, offset);
        position += count;
        return count;
    }

    /** Whoever opened the text closes it. */
    @Override
    public void close() {}
}
