package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.model.Layer;

/** An {@link Lstm} from the left and, if the layer reads both ways, one from the right. They write side by side. */
final class LstmStage implements Stage {
    private final List<Lstm> directions = new ArrayList<>();
    private final Activation input;
    private final Activation output;
    private final int hidden;
    private final int index;
    private final boolean carries;

    LstmStage(Workspace workspace, Layer.Lstm layer, Activation input) {
        this.input = input;
        for (String name : layer.directions()) {
            directions.add(new Lstm(workspace, name, !directions.isEmpty(), input.units(), layer.hidden()));
        }
        output = workspace.activation(new UnitRows(directions.size(), layer.hidden()), input.places(), false, true);
        hidden = output.units().paddedSize();
        index = layer.index();
        carries = workspace.workload().network().carriesState();
    }

    @Override
    public Activation output() {
        return output;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        int hAt = chunk.carry().at() + (2 * index * chunk.carry().streams() + chunk.from()) * hidden;
        int cAt = hAt + chunk.carry().streams() * hidden;
        for (int i = 0; i < directions.size(); i++) {
            Lstm lstm = directions.get(i);
            boolean goesOn = carries && i == 0 && chunk.batch().continues();
            lstm.startFrom(tape, chunk.rows(), goesOn ? hAt : Tape.NONE, goesOn ? cAt : Tape.NONE);
            lstm.forward(
                    tape,
                    chunk.packing(),
                    input.of(chunk).values(),
                    output.values().columns(i * hidden, hidden));
        }
        if (carries && chunk.carry().kept()) {
            directions.get(0).keepState(tape, chunk.rows(), hAt, cAt);
        }
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        for (int i = 0; i < directions.size(); i++) {
            Matrix dOutput = output.gradient().columns(i * hidden, hidden);
            directions.get(i).backward(tape, chunk.packing(), input.of(chunk), dOutput, sink);
        }
    }
}
