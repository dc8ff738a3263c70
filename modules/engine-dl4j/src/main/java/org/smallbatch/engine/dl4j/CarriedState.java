package org.smallbatch.engine.dl4j;

import static org.deeplearning4j.nn.layers.recurrent.LSTM.STATE_KEY_PREV_ACTIVATION;
import static org.deeplearning4j.nn.layers.recurrent.LSTM.STATE_KEY_PREV_MEMCELL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.deeplearning4j.nn.api.layers.RecurrentLayer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;

/** Moves a state, laid out as {@link Network#carriedLength} says, into and out of a graph. */
final class CarriedState {
    private static final List<String> KEYS = List.of(STATE_KEY_PREV_ACTIVATION, STATE_KEY_PREV_MEMCELL);

    /** The h or c of one LSTM, which in one stream's state would begin at {@code start}. */
    private record Part(RecurrentLayer lstm, String key, int start, int size) {
        /** A chunk's streams are consecutive, being equally long. */
        int offset(Chunk chunk) {
            return start * chunk.batch().size() + chunk.rows()[0] * size;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final TrainingGraph graph;

    CarriedState(TrainingGraph graph, Network network) {
        this.graph = graph;
        int length = 0;
        for (Layer layer : network.layers()) {
            if (network.carriesState() && layer instanceof Layer.Lstm lstm) {
                var running = (RecurrentLayer)
                        graph.getLayer(Blueprint.lstmName(lstm.directions().get(0)));
                for (String key : KEYS) {
                    parts.add(new Part(running, key, length, lstm.hidden()));
                    length += lstm.hidden();
                }
            }
        }
    }

    /** Starts the next pass from the state of a chunk's streams. */
    void put(float[] state, Chunk chunk) {
        graph.rnnClearPreviousState();
        for (Part part : parts) {
            float[] values =
                    Arrays.copyOfRange(state, part.offset(chunk), part.offset(chunk) + chunk.size() * part.size);
            Map<String, INDArray> arrays = part.lstm.rnnGetTBPTTState();
            arrays.put(
                    part.key,
                    Nd4j.create(values).reshape('c', chunk.size(), part.size).dup('f'));
            part.lstm.rnnSetTBPTTState(arrays);
        }
    }

    /** Overwrites the state of a chunk's streams with that which the last pass reached. */
    void take(float[] state, Chunk chunk) {
        for (Part part : parts) {
            INDArray reached =
                    Objects.requireNonNull(part.lstm.rnnGetTBPTTState().get(part.key));
            System.arraycopy(reached.dup('c').data().asFloat(), 0, state, part.offset(chunk), chunk.size() * part.size);
        }
    }
}
