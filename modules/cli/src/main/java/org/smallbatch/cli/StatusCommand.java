package org.smallbatch.cli;

import java.nio.file.Path;
import org.smallbatch.api.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Says how far a run has come. It works while the run goes on.")
final class StatusCommand implements Runnable {
    @Parameters(paramLabel = "DIR", description = "The run folder.")
    private Path folder = Path.of("");

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        streams.print(Results.status(folder));
    }
}
