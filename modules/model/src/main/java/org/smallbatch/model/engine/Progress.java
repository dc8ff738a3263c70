package org.smallbatch.model.engine;

/**
 * What a {@link Work} gave.
 *
 * @param losses [steps] each step's training loss, before its update
 * @param lentSeconds the work of other cores, which belongs to the cost of the steps
 */
public record Progress(double[] losses, double lentSeconds) {
    public Progress(double[] losses) {
        this(losses, 0);
    }
}
