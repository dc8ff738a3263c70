package org.smallbatch.engine.gpu;

import java.util.List;
import org.smallbatch.model.Layer;

/** Half of a Transformer's block: its input, plus what some stages make of it. The first of those is a norm. */
record ResidualStage(Activation input, List<Stage> inner) implements Stage {
    static ResidualStage attention(Workspace workspace, Layer.Block block, Activation input, AttentionStage.Room room) {
        var norm = new NormStage(workspace, block.tensor("attention_norm"), input, true);
        var qkv = LinearStage.of(
                workspace, block.tensor("qkv"), norm.output(), new UnitRows(3 * block.heads(), block.headSize()));
        var attention = new AttentionStage(workspace, block, qkv.output(), room);
        var mix = LinearStage.of(workspace, block.tensor("mix"), attention.output(), input.units());
        return new ResidualStage(
                input, List.of(norm, qkv, attention, mix, new DropoutStage(block.attentionSite(), mix.output())));
    }

    static ResidualStage mlp(Workspace workspace, Layer.Block block, Activation input) {
        var norm = new NormStage(workspace, block.tensor("mlp_norm"), input, true);
        var up = LinearStage.of(workspace, block.tensor("up"), norm.output(), UnitRows.of(block.hidden()));
        var gelu = new GeluStage(up.output(), workspace.after(input, up.output().units()));
        var down = LinearStage.of(workspace, block.tensor("down"), gelu.output(), input.units());
        return new ResidualStage(
                input, List.of(norm, up, gelu, down, new DropoutStage(block.mlpSite(), down.output())));
    }

    @Override
    public Activation output() {
        return inner.get(inner.size() - 1).output();
    }

    @Override
    public boolean allowsDeferring() {
        return inner.stream().allMatch(Stage::allowsDeferring);
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        inner.forEach(stage -> stage.forward(tape, chunk));
        tape.addRows(
                output().values().at(),
                Matrix.dense(input.values().at(), 1, input.of(chunk).values().size()),
                1);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        tape.copy(
                input.gradient().at(),
                output().gradient().at(),
                input.of(chunk).gradient().size());
        for (int i = inner.size() - 1; i >= 0; i--) {
            inner.get(i).backward(tape, chunk, sink);
        }
    }
}
