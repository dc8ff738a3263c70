package org.smallbatch.engine.simd;

/** Where the words' vectors are read, and their gradients go. */
sealed interface Lookup permits Embedding, TiedEmbedding {
    /** Overwrites a row of x with a token's vector. */
    void copyTo(Matrix x, int row, int token);

    /** Adds a row of dx to a token's gradient. */
    void addGradient(int token, Matrix dx, int row);
}
