package org.smallbatch.engine.contract;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.smallbatch.model.Network;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Rule.Moment;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.State;

/** The weights and moments after one {@link Update}, in double precision. */
final class ReferenceStep {
    final double[] weights;
    private final Map<Moment, double[]> moments = new EnumMap<>(Moment.class);
    private final State before;

    ReferenceStep(Update update, State before, Parameters gradient, double rate, long step) {
        this.before = before;
        this.weights = Closeness.widened(before.parameters().values());
        double clipFactor = update.clipFactor(gradient.norm());
        for (Tensor tensor : gradient.network().layout().tensors()) {
            boolean frozen = update.freezeEmbeddings() && tensor.name().equals(Network.EMBEDDING);
            for (int i = tensor.offset(); !frozen && i < tensor.end(); i++) {
                double g = clipFactor * gradient.values()[i] + update.coupledDecay() * weights[i];
                weights[i] -= rate * (update.decoupledDecay(tensor) * weights[i] + move(update.rule(), i, g, step));
            }
        }
    }

    double[] moment(Moment name) {
        return moments.computeIfAbsent(name, absent -> Closeness.widened(Closeness.moment(before, name)));
    }

    private double move(Rule rule, int i, double g, long step) {
        List<Moment> names = rule.moments();
        double[] own = Arrays.copyOf(
                names.stream().mapToDouble(name -> moment(name)[i]).toArray(), 2);
        double move = rule.move(own, g, step);
        names.forEach(name -> moment(name)[i] = own[names.indexOf(name)]);
        return move;
    }
}
