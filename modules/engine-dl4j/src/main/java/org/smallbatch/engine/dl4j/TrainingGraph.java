package org.smallbatch.engine.dl4j;

import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.deeplearning4j.nn.api.FwdPassType;
import org.deeplearning4j.nn.conf.CacheMode;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Runs DL4J's forward and backward passes without {@code fit}, which clears the state and cannot clip a global norm. */
final class TrainingGraph extends ComputationGraph {
    private static final long serialVersionUID = 1L;

    private final boolean ownLstms;

    /** @param ownLstms whether its LSTMs are {@link SinglePassLstm}s. Not every stock layer can go on from a state */
    TrainingGraph(ComputationGraphConfiguration configuration, boolean ownLstms) {
        super(configuration);
        this.ownLstms = ownLstms;
        configuration.setTbpttBackLength(Integer.MAX_VALUE);
        // Otherwise each backward pass erases the state that it has reached.
        clearTbpttState = false;
        init();
        // Convolutions then keep their forward pass for the backward one.
        if (ownLstms) {
            setCacheMode(CacheMode.HOST);
            configuration.setCacheMode(CacheMode.HOST);
        }
        initGradientsView();
    }

    /** Overwrites the gradient. Each LSTM goes on from its stored state, and stores its last. */
    void forwardAndBackward(INDArray tokens) {
        try (MemoryWorkspace unused = openActivations()) {
            // The output layer checks the labels' shape, and ExactLoss reads their values from the chunk.
            setLabels(tokens.reshape(tokens.size(0), 1, tokens.size(1)));
            forward(tokens, true, getOutputLayerIndices());
            calcBackpropGradients(true, ownLstms);
        }
    }

    /** Hands over the logits, one row for each place or sentence, which are valid only during the call. */
    void infer(INDArray tokens, Consumer<INDArray> reader) {
        try (MemoryWorkspace unused = openActivations()) {
            INDArray logits =
                    Objects.requireNonNull(forward(tokens, false, new int[0]).get(Blueprint.OUTPUT));
            reader.accept(
                    logits.rank() == 2
                            ? logits
                            : logits.permute(0, 2, 1).reshape('f', tokens.length(), logits.size(1)));
            clearLayersStates();
        }
    }

    /** As the inherited method, without its full garbage collection. */
    @Override
    public void close() {
        flattenedParams.close();
        flattenedGradients.close();
        Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
    }

    private Map<String, INDArray> forward(INDArray tokens, boolean training, int[] skipped) {
        return ffToLayerActivationsInWS(
                training,
                -1,
                skipped,
                ownLstms ? FwdPassType.RNN_ACTIVATE_WITH_STORED_STATE : FwdPassType.STANDARD,
                !training,
                new INDArray[] {tokens},
                null,
                null,
                false);
    }

    private static MemoryWorkspace openActivations() {
        return Nd4j.getWorkspaceManager().getAndActivateWorkspace(WS_ALL_LAYERS_ACT_CONFIG, WS_ALL_LAYERS_ACT);
    }
}
