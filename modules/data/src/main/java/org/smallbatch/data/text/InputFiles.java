package org.smallbatch.data.text;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.smallbatch.base.InputException;
import org.tukaani.xz.XZInputStream;

/** Opens the user's files, and says in their terms why one cannot be read. */
public final class InputFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    private InputFiles() {}

    public static void requireFile(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder, not a file");
        }
        if (!Files.exists(file)) {
            throw new InputException(file + ": no such file");
        }
    }

    public static InputStream open(Path file) {
        requireFile(file);
        try {
            // Unlike Files.newInputStream on Java 17, this can also be buffered when the file is a pipe.
            return new FileInputStream(file.toFile());
        } catch (IOException fault) {
            throw InputException.unreadable(file.toString(), fault);
        }
    }

    /** Refuses a pipe where the same bytes are read twice, or again when a run resumes. */
    public static void requireRereadable(Path file) {
        if (Files.exists(file) && !Files.isDirectory(file) && !Files.isRegularFile(file)) {
            throw new InputException(file + " is a pipe or a device; save the data in a file first");
        }
    }

    /** The stream's bytes, unpacked if they are packed by gzip, bzip2 or xz. */
    public static BufferedInputStream unpacked(InputStream in) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(in, BUFFER_BYTES);
        InputStream unpacked;
        if (startsWith(bytes, 0x1F, 0x8B)) {
            unpacked = new GZIPInputStream(bytes, BUFFER_BYTES);
        } else if (startsWith(bytes, 'B', 'Z', 'h')) {
            unpacked = new BZip2CompressorInputStream(bytes, true);
        } else if (startsWith(bytes, 0xFD, '7', 'z', 'X', 'Z')) {
            unpacked = new XZInputStream(bytes);
        } else {
            return bytes;
        }
        return new BufferedInputStream(unpacked, BUFFER_BYTES);
    }

    public static boolean isZip(BufferedInputStream in) throws IOException {
        return startsWith(in, 'P', 'K', 3, 4);
    }

    /** Consumes nothing, and waits for no more bytes than it needs: the stream may be a terminal. */
    public static boolean startsWith(BufferedInputStream in, int... bytes) throws IOException {
        in.mark(bytes.length);
        int matched = 0;
        while (matched < bytes.length && in.read() == bytes[matched]) {
            matched++;
        }
        in.reset();
        return matched == bytes.length;
    }
}
