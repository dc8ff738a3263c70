package org.smallbatch.cli.theory;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.studies.Section;
import org.smallbatch.studies.Study;
import org.smallbatch.studies.TheoryPage;
import org.smallbatch.theory.NumericalException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that runs studies, prints what they found, and writes their files and page. */
abstract class PageCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the CSVs, plots and page go (runs/theory-${COMMAND-NAME}).")
    @Nullable
    Path out;

    /** Checks the flags, and does none of the long work. */
    abstract List<Study> studies();

    /** What the names of its files start with, as a regular expression. */
    String stems() {
        return spec.name();
    }

    @Override
    public Integer call() {
        List<Study> studies = studies();
        Path folder = Objects.requireNonNullElse(out, Path.of("runs", "theory-" + spec.name()));
        requireWritable(folder);
        PrintWriter results = spec.commandLine().getOut();
        PrintWriter progress = spec.commandLine().getErr();
        var output = new OutputFolder(folder, progress::println);
        output.refuseForeign(Pattern.compile("(plots/)?(" + stems() + ")(-[^/]*)?\\.(csv|svg|html)")
                .asMatchPredicate());
        List<Section> sections = new ArrayList<>();
        for (Study study : studies) {
            study.notice().ifPresent(progress::println);
            Section section = run(study);
            results.print(section.text());
            results.flush();
            sections.add(section);
        }
        TheoryPage page = TheoryPage.of(sections);

        page.whyNoPlots().ifPresent(progress::println);
        progress.println("Wrote " + folder.resolve(page.writeTo(output)));
        return ExitCode.OK;
    }

    private static Section run(Study study) {
        try {
            return study.run();
        } catch (NumericalException unstable) {
            throw new InputException(String.valueOf(unstable.getMessage()), unstable);
        }
    }

    /** Before the work and without creating the folder, so that a refusal wastes nothing and leaves nothing. */
    private static void requireWritable(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InputException("--out " + folder + ": " + existing + " is not a folder that can be written to");
        }
    }
}
