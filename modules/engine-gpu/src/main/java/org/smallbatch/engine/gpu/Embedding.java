package org.smallbatch.engine.gpu;

import org.smallbatch.data.Batch;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;

/** The first stage: it lays a chunk out as places.cl does, and records the lookups of embedding.cl. */
final class Embedding implements Stage {
    // The sizes of struct Place, struct Span and struct Link.
    static final int PLACE_WORDS = 4;
    private static final int SPAN_WORDS = 2;
    private static final int LINK_WORDS = 2;

    /** Linking compares every position with every other, so a very long row is taken in parts. */
    private static final int MOST_LINKED = 2048;

    /** The gradient of the vectors at some positions, whose repeats have been linked. */
    record Linked(Matrix table, Matrix gradient, int places, int links) {

        /** Adds it to the table, or to the table's likeness {@code shift} words further on. */
        void scatter(Tape tape, int shift, Scale scale) {
            lookUp(tape, Op.SCATTER, table.movedBy(shift), gradient, places, links, scale);
        }

        /** Adds the squared norm of what it would add to {@link Clipping#squares()}. */
        void measure(Tape tape, int squares) {
            lookUp(tape, Op.MEASURE_VECTORS, table, gradient, places, links, Scale.ONE)
                    .fields(squares);
        }
    }

    private final Matrix table;
    private final Activation vectors;
    private final int links;
    private final int sentencePlaces;
    private final int spans;
    private final boolean packs;
    private final int paddingToken;

    Embedding(Workspace workspace) {
        Network network = workspace.workload().network();
        var units = UnitRows.of(network.embeddingSize());
        table = workspace.layout().matrix(Network.EMBEDDING, UnitRows.of(network.vocabulary()), units);
        vectors = workspace.activation(
                units,
                workspace.words(PLACE_WORDS),
                false,
                !workspace.workload().update().freezeEmbeddings());
        links = workspace.space().take(MOST_LINKED * LINK_WORDS);
        sentencePlaces = workspace.words(PLACE_WORDS);
        spans = workspace.words(SPAN_WORDS);
        packs = !(network.layers().get(0) instanceof Layer.Convolutions);
        paddingToken = network.pads() ? 0 : Tape.NONE;
    }

    int sentencePlaces() {
        return sentencePlaces;
    }

    int spans() {
        return spans;
    }

    @Override
    public Activation output() {
        return vectors;
    }

    @Override
    public void forward(Tape tape, Chunk chunk) {
        if (packs) {
            chunk.packing().place(tape, chunk.batch(), paddingToken, vectors.places());
        } else {
            placeEndToEnd(tape, chunk);
        }
        lookUp(tape, Op.GATHER, table, vectors.of(chunk).values(), vectors.places(), links, Scale.ONE);
    }

    private void placeEndToEnd(Tape tape, Chunk chunk) {
        Batch batch = chunk.batch();
        tape.add(Op.PLACE_SENTENCES, (long) chunk.rows() * Space.ALIGNMENT * PLACE_WORDS)
                .fields(chunk.rows(), chunk.from(), vectors.places(), sentencePlaces, spans);
        int position = 0;
        for (int row = chunk.from(); row < chunk.to(); row++) {
            tape.fields(batch.tokenStart(row), batch.labelStart(row), position, batch.length(row));
            position += batch.length(row);
        }
    }

    @Override
    public void backward(Tape tape, Chunk chunk, GradientSink sink) {
        int positions = chunk.packing().positions();
        for (int first = 0; first < positions; first += MOST_LINKED) {
            Matrix part =
                    vectors.gradient().movedBy(first * table.columns()).top(Math.min(MOST_LINKED, positions - first));
            int ownPlaces = vectors.places() + first * PLACE_WORDS;
            lookUp(tape, Op.LINK_REPEATS, table, part, ownPlaces, links, Scale.ONE);
            sink.addVectors(tape, new Linked(table, part, ownPlaces, links));
        }
    }

    private static Tape lookUp(Tape tape, Op op, Matrix table, Matrix rows, int places, int links, Scale scale) {
        return tape.add(op, 2L * rows.size())
                .fields(rows.rows(), rows.quads(), places, links, table.at(), rows.at())
                .fields(Tape.bits(scale.constant()), scale.factor());
    }
}
