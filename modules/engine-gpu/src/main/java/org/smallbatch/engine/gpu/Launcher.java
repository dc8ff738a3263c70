package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;

/** Runs jobs side by side, a work-group each, in as many short launches as they need. */
final class Launcher implements AutoCloseable {
    // The size of struct Assignment, and the place of its last two fields.
    static final int ASSIGNMENT_WORDS = 6;
    private static final int TAPE_START = 4;
    private static final int TAPE_END = 5;

    private final Commands commands;
    private final Limits limits;
    private final Banks banks;
    private final ResidentExamples resident;
    private final WordBuffer launch = new WordBuffer();
    private final LaunchShare launchShare = new LaunchShare();
    private Buffer results;
    private long launches;

    // With a buffer of its own, a launch travels to the card while the one before it runs.
    private Buffer runningLaunch;
    private Buffer spareLaunch;

    Launcher(Commands commands, Limits limits, Banks banks, ResidentExamples resident) {
        this.commands = commands;
        this.limits = limits;
        this.banks = banks;
        this.resident = resident;
        runningLaunch = commands.allocate(0);
        spareLaunch = commands.allocate(0);
        results = commands.allocate(0);
    }

    /** Returns the results, which start as zeros and last until the next run. No two jobs may share a slot. */
    Buffer run(List<GroupWork> jobs, long resultWords) {
        if (resultWords > limits.addressableWords()) {
            throw new IllegalArgumentException(resultWords + " results are too many for one request; ask in slices");
        }
        results = atLeast(results, resultWords);
        commands.zero(results, 0, resultWords);
        List<GroupWork> acquired = new ArrayList<>();
        try {
            for (GroupWork job : jobs) {
                resident.acquire(job.examples(), job.slot().network());
                acquired.add(job);
            }
            launchUntilDone(jobs);
        } finally {
            acquired.forEach(job -> resident.release(job.examples()));
        }
        return results;
    }

    private void launchUntilDone(List<GroupWork> jobs) {
        List<GroupWork> running = new ArrayList<>(jobs);
        double runningShare = 0;
        long startNanos = 0;
        while (!running.isEmpty()) {
            double share = launchShare.next();
            recordLaunch(running, share);
            uploadLaunch();
            commands.finish();
            if (runningShare > 0) {
                launchShare.observe(runningShare, System.nanoTime() - startNanos);
            }
            runningShare = share;
            startNanos = System.nanoTime();
            startLaunch(running.size());
            running.removeIf(GroupWork::isDone);
        }
    }

    private void uploadLaunch() {
        spareLaunch = atLeast(spareLaunch, launch.size());
        commands.uploadAhead(spareLaunch, launch);
    }

    /** The launch before must have finished, since its buffer becomes the spare one. */
    private void startLaunch(int groups) {
        Buffer finished = runningLaunch;
        runningLaunch = spareLaunch;
        spareLaunch = finished;
        commands.launch(groups, runningLaunch, resident.buffer(), results, banks.arguments(results));
        launches++;
    }

    private void recordLaunch(List<GroupWork> jobs, double share) {
        // One core cannot record steps as fast as a large card runs them.
        long budget = limits.costPerGroup(jobs.size(), share);
        List<WordBuffer> tapes =
                jobs.parallelStream().map(job -> job.next(budget)).toList();
        launch.clear();
        for (GroupWork job : jobs) {
            Banks.Region region = job.slot().region();
            long offset = region.offset();
            launch.add(region.bank(), (int) offset, (int) (offset >>> 32), resident.addressOf(job.examples()), 0, 0);
        }
        for (int group = 0; group < jobs.size(); group++) {
            launch.set(group * ASSIGNMENT_WORDS + TAPE_START, launch.size());
            launch.add(tapes.get(group), 0, tapes.get(group).size());
            launch.set(group * ASSIGNMENT_WORDS + TAPE_END, launch.size());
        }
    }

    long launches() {
        return launches;
    }

    /** Leaves a quarter spare, because allocating may stall the card. */
    private Buffer atLeast(Buffer buffer, long words) {
        if (buffer.words() >= words) {
            return buffer;
        }
        Buffer larger = commands.allocate(Math.min(words + words / 4, Math.max(words, limits.bufferWords())));
        buffer.release();
        return larger;
    }

    @Override
    public void close() {
        runningLaunch.release();
        spareLaunch.release();
        results.release();
    }
}
