package org.smallbatch.engine.simd;

import org.jspecify.annotations.Nullable;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;
import org.smallbatch.model.engine.Workload;

/** The table of word vectors [vocabulary, size]. A step costs it the rows that the batch used, and {@link IdleRows}. */
final class Embedding extends Trainable implements Lookup {
    private static final int NO_PADDING = -1;

    private final int paddingToken;
    private final WordGradients gradient;

    /** Null if a row with no gradient stays as it is. */
    private final @Nullable IdleRows idle;

    Embedding(Workspace workspace, Workload workload) {
        super(
                workspace,
                Network.EMBEDDING,
                workspace.matrix(
                        workload.network().vocabulary(), workload.network().embeddingSize()),
                rowMajor(workload.network().embeddingSize()));
        this.paddingToken = workload.network().pads() ? 0 : NO_PADDING;
        this.gradient = new WordGradients(workspace, workload);
        Update update = workload.update();
        if (frozen || !update.movesEveryWeight()) {
            this.idle = null;
        } else if (update.rule() instanceof Rule.Sgd sgd) {
            this.idle = new Coasting(workspace.arena, sgd, update.coupledDecay(), this);
        } else {
            this.idle = new OwedSteps(workspace.arena, update, this);
        }
    }

    /** The embedding comes first among the parameters. */
    private static Mapping rowMajor(int size) {
        return new Mapping((token, column) -> token * size + column);
    }

    @Override
    public void copyTo(Matrix x, int row, int token) {
        if (idle == null) {
            x.copyRow(row, value, token);
        } else {
            idle.read(token, x, row);
        }
    }

    @Override
    public void addGradient(int token, Matrix dx, int row) {
        if (token == paddingToken) {
            return;
        }
        if (isFused()) {
            VectorKernels.addScaled(value.data, value.at(token), gradientScale(), dx.data, dx.at(row), value.width);
        } else {
            gradient.add(token, dx, row);
        }
    }

    @Override
    double squaredGradientNorm() {
        return gradient.squaredNorm();
    }

    @Override
    void descend(Descent descent) {
        if (idle != null) {
            idle.add(descent, gradient.used);
        }
        for (int index = 0; index < gradient.used.size(); index++) {
            descent.apply(this, gradient.used.token(index), gradient.rows, index);
        }
        gradient.used.clear();
    }

    @Override
    void takeGradient(float[] parameters) {
        for (int index = 0; index < gradient.used.size(); index++) {
            mapping.writeRow(gradient.rows, index, gradient.used.token(index), parameters);
        }
        gradient.clear();
    }

    @Override
    void load(State state) {
        super.load(state);
        if (idle != null) {
            idle.load(state.lag());
        }
    }

    @Override
    State save(State state) {
        return idle == null ? super.save(state) : state.with(idle.save(state));
    }
}
