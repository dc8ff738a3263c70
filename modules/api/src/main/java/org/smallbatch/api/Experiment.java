package org.smallbatch.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.experiment.Overrides;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.storage.MovedFiles;
import org.smallbatch.trainer.storage.RunFolder;

/**
 * What to train and compare: the content of an experiment file. It is immutable, and the last mention of a setting wins.
 *
 * <p>Settings have the names that {@code smallbatch settings} lists, and a value is read from its {@code toString()}.
 * Throughout this package, wrong input is an {@link IllegalArgumentException}, an engine that cannot run here is an
 * {@link IllegalStateException}, and a fault of the disk is an {@link java.io.UncheckedIOException}.
 */
public final class Experiment {
    private final org.smallbatch.trainer.experiment.Experiment content;

    /** The run folder that it was read from. */
    private final Optional<Path> home;

    private Experiment(org.smallbatch.trainer.experiment.Experiment content, Optional<Path> home) {
        this.content = content;
        this.home = home;
    }

    public static Experiment create() {
        return new Experiment(org.smallbatch.trainer.experiment.Experiment.EMPTY, Optional.empty());
    }

    /** Variants and exclusions come from a file only. A run folder means its experiment.yaml. */
    public static Experiment read(Path fileOrFolder) {
        Path file = ExperimentFile.in(fileOrFolder);
        Optional<RunFolder> home = RunFolder.homeOf(file);
        var content = ExperimentFile.read(
                file, path -> home.map(run -> new MovedFiles(run).find(path)).orElse(path));
        Path copy = file.resolveSibling("published.csv").toAbsolutePath().normalize();
        boolean onlyTheCopyIsLeft =
                home.isPresent() && content.published().filter(Files::notExists).isPresent() && Files.exists(copy);
        return new Experiment(
                onlyTheCopyIsLeft ? content.withPublished(Optional.of(copy)) : content, home.map(RunFolder::path));
    }

    public Experiment title(String title) {
        return new Experiment(content.withTitle(title), home);
    }

    public Experiment set(String setting, Object value) {
        return with(new Mention.Fixed(choices(setting, value).get(0), ""));
    }

    /** Each value is a cell of the table. */
    public Experiment sweep(String setting, Object... values) {
        return with(new Mention.Swept(KnownSettings.named(setting), choices(setting, values), ""));
    }

    /** Each value is tried, and the best on dev is reported. {@code tune("learning_rate", "auto")} searches the rate. */
    public Experiment tune(String setting, Object... values) {
        return with(
                searches(setting, values)
                        ? new Mention.Searched("")
                        : new Mention.Tuned(KnownSettings.named(setting), choices(setting, values), ""));
    }

    private static boolean searches(String setting, Object... values) {
        return values.length == 1 && Mention.Searched.isSpelled(KnownSettings.named(setting), values[0].toString());
    }

    public Experiment repeats(int repeats) {
        return override("repeats=" + repeats);
    }

    /** As on the command line, such as {@code "batch_size=1,8"}. */
    public Experiment override(String... assignments) {
        return new Experiment(Overrides.apply(content, List.of(assignments)), home);
    }

    /** A run that keeps its trials in this folder, and reuses those that are there. */
    public Run into(Path folder) {
        return new Run(content, Optional.of(folder));
    }

    /** A run in the run folder that this was read from, or else in runs/NAME, after its file or its data. */
    public Run intoDefaultFolder() {
        return new Run(content, home);
    }

    private Experiment with(Mention mention) {
        return new Experiment(content.with(mention), home);
    }

    private static List<Choice<?>> choices(String setting, Object... values) {
        if (values.length == 0) {
            throw new InputException(setting + " has no values");
        }
        return Arrays.stream(values)
                .<Choice<?>>map(value -> KnownSettings.named(setting).parse(value.toString(), Path.of("")))
                .distinct()
                .toList();
    }
}
