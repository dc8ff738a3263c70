package org.smallbatch.engine.simd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.smallbatch.model.Layout;
import org.smallbatch.model.Network;
import org.smallbatch.model.Tensor;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/** What the layers of one trial share. It makes their matrices and weights, and keeps a list of the weights. */
final class Workspace {
    final Arena arena;
    final Network network;
    final Update update;
    final Products products;
    final SparseProducts sparseProducts;
    final Crew crew;
    final Grams grams;
    final DropoutMasks dropout = new DropoutMasks();

    final Carried carried = new Carried();
    final Layout layout;
    private final List<Weights> weights = new ArrayList<>();
    private final Map<String, Matrix> scratchByName = new HashMap<>();

    Workspace(Arena arena, Workload workload) {
        this.arena = arena;
        this.network = workload.network();
        this.update = workload.update();
        this.crew = new Crew(arena);
        var segments = new Segments(crew);
        this.products = new Products(crew, segments);
        this.sparseProducts = new SparseProducts(crew, segments);
        this.grams = new Grams(crew, segments);
        this.layout = network.layout();
    }

    Matrix matrix(int rows, int columns) {
        return Matrix.of(arena, rows, columns);
    }

    /** Shared by all who ask under this name, and so for the same rows. */
    Matrix scratch(String name, int rows, int columns) {
        return scratchByName.computeIfAbsent(name + columns, any -> matrix(rows, columns));
    }

    /** The same for a block's inner units. */
    Matrix innerScratch(String name, int rows, int units) {
        return scratchByName.computeIfAbsent(name + units, any -> Matrix.ofInnerColumns(arena, rows, units));
    }

    Activations activations(Places places, int width, boolean trains) {
        return new Activations(matrix(places.capacity(), width), matrix(places.capacity(), width), places, trains);
    }

    /** Shared by all who ask for this shape, which keeps it in the cache. */
    Matrix bandedScratch(int rows, int columns) {
        return scratchByName.computeIfAbsent(rows + "x" + columns, any -> Matrix.banded(arena, rows, columns));
    }

    /** PyTorch's [outputs, inputs], held as [inputs, outputs] so that vectors run along the outputs. */
    Weights linear(String name) {
        List<Integer> shape = layout.tensor(name).shape();
        return linear(name, Matrix.banded(arena, shape.get(1), shape.get(0)));
    }

    /** The first of two linear layers with an inner function between them. */
    Weights widening(String name) {
        List<Integer> shape = layout.tensor(name).shape();
        return linear(name, Matrix.ofInnerColumns(arena, shape.get(1), shape.get(0)));
    }

    /** The same for attention. Each head's queries, keys and values lie together, so the core that makes them uses them. */
    Weights wideningByHeads(String name, int headSize) {
        Tensor tensor = layout.tensor(name);
        int width = tensor.shape().get(1);
        return add(name, Matrix.ofInnerColumns(arena, width, 3 * width), new Mapping(headSize, (input, column) -> {
            int run = column / headSize;
            int output = run % 3 * width + run / 3 * headSize + column % headSize;
            return tensor.offset() + output * width + input;
        }));
    }

    Weights narrowing(String name) {
        List<Integer> shape = layout.tensor(name).shape();
        return linear(name, Matrix.ofInnerRows(arena, shape.get(1), shape.get(0)));
    }

    private Weights linear(String name, Matrix value) {
        Tensor tensor = layout.tensor(name);
        int inputs = tensor.shape().get(1);
        return add(name, value, new Mapping((input, output) -> tensor.offset() + output * inputs + input));
    }

    /** Held as [1, outputs]. */
    Weights bias(String name) {
        Tensor tensor = layout.tensor(name);
        return add(name, matrix(1, tensor.length()), new Mapping((row, output) -> tensor.offset() + output));
    }

    /** PyTorch's [filters, inputs, taps], held as [taps * filters, inputs] with the last tap first. */
    Weights filters(String name) {
        Tensor tensor = layout.tensor(name);
        int filters = tensor.shape().get(0);
        int inputs = tensor.shape().get(1);
        int taps = tensor.shape().get(2);
        return add(name, Matrix.banded(arena, taps * filters, inputs), new Mapping((row, input) -> {
            int tap = taps - 1 - row / filters;
            return tensor.offset() + (row % filters * inputs + input) * taps + tap;
        }));
    }

    private Weights add(String name, Matrix value, Mapping mapping) {
        var added = new Weights(this, name, value, mapping);
        weights.add(added);
        return added;
    }

    Lookup embedding(Workload workload) {
        if (!network.softmax().tied()) {
            return new Embedding(this, workload);
        }
        var tied = new TiedEmbedding(this, workload);
        weights.add(tied);
        return tied;
    }

    List<Weights> weights() {
        return weights;
    }
}
