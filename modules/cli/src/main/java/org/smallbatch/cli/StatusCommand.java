package org.smallbatch.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.folder.RunFolder;
import org.smallbatch.trainer.sweep.FolderStatus;
import org.smallbatch.trainer.sweep.Standing;
import org.smallbatch.trainer.sweep.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Says how far a run has come. It works while the run goes on.")
final class StatusCommand implements Runnable {
    private static final int MAX_LISTED = 20;

    @Parameters(paramLabel = "DIR", description = "The run folder.")
    private Path folder = Path.of("");

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        FolderStatus status = FolderStatus.of(new RunFolder(folder));
        Standing standing = status.standing();
        PrintWriter out = streams.out();
        out.println(status.plan().title());
        out.printf(
                Locale.ROOT,
                "%s: %,d done, %,d diverged, %,d failed, %,d running, %,d left%n",
                Phrases.count(standing.trials(), "trial"),
                standing.done(),
                standing.diverged(),
                standing.failed(),
                standing.running(),
                standing.left());
        status.running().stream().limit(MAX_LISTED).forEach(trial -> out.println("running: " + trial.description()));
        status.failures().entrySet().stream()
                .limit(MAX_LISTED)
                .forEach(failure ->
                        out.println("failed: " + failure.getKey().description() + ": " + failure.getValue()));
        if (standing.running() > 0) {
            out.println("time to go: "
                    + standing.timeLeft()
                            .map(left -> "about " + Units.time(left))
                            .orElse("not known yet"));
        } else if (standing.left() + standing.failed() > 0) {
            out.println("nothing is running; to go on: " + status.plan().command());
        }
    }
}
