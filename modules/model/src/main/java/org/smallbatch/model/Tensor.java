package org.smallbatch.model;

import java.util.List;

/** One named, row-major array of weights, and its place among a network's parameters. */
public record Tensor(String name, List<Integer> shape, int offset, int length, Initialiser start) {

    /** A bias is not. */
    public boolean isMatrix() {
        return shape.size() > 1;
    }

    public int end() {
        return offset + length;
    }
}
