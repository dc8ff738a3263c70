package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.Declared.LEARNING_RATE;
import static org.smallbatch.trainer.settings.Declared.LR_SCALING;

import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Settings;

/** The rates that a search may try: the default rate times powers of 2, so that sweeps share their trials. */
public final class Rates {
    /** A search gives up this many rungs from its first guess. */
    public static final int REACH = 8;

    /** What a search costs, for estimates. The manual has the measurements. */
    public static final int TYPICAL_TRIALS = 4;

    static final int RUNGS = 2 * REACH + 1;

    private Rates() {}

    /**
     * In rising order, with the first guess in the middle.
     *
     * @param settings resolved, and so at the default rate
     */
    static List<Double> ladder(Settings settings, int batchSize) {
        double scaling = settings.get(LR_SCALING).scale(1, batchSize);
        int guess = (int) Math.round(StrictMath.log(firstGuess(batchSize) / scaling) / StrictMath.log(2));
        return IntStream.rangeClosed(guess - REACH, guess + REACH)
                .mapToObj(rung -> Numbers.rounded(Math.scalb(settings.get(LEARNING_RATE), rung)))
                .toList();
    }

    /** As a multiple of the default rate. A poor guess costs a trial for each factor of 2. */
    private static double firstGuess(int batchSize) {
        return Math.sqrt(batchSize);
    }
}
