package org.smallbatch.data.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Format;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.TextLines;

/** Finds out what a folder holds: a folder or a file for each class, running text, or one table in several files. */
final class FolderContents {
    private static final Pattern NO_DATA =
            Pattern.compile("(?i)\\..*|__MACOSX|_SUCCESS|Thumbs\\.db|desktop\\.ini|dataset_infos?\\.json");
    private static final Pattern ABOUT = Pattern.compile("(?i)(readme|licen[cs]e)(\\..*)?");
    private static final Pattern UNLABELLED = Pattern.compile("(?i)unsup(ervised)?|unlabell?ed");
    private static final Pattern SPLIT =
            Pattern.compile("(?i)(?:.*[-_.])?(train|test|dev|val)(?:ing|id|idation|a|b)?(?:[-_.].*)?");

    private final Path folder;
    private final FileContents files;
    private final List<Path> all;

    FolderContents(Path given, FileContents files) {
        this.files = files;
        this.all = filesIn(given).toList();
        if (all.isEmpty()) {
            throw new InputException(given + " is a folder with no files");
        }
        // An unpacked download has its contents a folder or two down.
        this.folder = Stream.iterate(all.get(0).getParent(), Objects::nonNull, Path::getParent)
                .filter(all.get(all.size() - 1)::startsWith)
                .findFirst()
                .orElse(given);
    }

    private static Stream<Path> filesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries
                    .filter(entry -> !NO_DATA.matcher(nameOf(entry)).matches()
                            && (Files.isDirectory(entry)
                                    ? !OutputFolder.isMarked(entry)
                                    : !ABOUT.matcher(nameOf(entry)).matches()))
                    .sorted(Comparator.comparing(FolderContents::nameOf))
                    .toList()
                    .stream()
                    .flatMap(entry -> Files.isDirectory(entry)
                            ? filesIn(entry)
                            : Stream.of(entry).filter(Files::isRegularFile));
        } catch (IOException fault) {
            throw InputException.unreadable(folder.toString(), fault);
        }
    }

    /** Of the files' names and bytes. */
    Checksum checksum(String role) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        all.forEach(file -> DigestUtils.updateDigest(
                digest,
                folder.relativize(file).toString().replace('\\', '/') + "\n"
                        + Checksum.of(role, file).sha256()));
        return new Checksum(role, nameOf(folder), HexFormat.of().formatHex(digest.digest()));
    }

    Contents find(Optional<Task> task, Consumer<String> notes) {
        requireOneSplit();
        List<Path> nested = all.stream()
                .filter(file -> folder.relativize(file).getNameCount() > 1)
                .toList();
        boolean namedAsClasses = nested.isEmpty()
                && all.size() > 1
                && all.stream().map(classOfFile()).allMatch(FormatGuess::isUsualLabel);
        boolean tables = files.format()
                .map(format -> format != Format.TEXT)
                .orElseGet(() ->
                        all.stream().allMatch(file -> Format.byExtension(file).isPresent())
                                || (nested.isEmpty() && !namedAsClasses && haveLabels(task)));
        if (tables
                && namedAsClasses
                && task.orElse(Task.CLASSIFICATION) == Task.CLASSIFICATION
                && files.columns().label().isEmpty()) {
            return tablePerClass();
        }
        if (tables || task.equals(Optional.of(Task.TAGGING))) {
            return shards(task);
        }
        files.columns().requireNone("a folder of texts");
        if (task.equals(Optional.of(Task.LANGUAGE_MODELLING))) {
            return each(all, Task.LANGUAGE_MODELLING, "files of running text", file -> LineReaders::runningText);
        }
        Function<Path, String> label = nested.isEmpty() ? classOfFile() : this::topOf;
        List<Path> labelled = (nested.isEmpty() ? all : nested)
                .stream()
                        .filter(file -> !UNLABELLED.matcher(label.apply(file)).matches())
                        .toList();
        List<String> classes = labelled.stream().map(label).distinct().toList();
        if (task.isEmpty()
                && (nested.isEmpty() ? !classes.stream().allMatch(FormatGuess::isUsualLabel) : classes.size() < 2)) {
            throw new OpenTask(folder + " could be running text, or hold a class in each of " + Phrases.list(classes)
                    + "; set task=language_modelling or task=classification");
        }
        Set<String> left = all.stream().map(this::topOf).collect(Collectors.toCollection(TreeSet::new));
        labelled.forEach(file -> left.remove(topOf(file)));
        if (!left.isEmpty()) {
            notes.accept(folder + ": left out, since they are no class: " + Phrases.list(left));
        }
        return nested.isEmpty()
                ? each(
                        labelled,
                        Task.CLASSIFICATION,
                        "a file for each class, and a text on each line",
                        file -> LineReaders.allOf(label.apply(file)))
                : each(
                        labelled,
                        Task.CLASSIFICATION,
                        "a folder for each class, and a text in each file",
                        file -> (lines, sink) -> sink.labelled(
                                1,
                                label.apply(file),
                                Stream.generate(lines::next)
                                        .takeWhile(Objects::nonNull)
                                        .collect(Collectors.joining(" "))));
    }

    /** A file's name or, where only that differs, its extension: rt-polarity.pos. */
    private Function<Path, String> classOfFile() {
        Function<Path, String> stem = file -> FilenameUtils.getBaseName(Format.unpackedName(file));
        return all.size() > 1 && all.stream().map(stem).distinct().count() == 1
                ? file -> FilenameUtils.getExtension(Format.unpackedName(file))
                : stem;
    }

    /** To read a download's test files with its train files would leak them. */
    private void requireOneSplit() {
        List<String> tops = all.stream().map(this::topOf).distinct().toList();
        List<String> splits = tops.stream().filter(SPLIT.asMatchPredicate()).toList();
        // Among other folders, dev and test are classes.
        boolean amongClasses = tops.stream()
                        .anyMatch(top -> !splits.contains(top)
                                && !UNLABELLED.matcher(top).matches()
                                && Files.isDirectory(folder.resolve(top)))
                && splits.stream()
                        .noneMatch(split -> split.toLowerCase(Locale.ROOT).equals("train"));
        if (!amongClasses
                && splits.stream()
                                .map(name ->
                                        SPLIT.matcher(name).replaceFirst("$1").toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        > 1) {
            throw new InputException(folder + " holds several splits: " + Phrases.list(splits)
                    + "; name them one by one, in train_file, dev_file and test_file");
        }
    }

    private boolean haveLabels(Optional<Task> task) {
        try {
            return all.stream().allMatch(file -> files.formatOf(file, task) != Format.TEXT);
        } catch (OpenTask unclear) {
            return false;
        }
    }

    private Contents tablePerClass() {
        Function<Path, String> label = classOfFile();
        return new Contents(
                folder.toString(),
                Task.CLASSIFICATION,
                "a table for each class",
                sink -> all.forEach(file -> {
                    sink.from(Origin.lines(file.toString()));
                    new Texts(
                                    files.formatOf(file, Optional.empty()),
                                    files.encoding(),
                                    files.columns().text(),
                                    Task.CLASSIFICATION)
                            .read(file, (text, line) -> sink.labelled(line, label.apply(file), text.text()));
                }));
    }

    private Contents shards(Optional<Task> task) {
        Contents first = files.of(all.get(0), files.formatOf(all.get(0), task), task);
        Optional<Task> same = Optional.of(first.task());
        return new Contents(
                folder.toString(),
                first.task(),
                Phrases.count(all.size(), "file") + " of " + first.choices(),
                sink -> all.forEach(file -> files.of(file, files.formatOf(file, same), same)
                        .require(first.task())
                        .examples()
                        .accept(sink)));
    }

    private Contents each(
            List<Path> chosen, Task task, String choices, Function<Path, BiConsumer<TextLines, Sink>> readers) {
        return new Contents(
                folder.toString(),
                task,
                choices,
                sink -> chosen.forEach(file -> Contents.ofLines(
                                file.toString(),
                                task,
                                choices,
                                () -> TextLines.open(file, files.encoding()),
                                readers.apply(file))
                        .examples()
                        .accept(sink)));
    }

    private String topOf(Path file) {
        return folder.relativize(file).getName(0).toString();
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }
}
