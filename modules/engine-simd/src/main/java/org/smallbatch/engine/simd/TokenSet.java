package org.smallbatch.engine.simd;

/** Numbers distinct tokens in order of arrival. Clearing it costs its size, not the vocabulary's. */
final class TokenSet {
    private final int[] indexPlusOne;
    private final int[] tokens;
    private int size;

    TokenSet(Arena arena, int vocabulary, int capacity) {
        this.indexPlusOne = arena.ints(vocabulary);
        this.tokens = arena.ints(capacity);
    }

    /** Adds a token if it is new, and returns its index. */
    int add(int token) {
        if (indexPlusOne[token] == 0) {
            tokens[size++] = token;
            indexPlusOne[token] = size;
        }
        return indexPlusOne[token] - 1;
    }

    int token(int index) {
        return tokens[index];
    }

    int size() {
        return size;
    }

    void clear() {
        for (int i = 0; i < size; i++) {
            indexPlusOne[tokens[i]] = 0;
        }
        size = 0;
    }
}
