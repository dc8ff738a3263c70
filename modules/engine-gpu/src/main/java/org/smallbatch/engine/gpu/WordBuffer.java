package org.smallbatch.engine.gpu;

import java.util.Arrays;

/** A growing list of 4-byte words. */
final class WordBuffer {
    private int[] words = new int[1024];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return words[index];
    }

    void set(int index, int word) {
        words[index] = word;
    }

    void add(int... more) {
        add(more, 0, more.length);
    }

    void add(WordBuffer source, int from, int length) {
        add(source.words, from, length);
    }

    private void add(int[] source, int from, int length) {
        if (size + length > words.length) {
            words = Arrays.copyOf(words, Math.max(size + length, 2 * words.length));
        }
        System.arraycopy(source, from, words, size, length);
        size += length;
    }

    void clear() {
        size = 0;
    }

    /** Longer than the list, and valid until that next grows. */
    int[] array() {
        return words;
    }
}
