package org.smallbatch.engine.dl4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Workload;

/**
 * Rows of a batch that go through the graph together, padded on the right to the longest. A place is one position of
 * one row, numbered as DL4J numbers them: {@code position * size() + row}.
 *
 * @param rows [size] each one's index in the batch, the longest first
 * @param fewestPositions at least 1, so that an empty sentence is one token of padding
 */
record Chunk(Batch batch, int[] rows, int fewestPositions) {
    static final Chunk NONE =
            new Chunk(new Batch(Examples.of(Task.TAGGING, new int[0][], new int[0][]), 0), new int[0], 1);

    /** Evaluation runs in chunks too, so that even at batch size 1 they hold this many places. */
    private static final int FEWEST_PLACES = 512;

    private static final int MOST_PLACES = 4096;
    private static final long MOST_FLOATS = 96L << 20;

    /** How many places a chunk of this workload may have. */
    static int mostPlaces(Workload workload) {
        long wanted = Math.max(FEWEST_PLACES, (long) workload.batchSize() * workload.longestRow());
        long allowed = Math.min(MOST_PLACES, MOST_FLOATS / floatsPerPlace(workload));
        return (int) Math.max(Math.max(1, workload.longestRow()), Math.min(wanted, allowed));
    }

    /** An upper estimate of what DL4J's workspaces hold for each place. */
    static long floatsPerPlace(Workload workload) {
        Network network = workload.network();
        long floats =
                16L * network.embeddingSize() + (network.task() == Task.CLASSIFICATION ? 0 : 6L * network.outputs());
        for (Layer layer : network.layers()) {
            floats += (layer instanceof Layer.Dropout ? 4L : layer.pools() ? 12L : 36L) * layer.width();
            if (layer instanceof Layer.Block block) {
                floats += 30L * block.hidden() + 60L * block.width() + 10L * block.heads() * workload.longestRow();
            }
            if (layer instanceof Layer.Foreign own) {
                floats += 36L
                        * own.tensors().stream()
                                .mapToLong(tensor -> tensor.shape().get(0))
                                .sum();
            }
            if (layer instanceof Layer.Convolutions filters) {
                floats += 4L
                        * filters.inputs()
                        * filters.widths().stream().mapToLong(width -> width).sum();
            }
        }
        return floats;
    }

    /**
     * Groups rows of like length, and leaves out those with no label. A user's layers get no padding at all, since not
     * all of DL4J's heed a mask.
     */
    static List<Chunk> split(Batch batch, Workload workload) {
        int mostPlaces = mostPlaces(workload);
        boolean pads = !workload.network().has(Layer.Foreign.class);
        int[] rows = IntStream.range(0, batch.size())
                .filter(row -> classifies(batch) || batch.length(row) > 0)
                .boxed()
                .sorted(Comparator.comparingInt(row -> -batch.length(row)))
                .mapToInt(row -> row)
                .toArray();
        // SameDiff's gradients are wrong for a single place. MaskingContract guards this.
        int fewestPositions = workload.network().has(Layer.Block.class) ? 2 : 1;
        List<Chunk> chunks = new ArrayList<>();
        for (int from = 0; from < rows.length; ) {
            int to = Math.min(rows.length, from + Math.max(1, mostPlaces / Math.max(1, batch.length(rows[from]))));
            while (!pads && batch.length(rows[to - 1]) < batch.length(rows[from])) {
                to--;
            }
            chunks.add(new Chunk(batch, Arrays.copyOfRange(rows, from, to), fewestPositions));
            from = to;
        }
        return chunks;
    }

    /** All the sentences or, where state is carried, one window after another of a single stream. */
    static List<Chunk> ofAll(Examples examples, Workload workload) {
        int mostPlaces = mostPlaces(workload);
        if (!workload.network().carriesState()) {
            var batch = new Batch(examples, examples.sentences());
            IntStream.range(0, examples.sentences()).forEach(batch::addSentence);
            return split(batch, workload);
        }
        List<Chunk> windows = new ArrayList<>();
        for (int start = 0; start < examples.tokens().length; start += mostPlaces) {
            var window = new Batch(examples, 1);
            window.addWindow(start, Math.min(mostPlaces, examples.tokens().length - start));
            windows.add(new Chunk(window, new int[] {0}, 1));
        }
        return windows;
    }

    int size() {
        return rows.length;
    }

    int positions() {
        return Math.max(fewestPositions, length(0));
    }

    int length(int row) {
        return batch.length(rows[row]);
    }

    int token(int row, int position) {
        return batch.examples().tokens()[batch.tokenStart(rows[row]) + position];
    }

    /** For each row of the logits, the index of its label in the examples, or -1 at padding. */
    int[] labelIndices() {
        int[] indices = new int[classifies(batch) ? size() : size() * positions()];
        for (int place = 0; place < indices.length; place++) {
            int row = place % size();
            int position = place / size();
            indices[place] = classifies(batch) || position < length(row) ? batch.labelStart(rows[row]) + position : -1;
        }
        return indices;
    }

    /** For each row of the logits, its label, or -1 at padding. */
    int[] labels() {
        int[] labels = batch.examples().labels();
        return Arrays.stream(labelIndices()).map(i -> i < 0 ? -1 : labels[i]).toArray();
    }

    private static boolean classifies(Batch batch) {
        return batch.examples().task() == Task.CLASSIFICATION;
    }
}
