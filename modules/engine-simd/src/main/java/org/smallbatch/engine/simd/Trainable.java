package org.smallbatch.engine.simd;

import java.util.List;
import java.util.Objects;
import org.smallbatch.model.Network;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;

/** One tensor in the engine's own layout, with its moments and the gradient of the step under way. */
abstract sealed class Trainable permits Weights, Embedding {
    final Matrix value;
    final boolean frozen;
    final float decoupledDecay;
    /** In the order of their rule. */
    final Matrix[] moments;

    Route route = Route.STORED;
    private float fusedScale;

    private final List<Moment> names;

    final Mapping mapping;

    Trainable(Workspace workspace, String name, Matrix value, Mapping mapping) {
        Update update = workspace.update;
        this.value = value;
        this.frozen = update.freezeEmbeddings() && name.equals(Network.EMBEDDING);
        this.decoupledDecay = (float) update.decoupledDecay(workspace.layout.tensor(name));
        this.names = frozen ? List.of() : update.rule().moments();
        this.moments = names.stream().map(moment -> value.twin(workspace.arena)).toArray(Matrix[]::new);
        this.mapping = mapping;
    }

    void beginStep(Route route, double learningRate) {
        this.route = route;
        this.fusedScale = (float) -learningRate;
    }

    final boolean isFused() {
        return route == Route.FUSED;
    }

    /** What a gradient is multiplied by as it is added: to the weights if fused, and otherwise to its store. */
    final float gradientScale() {
        return isFused() ? fusedScale : 1;
    }

    abstract double squaredGradientNorm();

    /** Uses up the gradient to move the weights. */
    abstract void descend(Descent descent);

    /** Uses up the gradient to fill its part of an array of zeros that is laid out as the parameters. */
    abstract void takeGradient(float[] parameters);

    void load(State state) {
        mapping.read(state.parameters().values(), value);
        for (int i = 0; i < moments.length; i++) {
            float[] stored = state.moments().get(names.get(i));
            if (stored != null) {
                mapping.read(stored, moments[i]);
            }
        }
    }

    /** Fills in its part of the state, and returns that with its lag, if it has one. */
    State save(State state) {
        write(state);
        return state;
    }

    final void write(State state) {
        mapping.write(value, state.parameters().values());
        for (int i = 0; i < moments.length; i++) {
            mapping.write(moments[i], Objects.requireNonNull(state.moments().get(names.get(i))));
        }
    }
}
