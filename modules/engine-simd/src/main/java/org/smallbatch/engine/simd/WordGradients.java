package org.smallbatch.engine.simd;

import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Workload;

/** The rows of the embedding's gradient that a batch used. */
final class WordGradients {
    final TokenSet used;

    /** By the index of each used token. Whoever uses a row up leaves it zero. */
    final Matrix rows;

    private final Squares squares;

    WordGradients(Workspace workspace, Workload workload) {
        Arena arena = workspace.arena;
        Network network = workload.network();
        long tokens = workload.update().freezeEmbeddings() ? 0 : (long) workload.batchSize() * workload.longestRow();
        int mostUsed = (int) Math.min(network.vocabulary(), tokens);
        this.used = new TokenSet(arena, network.vocabulary(), mostUsed);
        this.rows = Matrix.of(arena, mostUsed, network.embeddingSize());
        this.squares = new Squares(workspace.crew, rows);
    }

    double squaredNorm() {
        return squares.of(used.size());
    }

    void add(int token, Matrix dx, int row) {
        VectorKernels.addScaled(rows.data, rows.at(used.add(token)), 1, dx.data, dx.at(row), rows.width);
    }

    void clear() {
        rows.clearRows(used.size());
        used.clear();
    }
}
