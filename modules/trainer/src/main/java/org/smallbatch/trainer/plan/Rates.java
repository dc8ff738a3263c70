package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.MOMENTUM;

import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Scope;
import org.smallbatch.trainer.settings.Settings;

/** The rates that a search may try: the default rate times powers of 2, so that sweeps share their trials. */
public final class Rates {
    /** A search gives up this many rungs from its first guess. */
    public static final int REACH = 8;

    /** The first guess, its neighbours and one more. The manual has the measurements. */
    static final int TYPICAL_TRIALS = 4;

    static final int RUNGS = 2 * REACH + 1;

    /** Beyond about this size it is curvature that limits the rate, and not noise. */
    private static final int LARGEST_GAINFUL_BATCH = 128;

    private Rates() {}

    /**
     * In rising order, with the first guess in the middle.
     *
     * @param settings resolved, and so at the default rate
     */
    static List<Double> ladder(Settings settings, int batchSize) {
        double scaling = settings.get(LR_SCALING).scale(1, batchSize);
        int guess = (int) Math.round(StrictMath.log(firstGuess(settings, batchSize) / scaling) / StrictMath.log(2));
        return IntStream.rangeClosed(guess - REACH, guess + REACH)
                .mapToObj(rung -> Numbers.rounded(Math.scalb(settings.get(LEARNING_RATE), rung)))
                .toList();
    }

    /** As a multiple of the default rate. A poor guess costs a trial for each factor of 2. */
    private static double firstGuess(Settings settings, int batchSize) {
        int gainful = Math.min(batchSize, LARGEST_GAINFUL_BATCH);
        if (Scope.ADAPTIVE.covers(settings)) {
            return StrictMath.pow(gainful / 4.0, 1 / 3.0);
        }
        double growth = StrictMath.pow(gainful, 2 / 3.0);
        double plain = switch (settings.get(METRIC)) {
            case ACCURACY, MACRO_F1 -> 2 * growth;
            case F1 -> 4 * growth;
            // The default suits 20 streams, and its gradient is clipped.
            case PERPLEXITY ->
                Scope.LSTM.covers(settings) ? Math.min(1, Math.sqrt(batchSize / 20.0)) : Math.sqrt(gainful);
        };
        // Momentum lengthens the mean step by as much as this shortens it.
        return plain * (1 - settings.get(MOMENTUM));
    }
}
