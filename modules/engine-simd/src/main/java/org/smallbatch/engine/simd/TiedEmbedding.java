package org.smallbatch.engine.simd;

import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Workload;

/**
 * The output layer's weights [size, vocabulary], whose columns are the words' vectors too. What the lookups add to the
 * gradient stays apart unless the rest is stored, so that tying costs plain SGD no pass over the matrix.
 */
final class TiedEmbedding extends Weights implements Lookup {
    private final WordGradients words;
    private final float[] lanes = new float[Lanes.LANES];

    TiedEmbedding(Workspace workspace, Workload workload) {
        super(
                workspace,
                Network.EMBEDDING,
                Matrix.banded(
                        workspace.arena,
                        workload.network().embeddingSize(),
                        workload.network().vocabulary()),
                new Mapping((unit, token) -> token * workload.network().embeddingSize() + unit));
        this.words = new WordGradients(workspace, workload);
    }

    @Override
    public void copyTo(Matrix x, int row, int token) {
        CopyKernels.columnToRow(x.data, x.at(row), value.data, value.at(0, token), value.rows);
    }

    /** The output layer has had its turn, and has chosen the route. */
    @Override
    public void addGradient(int token, Matrix dx, int row) {
        if (route == Route.FACTORED) {
            words.add(token, dx, row);
        } else {
            addToColumn(gradientTarget(), token, gradientScale(), dx, row);
        }
    }

    /** |a + b|^2 = |a|^2 + |b|^2 + 2 a.b, where a is the product of the factors and b the words' part. */
    @Override
    double squaredGradientNorm() {
        Matrix rows = words.rows;
        double sum = super.squaredGradientNorm() + words.squaredNorm();
        for (int index = 0; index < words.used.size(); index++) {
            for (int row = 0; inputs != null && row < inputs.rows(); row++) {
                sum += 2.0
                        * deltas.get(row, words.used.token(index))
                        * VectorKernels.dot(
                                inputs.values.data,
                                inputs.values.at(row),
                                rows.data,
                                rows.at(index),
                                rows.width,
                                lanes);
            }
        }
        return Math.max(0, sum);
    }

    @Override
    void descend(Descent descent) {
        super.descend(descent);
        settle();
        for (int index = 0; index < words.used.size(); index++) {
            addToColumn(value, words.used.token(index), descent.plainScale(), words.rows, index);
        }
        words.clear();
    }

    private static void addToColumn(Matrix target, int column, float scale, Matrix source, int row) {
        int at = target.at(0, column);
        for (int unit = 0; unit < target.rows; unit++) {
            target.data[at + unit * Matrix.BAND] += scale * source.data[source.at(row) + unit];
        }
    }
}
