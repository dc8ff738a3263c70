package org.smallbatch.cli;

import java.io.PrintWriter;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two outputs: results, and everything else. */
@Command
final class Streams {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    void print(String results) {
        out().print(results);
        out().flush();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** The command as it was typed, quoted for a shell. */
    String typed() {
        return spec.root().commandLine().getParseResult().originalArgs().stream()
                .map(Phrases::shellWord)
                .collect(Collectors.joining(" ", "smallbatch ", ""));
    }
}
