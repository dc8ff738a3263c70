package org.smallbatch.base;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A folder that may hold the user's files beside ours. It keeps a list of what was written to it, so that nothing else is
 * replaced or deleted. Names are relative, with slashes.
 */
public final class OutputFolder {
    /** A line for each version of each file, added before that version appears. Several processes may add to it. */
    private static final String LIST = ".smallbatch-files";

    private static final List<String> SUBFOLDERS = List.of("plots", "tables");
    private static final String EDITED = "edited";

    private final Path path;
    private final Consumer<String> notes;
    private Set<String> listed;

    /** @param notes hears where a file that the user had changed was moved to */
    public OutputFolder(Path path, Consumer<String> notes) {
        this.path = path;
        this.notes = notes;
        this.listed = readList();
    }

    /** Whether smallbatch has written to this folder. */
    public static boolean isMarked(Path folder) {
        return Files.exists(folder.resolve(LIST));
    }

    public boolean hasList() {
        return !listed.isEmpty();
    }

    /** The names of the files that are here now, ours or not. */
    public List<String> present(Predicate<String> wanted) {
        List<String> names = new ArrayList<>();
        for (String prefix : Stream.concat(Stream.of(""), SUBFOLDERS.stream().map(name -> name + "/"))
                .toList()) {
            String[] inside = Objects.requireNonNullElse(
                    path.resolve(prefix).toAbsolutePath().toFile().list(), new String[0]);
            Arrays.stream(inside)
                    .map(name -> prefix + name)
                    .filter(wanted)
                    .sorted()
                    .forEach(names::add);
        }
        return names;
    }

    /** Before any work: refuses the folder if a file that would be written is there, and is not ours. */
    public void refuseForeign(Predicate<String> wouldWrite) {
        List<String> there = present(wouldWrite);
        listed = readList();
        for (String name : there) {
            if (!isOurs(name)) {
                throw new InputException(
                        path.resolve(name)
                                + " was not written by smallbatch, and would be replaced; move it, or give --out another folder");
            }
        }
    }

    /** Takes these files for ours. Any of them may have been changed by the user, so all are copied first. */
    public void adopt(List<String> names) {
        Path kept = path.resolve(EDITED).resolve("before-upgrade");
        names.forEach(name -> AtomicFile.write(kept.resolve(name), out -> out.write(bytesOf(name))));
        names.forEach(name -> list(line(name, bytesOf(name))));
        if (!names.isEmpty()) {
            notes.accept("the tables and plots of the earlier release are kept in " + kept);
        }
    }

    public void write(String name, String text) {
        write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public void write(String name, byte[] content) {
        if (Files.exists(path.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
            byte[] before = bytesOf(name);
            if (Arrays.equals(before, content) && listed.contains(line(name, content))) {
                return;
            }
            keepIfEdited(name, before);
        }
        list(line(name, content));
        AtomicFile.write(path.resolve(name), out -> out.write(content));
    }

    /** Leaves a file that is not ours where it is. */
    public void delete(String name) {
        if (Files.exists(path.resolve(name)) && isOurs(name)) {
            keepIfEdited(name, bytesOf(name));
            AtomicFile.delete(path.resolve(name));
        }
    }

    private boolean isOurs(String name) {
        return listed.stream().anyMatch(line -> line.endsWith(" " + name));
    }

    private void keepIfEdited(String name, byte[] content) {
        if (!listed.contains(line(name, content))) {
            listed = readList();
        }
        if (!listed.contains(line(name, content))) {
            Path kept = path.resolve(EDITED).resolve(checksum(content)).resolve(name);
            AtomicFile.write(kept, out -> out.write(content));
            notes.accept(
                    path.resolve(name) + " has been changed since it was written; that version is kept as " + kept);
        }
    }

    private void list(String line) {
        if (listed.add(line)) {
            try {
                AtomicFile.createFolder(path.toAbsolutePath());
                // The line break comes first too, in case a full disk cut the last line short.
                Files.writeString(
                        path.resolve(LIST), "\n" + line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw AtomicFile.fault("write", path.resolve(LIST), e);
            }
        }
    }

    private Set<String> readList() {
        return Files.isRegularFile(path.resolve(LIST))
                ? new HashSet<>(new String(bytesOf(LIST), StandardCharsets.UTF_8)
                        .lines()
                        .toList())
                : new HashSet<>();
    }

    private byte[] bytesOf(String name) {
        try {
            return Files.readAllBytes(path.resolve(name));
        } catch (IOException e) {
            throw AtomicFile.fault("read", path.resolve(name), e);
        }
    }

    private static String line(String name, byte[] content) {
        return checksum(content) + " " + name;
    }

    private static String checksum(byte[] content) {
        var sum = new CRC32C();
        sum.update(content);
        return Long.toHexString(sum.getValue());
    }
}
