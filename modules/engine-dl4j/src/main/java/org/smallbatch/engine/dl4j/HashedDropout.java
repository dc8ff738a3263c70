package org.smallbatch.engine.dl4j;

import java.util.OptionalDouble;
import org.deeplearning4j.nn.conf.dropout.IDropout;
import org.deeplearning4j.nn.workspace.ArrayType;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Dropout;

/** Drops the units that {@link Dropout} names, where DL4J's own dropout would draw from a generator. */
final class HashedDropout implements IDropout {
    private static final long serialVersionUID = 1L;

    private final transient Pass pass;
    private final int site;
    private final transient OptionalDouble probability;
    private transient @Nullable INDArray factors;

    /** @param probability that of a user's own layer; empty for the trial's */
    HashedDropout(Pass pass, int site, OptionalDouble probability) {
        this.pass = pass;
        this.site = site;
        this.probability = probability;
    }

    /** Takes [rows, units, positions]. Any other shape is one vector for each row. */
    @Override
    public INDArray applyDropout(INDArray input, INDArray result, int iteration, int epoch, LayerWorkspaceMgr memory) {
        Dropout dropout = pass.dropout.equals(Dropout.NONE)
                ? pass.dropout
                : new Dropout(probability.orElse(pass.dropout.probability()), pass.dropout.key());
        if (!dropout.active()) {
            factors = null;
            return input;
        }
        int[] rows = pass.chunk.rows();
        int units = (int) (input.rank() == 3 ? input.size(1) : input.length() / rows.length);
        int positions = input.rank() == 3 ? (int) input.size(2) : 1;
        float[] values = new float[rows.length * units * positions];
        for (int position = 0; position < positions; position++) {
            for (int row = 0; row < rows.length; row++) {
                int key = dropout.vectorKey(pass.step, site, rows[row], position);
                for (int unit = 0; unit < units; unit++) {
                    values[(position * units + unit) * rows.length + row] = dropout.factor(key, unit);
                }
            }
        }
        factors = memory.dup(ArrayType.INPUT, Nd4j.create(values).reshape('f', input.shape()), 'f');
        return input.mul(factors, result);
    }

    @Override
    public INDArray backprop(INDArray byOutput, INDArray byInput, int iteration, int epoch) {
        return factors == null ? byInput.assign(byOutput) : byOutput.mul(factors, byInput);
    }

    @Override
    public void clear() {
        factors = null;
    }

    @Override
    public HashedDropout clone() {
        return new HashedDropout(pass, site, probability);
    }
}
