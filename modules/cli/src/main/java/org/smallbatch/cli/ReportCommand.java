package org.smallbatch.cli;

import java.nio.file.Path;
import org.smallbatch.api.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description =
                "Prints a run's table and rewrites its CSV files, tables, plots and page, from the trials that have ended so far.")
final class ReportCommand implements Runnable {
    @Parameters(paramLabel = "DIR", description = "The run folder. Its sweep may still be going.")
    private Path folder = Path.of("");

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        Results results = Results.read(folder);
        // Printed first, so that a folder that cannot be written still gives its table.
        streams.print(results.table());
        results.writeReport(new ProgressDisplay(streams));
        streams.err().println("wrote " + folder.resolve("report.html"));
    }
}
