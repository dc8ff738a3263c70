package org.smallbatch.trainer.sweep;

import static org.smallbatch.trainer.settings.KnownSettings.EVAL_EVERY;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import com.google.common.base.Suppliers;
import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Improvement;
import org.smallbatch.trainer.result.StoppedBy;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.storage.RunFolder;

/** The last checkpoints of trials that were still improving, kept unasked so that a larger budget goes on from them. */
public final class SpareCheckpoints {
    /** In a run folder. As much again must be free on the disk. */
    static final long MOST_BYTES = 2L << 30;

    /** Other processes add to them too. */
    private static final Duration RECOUNT_EVERY = Duration.ofSeconds(10);

    private final RunFolder folder;
    private final Supplier<AtomicLong> bytes;

    SpareCheckpoints(RunFolder folder) {
        this.folder = folder;
        this.bytes = Suppliers.memoizeWithExpiration(() -> new AtomicLong(count()), RECOUNT_EVERY);
    }

    /** Only where going on gives the bits of a fresh trial: evaluations and rates must not move with the budget. */
    public static boolean canServe(Settings settings) {
        return !Schedule.shapesEveryStep(settings) && (!settings.has(STEPS) || settings.has(EVAL_EVERY));
    }

    /** A single evaluation cannot show that it has stopped improving. */
    static boolean isWanted(TrialRecord record, List<Evaluation> curve) {
        return canServe(record.settings())
                && (curve.size() == 1
                        ? StoppedBy.spentItsBudget(record, curve)
                        : Improvement.wasUnderWay(record, curve));
    }

    /** Whether there is room for so many more bytes, which it then counts. */
    synchronized boolean admits(long more) {
        boolean fits = bytes.get().get() + more <= MOST_BYTES
                && folder.path().toAbsolutePath().toFile().getUsableSpace() > MOST_BYTES;
        bytes.get().addAndGet(fits ? more : 0);
        return fits;
    }

    private long count() {
        return Arrays.stream(Objects.requireNonNullElse(
                        folder.spareCheckpoints().toFile().listFiles(), new File[0]))
                .mapToLong(File::length)
                .sum();
    }
}
