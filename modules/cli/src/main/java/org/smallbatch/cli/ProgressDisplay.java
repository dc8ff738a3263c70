package org.smallbatch.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.api.Listener;
import org.smallbatch.api.Results;
import org.smallbatch.api.TrialResult;
import org.smallbatch.base.Units;

/** A line for each trial that ends. On a terminal the progress stands below them; in a log it gets a line now and then. */
final class ProgressDisplay implements Listener {
    private static final Duration LOG_EVERY = Duration.ofSeconds(30);
    private static final String ERASE_LINE = "\r\033[K";

    private final Streams streams;
    private final PrintWriter err;
    /** The launcher says so, since Java cannot tell where standard error leads. */
    private final boolean terminal = Boolean.getBoolean("smallbatch.terminal");

    private String progressLine = "";
    private long loggedNanos = System.nanoTime() - LOG_EVERY.toNanos();

    ProgressDisplay(Streams streams) {
        this.streams = streams;
        this.err = streams.err();
    }

    @Override
    public synchronized void note(String line) {
        err.println((terminal ? ERASE_LINE : "") + line);
        redraw();
    }

    @Override
    public void trialEnded(TrialResult trial) {
        note(trial.toString());
    }

    @Override
    public void trainingEnded(Results results) {
        clear();
        streams.print(results.table());
    }

    @Override
    public synchronized void progress(int ended, int running, int trials, Optional<Duration> timeLeft) {
        progressLine = String.format(Locale.ROOT, "[%,d/%,d] %d running", ended, trials, running)
                + timeLeft.map(left -> ", about " + Units.time(left) + " left").orElse("");
        if (!terminal && timeLeft.isPresent() && System.nanoTime() - loggedNanos >= LOG_EVERY.toNanos()) {
            loggedNanos = System.nanoTime();
            err.println(progressLine);
        }
        redraw();
    }

    synchronized void clear() {
        progressLine = "";
        redraw();
    }

    private void redraw() {
        if (terminal) {
            err.print(ERASE_LINE + progressLine);
            err.flush();
        }
    }
}
