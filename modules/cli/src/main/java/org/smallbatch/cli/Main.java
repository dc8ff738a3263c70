package org.smallbatch.cli;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Units;
import org.smallbatch.cli.theory.TheoryCommand;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.trainer.result.Provenance;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code smallbatch} command. */
@Command(
        name = "smallbatch",
        description = "Measures what batch size does to generalization.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            StatusCommand.class,
            ReportCommand.class,
            SettingsCommand.class,
            DataCommand.class,
            PredictCommand.class,
            ExportCommand.class,
            ScoreCommand.class,
            BenchCommand.class,
            DoctorCommand.class,
            TheoryCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class,
        },
        versionProvider = Main.Version.class)
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine()
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .execute(args));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"smallbatch " + Provenance.version()};
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Main::execute)
                .setExecutionExceptionHandler(Main::explain);
    }

    /** picocli's handler hears of no Error. */
    private static int execute(ParseResult parsed) {
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (RuntimeException | Error fault) {
            if (Throwables.getCausalChain(fault).stream().noneMatch(OutOfMemoryError.class::isInstance)) {
                throw fault;
            }
            parsed.commandSpec()
                    .commandLine()
                    .getErr()
                    .println(
                            "error: this does not fit in Java's "
                                    + Units.bytes(Runtime.getRuntime().maxMemory())
                                    + " of memory; give it more with SMALLBATCH_JAVA_OPTS=-Xmx..., and run the same command again");
            return ExitCode.SOFTWARE;
        }
    }

    /** Faults of the input or the machine get one line. Anything else is a bug, and keeps its stack trace. */
    private static int explain(Exception fault, CommandLine command, ParseResult parsed) throws Exception {
        boolean machine = fault instanceof EngineUnavailableException
                || fault instanceof UncheckedIOException
                || fault instanceof IOException;
        if (!machine && !(fault instanceof InputException)) {
            throw fault;
        }
        command.getErr().println("error: " + fault.getMessage());
        return machine ? ExitCode.SOFTWARE : ExitCode.USAGE;
    }
}
