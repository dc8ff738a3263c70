package org.smallbatch.engine.gpu;

import org.smallbatch.model.Layer;

/** Records attention.cl. The backward pass works the shares out again, so that all blocks can keep them in one place. */
final class AttentionStage implements Stage {
    /** What the blocks of one network share. The addresses are those of struct Heads and struct Rotation. */
    record Room(Layer.Block block, int longest, int shares, int dShares, int turns) {
        static Room of(Workspace workspace, Layer.Block block) {
            int longest = workspace.workload().longestRow();
            long perPosition = (long) block.heads() * longest;
            return new Room(
                    block,
                    longest,
                    workspace.words(perPosition),
                    workspace.words(perPosition),
                    workspace.space().take((long) longest * block.headSize()));
        }

        /** What belongs at {@link #turns}. A card's own sine loses digits at large angles. */
        float[] cosinesAndSines() {
            float[] table = new float[longest * block.headSize()];
            for (int at = 0; at < table.length; at += 2) {
                double angle = block.angle(at / block.headSize(), at % block.headSize() / 2);
                table[at] = (float) StrictMath.cos(angle);
                table[at + 1] = (float) StrictMath.sin(angle);
            }
            return table;
        }
    }

    private static final int QUERIES = 0;
    private static final int KEYS = 1;
    private static final int VALUES = 2;

    private final Layer.Block block;
    private final Room room;
    private final Activation qkv;
    private final Activation output;
    private final int headQuads;
    private final double scoreScale;

    AttentionStage(Workspace workspace, Layer.Block block, Activation qkv, Room room) {
        this.block = block;
        this.room = room;
        this.qkv = qkv;
        output = workspace.after(qkv, new UnitRows(block.heads(), block.headSize()));
        headQuads = output.units().paddedSize() / 4;
        scoreScale = 1 / Math.sqrt(block.headSize());
    }

    @Override
    public Activation output() {
        return output;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        if (chunk.packing().longest() > room.longest()) {
            throw new IllegalArgumentException(
                    "a row of " + chunk.packing().longest() + " tokens is longer than the workload's longest row");
        }
        rotate(tape, chunk, qkv.values(), 1);
        share(tape, chunk);
        add(tape, Op.WEIGH_TAKEN, chunk, room.shares(), output.values(), part(qkv.values(), VALUES), 1);
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        Matrix values = qkv.values();
        Matrix gradient = qkv.gradient();
        share(tape, chunk);
        add(tape, Op.WEIGH_GIVEN, chunk, room.shares(), part(gradient, VALUES), output.gradient(), 1);
        add(tape, Op.SCORE, chunk, room.dShares(), output.gradient(), part(values, VALUES), 1);
        add(tape, Op.UNSHARE, chunk, room.shares(), Matrix.dense(room.dShares(), 0, 0), Matrix.ABSENT, 1);
        add(tape, Op.WEIGH_TAKEN, chunk, room.dShares(), part(gradient, QUERIES), part(values, KEYS), scoreScale);
        add(tape, Op.WEIGH_GIVEN, chunk, room.dShares(), part(gradient, KEYS), part(values, QUERIES), scoreScale);
        rotate(tape, chunk, gradient, -1);
    }

    private void share(Tape tape, Chunk chunk) {
        add(tape, Op.SCORE, chunk, room.shares(), part(qkv.values(), QUERIES), part(qkv.values(), KEYS), scoreScale);
        add(tape, Op.SHARE, chunk, room.shares(), Matrix.ABSENT, Matrix.ABSENT, 1);
    }

    private Matrix part(Matrix all, int index) {
        return all.columns(index * output.units().padded(), output.units().padded());
    }

    private void rotate(Tape tape, Chunk chunk, Matrix all, int direction) {
        int positions = chunk.packing().positions();
        tape.addItems(Op.ROTATE, (long) positions * block.width(), 6)
                .fields(positions, 2 * block.heads(), headQuads, block.headSize() / 2, qkv.places())
                .fields(all.at(), all.stride(), room.turns(), Tape.bits(direction));
    }

    /** An instruction on struct Heads. */
    private void add(Tape tape, Op op, Chunk chunk, int shares, Matrix own, Matrix others, double scale) {
        Packing packing = chunk.packing();
        int longest = packing.longest();
        int itemsPerHead = op == Op.SCORE ? longest : op == Op.SHARE || op == Op.UNSHARE ? 1 : headQuads;
        tape.addItems(
                        op,
                        (long) packing.positions() * block.heads() * itemsPerHead,
                        4L * (op == Op.SCORE ? headQuads : longest))
                .fields(
                        packing.positions(),
                        packing.rows(),
                        longest,
                        block.heads(),
                        headQuads,
                        Tape.flag(block.causal()))
                .fields(qkv.places(), shares, own.at(), own.stride(), others.at(), others.stride(), Tape.bits(scale));
        packing.addRanks(tape, chunk.batch());
    }
}
