package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/** A chunk of sentences, with each token replaced by its index among the chunk's distinct words. */
final class Sentences {
    final TokenSet words;

    /** One for each sentence. */
    final Places places;

    private final int[] starts;
    private final int[] wordIndices;

    Sentences(Arena arena, int vocabulary, ChunkSize size) {
        this.words = new TokenSet(arena, vocabulary, size.tokens());
        this.places = new Places(arena, size.rows());
        this.starts = arena.ints(size.rows() + 1L);
        this.wordIndices = arena.ints(size.tokens());
    }

    /** Takes the batch's rows from {@code first} up to {@code end}. */
    void read(Batch batch, int first, int end) {
        words.clear();
        places.clear();
        int[] tokens = batch.examples().tokens();
        int next = 0;
        for (int row = first; row < end; row++) {
            for (int position = 0; position < batch.length(row); position++) {
                wordIndices[next++] = words.add(tokens[batch.tokenStart(row) + position]);
            }
            places.add(row, 0);
            starts[places.count()] = next;
        }
    }

    int count() {
        return places.count();
    }

    int length(int sentence) {
        return starts[sentence + 1] - starts[sentence];
    }

    int word(int sentence, int position) {
        return wordIndices[starts[sentence] + position];
    }
}
