package org.smallbatch.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import org.smallbatch.trainer.folder.TrialRecord;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.sweep.Standing;
import org.smallbatch.trainer.sweep.SweepListener;
import org.smallbatch.trainer.sweep.Units;

/** A line for each trial that ends. On a terminal the progress stands below them; in a log it gets a line now and then. */
final class ProgressDisplay implements SweepListener {
    private static final Duration LOG_EVERY = Duration.ofSeconds(30);
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter err;
    /** The launcher says so, since Java cannot tell where standard error leads. */
    private final boolean terminal = Boolean.getBoolean("smallbatch.terminal");

    private String standingLine = "";
    private long loggedNanos = System.nanoTime() - LOG_EVERY.toNanos();

    ProgressDisplay(PrintWriter err) {
        this.err = err;
    }

    @Override
    public synchronized void note(String line) {
        err.println((terminal ? ERASE_LINE : "") + line);
        redraw();
    }

    @Override
    public void ended(PlannedTrial trial, TrialRecord record) {
        note(trial.description() + ": " + record.outcome().summary());
    }

    @Override
    public synchronized void progress(Standing standing) {
        standingLine = String.format(
                        Locale.ROOT, "[%,d/%,d] %d running", standing.ended(), standing.trials(), standing.running())
                + standing.timeLeft()
                        .map(left -> ", about " + Units.time(left) + " left")
                        .orElse("");
        if (!terminal && standing.timeLeft().isPresent() && System.nanoTime() - loggedNanos >= LOG_EVERY.toNanos()) {
            loggedNanos = System.nanoTime();
            err.println(standingLine);
        }
        redraw();
    }

    synchronized void clear() {
        standingLine = "";
        redraw();
    }

    private void redraw() {
        if (terminal) {
            err.print(ERASE_LINE + standingLine);
            err.flush();
        }
    }
}
