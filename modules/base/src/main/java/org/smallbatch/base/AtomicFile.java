package org.smallbatch.base;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all, so that neither a crash nor a full disk leaves half of one. */
public final class AtomicFile {
    public static final String PARTIAL_SUFFIX = ".partial";

    /** Writes a file's bytes, and leaves the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Makes missing folders. Throws {@link UncheckedIOException} with a message fit for the user. */
    public static void write(Path file, Content content) {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        write(file, partial(file, unique), content);
    }

    /** Takes disk space now for {@link #writeReserved} to write over. Only for a file that has one writer. */
    public static void reserve(Path file, int bytes) {
        try {
            Files.write(reserved(file), new byte[bytes]);
        } catch (IOException e) {
            throw fault("make room for", file, e);
        }
    }

    /** Into the space that was reserved, if any, so that it succeeds on a disk that has filled since. */
    public static void writeReserved(Path file, Content content) {
        write(file, reserved(file), content);
    }

    private static Path reserved(Path file) {
        return partial(file, "reserved");
    }

    private static Path partial(Path file, String mark) {
        return file.resolveSibling("." + file.getFileName() + "." + mark + PARTIAL_SUFFIX);
    }

    private static void write(Path file, Path partial, Content content) {
        try {
            createFolder(file.toAbsolutePath().resolveSibling(""));
            try {
                try (FileChannel channel = FileChannel.open(partial, CREATE, WRITE)) {
                    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
                    content.writeTo(out);
                    out.flush();
                    channel.truncate(channel.position());
                    channel.force(true);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw fault("write", file, e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw fault("delete", file, e);
        }
    }

    public static void createFolder(Path folder) throws IOException {
        // Before JDK 19, createDirectories refuses a symbolic link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** Such as "cannot write FILE: No space left on device". */
    public static UncheckedIOException fault(String verb, Path file, IOException cause) {
        return new UncheckedIOException("cannot " + verb + " " + file + ": " + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is a file, not a folder";
        }
        return String.valueOf(
                cause instanceof FileSystemException system && system.getReason() != null
                        ? system.getReason()
                        : cause.getMessage());
    }
}
