package org.smallbatch.studies;

import org.smallbatch.theory.Friction;
import org.smallbatch.theory.Method;

/** The three methods as commands, files and legends name them. */
public enum MethodName {
    MGF("momentum flow"),
    GF("gradient flow"),
    RIDGE("ridge");

    private final String label;

    MethodName(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Only momentum flow has a use for the friction. */
    Method method(Friction friction) {
        return switch (this) {
            case MGF -> new Method.MomentumFlow(friction);
            case GF -> new Method.GradientFlow();
            case RIDGE -> new Method.Ridge();
        };
    }

    /** The penalty that is calibrated to a time of momentum flow. */
    static double penaltyAt(double time) {
        return new Method.MomentumFlow(Friction.scalar(0)).penaltyAt(time);
    }

    /** The same colour in every chart. */
    int colour() {
        return switch (this) {
            case MGF -> 0;
            case GF -> 1;
            case RIDGE -> 2;
        };
    }
}
