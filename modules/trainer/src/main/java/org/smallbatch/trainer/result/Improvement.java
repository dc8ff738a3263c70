package org.smallbatch.trainer.result;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.smallbatch.trainer.settings.KnownSettings;

/** Whether a trial was still getting better when its budget ran out. */
public final class Improvement {
    /** The end of a curve is this part of its evaluations, and at least one. */
    private static final int PARTS = 5;

    private static final double LOSS_GAIN = 0.005;
    private static final double POINTS_GAIN = 0.5;

    /** A score on train from which more steps only sharpen what is predicted already. */
    private static final double FITTED = 99;

    private Improvement() {}

    /**
     * By dev loss or by the dev score, over the end of the curve against all before it. One that has fitted train must
     * gain in both.
     */
    public static boolean wasUnderWay(TrialRecord trial, List<Evaluation> curve) {
        if (!(trial.outcome() instanceof Outcome.Done done)
                || curve.size() < 2
                || !StoppedBy.spentItsBudget(trial, curve)) {
            return false;
        }
        int cut = curve.size() - Math.max(1, curve.size() / PARTS);
        List<Evaluation> before = curve.subList(0, cut);
        List<Evaluation> end = curve.subList(cut, curve.size());
        boolean alwaysFell = curve.size() > 2
                && IntStream.range(1, curve.size())
                        .allMatch(i -> curve.get(i).devLoss() < curve.get(i - 1).devLoss());
        boolean lossFalls =
                alwaysFell || least(end, Evaluation::devLoss) < (1 - LOSS_GAIN) * least(before, Evaluation::devLoss);
        if (trial.settings().get(KnownSettings.METRIC).lowerIsBetter()) {
            return lossFalls;
        }
        boolean scoreRises = least(end, at -> -at.dev()) < least(before, at -> -at.dev()) - POINTS_GAIN;
        return done.train() >= FITTED ? lossFalls && scoreRises : lossFalls || scoreRises;
    }

    private static double least(List<Evaluation> points, ToDoubleFunction<Evaluation> measure) {
        return points.stream().mapToDouble(measure).min().orElseThrow();
    }
}
