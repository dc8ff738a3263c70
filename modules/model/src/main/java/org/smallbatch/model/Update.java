package org.smallbatch.model;

/**
 * How a gradient moves the weights, as in PyTorch, but for the rate, which changes during a trial. The rule is given
 *
 * <pre>g = gradient * min(1, clipNorm / (|gradient| + 1e-6)) + coupledDecay * w</pre>
 *
 * @param clipNorm infinite for no clipping
 * @param freezeEmbeddings the embedding has no gradient, does not count in the norm and does not decay
 */
public record Update(Rule rule, double weightDecay, double clipNorm, boolean freezeEmbeddings) {
    public static final Update PLAIN = sgd(0, 0, Double.POSITIVE_INFINITY, false);

    public static Update sgd(double momentum, double weightDecay, double clipNorm, boolean freezeEmbeddings) {
        return new Update(new Rule.Sgd(momentum, false), weightDecay, clipNorm, freezeEmbeddings);
    }

    public boolean clips() {
        return clipNorm != Double.POSITIVE_INFINITY;
    }

    /** What clipping multiplies a gradient of this norm by. */
    public double clipFactor(double gradientNorm) {
        return Math.min(1, clipNorm / (gradientNorm + 1e-6));
    }

    /** The weight decay that joins the gradient. */
    public double coupledDecay() {
        return decouples() ? 0 : weightDecay;
    }

    /** The weight decay that does not: before the rule moves a tensor, it is multiplied by 1 - rate * this. */
    public double decoupledDecay(Tensor tensor) {
        return decouples() && tensor.isMatrix() ? weightDecay : 0;
    }

    private boolean decouples() {
        return rule instanceof Rule.Adam adam && adam.decoupled();
    }

    /** Whether weights with no gradient move too. */
    public boolean movesEveryWeight() {
        return !rule.moments().isEmpty() || weightDecay != 0;
    }
}
