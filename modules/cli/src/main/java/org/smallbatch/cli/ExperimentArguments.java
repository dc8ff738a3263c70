package org.smallbatch.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.ExperimentFile;
import org.smallbatch.trainer.experiment.Overrides;
import picocli.CommandLine.Parameters;

/** An experiment file and overrides, for every command that takes settings. */
final class ExperimentArguments {
    @Parameters(
            paramLabel = "FILE | key=value",
            hideParamSyntax = true,
            description =
                    "An experiment file or a run folder, or settings, or the file and then settings that override it. key=a fixes"
                            + " a setting, key=a,b sweeps it, tune.key=a,b tunes it, key+=a,b adds values, key=[a,b] is one list, variant=a,b keeps"
                            + " those variants and repeats=N sets the repeats. `smallbatch settings` lists the keys.")
    private List<String> words = List.of();

    Optional<Path> file() {
        return words.stream()
                .findFirst()
                .filter(word -> !word.contains("=") || new File(word).exists())
                .map(Path::of);
    }

    List<String> overrides() {
        return words.subList(file().isPresent() ? 1 : 0, words.size());
    }

    /** For a command that reads data and runs nothing. */
    Experiment experiment() {
        return Overrides.apply(file().map(ExperimentFile::read).orElse(Experiment.EMPTY), overrides());
    }
}
