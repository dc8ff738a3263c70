package org.smallbatch.data.read;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.smallbatch.base.Checksum;
import org.smallbatch.data.Format;
import org.smallbatch.data.Source;
import org.smallbatch.data.Task;

/** How the user's own files are read. */
public final class OwnParts {
    private final Source.OwnFiles files;
    private final Consumer<String> notes;
    private Optional<Format> trainFormat = Optional.empty();

    private OwnParts(Source.OwnFiles files, Consumer<String> notes) {
        this.files = files;
        this.notes = notes;
    }

    public static Parts of(Source.OwnFiles files, Consumer<String> notes) {
        OwnParts own = new OwnParts(files, notes);
        Part train = own.part(
                "train", files.train(), files.task().or(() -> files.format().flatMap(Format::task)));
        Optional<Task> task = Optional.of(train.contents().task());
        List<Part> parts = new ArrayList<>(List.of(train));
        files.dev().ifPresent(file -> parts.add(own.part("dev", file, task)));
        files.test().ifPresent(file -> parts.add(own.part("test", file, task)));
        return new Parts(task.get(), parts);
    }

    private Part part(String split, Path path, Optional<Task> task) {
        boolean train = split.equals("train");
        // Only train is ever split, so the other files need no group column.
        FileContents reader = new FileContents(
                files.format(),
                files.encoding(),
                new ColumnSettings(
                        files.textColumn(),
                        files.labelColumn(),
                        files.groupColumn().filter(column -> train)));
        Contents contents;
        Checksum checksum;
        if (Files.isDirectory(path)) {
            FolderContents folder = new FolderContents(path, reader);
            contents = folder.find(task, notes);
            checksum = folder.checksum(split);
        } else {
            contents = reader.of(
                    path, train ? chooseTrainFormat(reader, path, task) : formatBeside(reader, path, task), task);
            checksum = Checksum.of(split, path);
        }
        return new Part(split, checksum, contents.require(task.orElse(contents.task())));
    }

    private Format chooseTrainFormat(FileContents reader, Path file, Optional<Task> task) {
        Format format = reader.formatOf(file, task);
        if (files.format().isEmpty() && !Format.byExtension(file).equals(Optional.of(format))) {
            notes.accept("reading with format=" + format.spelling() + ", judged by the first lines");
        }
        trainFormat = Optional.of(format);
        return format;
    }

    /** Dev and test may be saved in another format than train. Where they show none for its task, they have its format. */
    private Format formatBeside(FileContents reader, Path file, Optional<Task> task) {
        Format own = reader.formatOf(file, task);
        boolean claimed =
                Format.byExtension(file).filter(named -> named != Format.TSV).isPresent();
        boolean fits = own.task().isPresent()
                ? own.task().equals(task)
                : own != Format.TSV || !trainFormat.equals(Optional.of(Format.CONLL));
        return claimed || fits ? own : trainFormat.orElse(own);
    }
}
