package org.smallbatch.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.smallbatch.base.InputException;

/** A network's tensors, laid end to end. */
public record Layout(List<Tensor> tensors) {
    /** All parameters share one Java array. */
    private static final int MAX_PARAMETERS = 2_000_000_000;

    public int length() {
        return tensors.get(tensors.size() - 1).end();
    }

    public Tensor tensor(String name) {
        return tensors.stream()
                .filter(tensor -> tensor.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no tensor is named " + name));
    }

    public static final class Builder {
        private final List<Tensor> tensors = new ArrayList<>();
        private int offset;

        void add(String name, Initialiser start, Integer... shape) {
            double length = Arrays.stream(shape).mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
            if (offset + length > MAX_PARAMETERS) {
                throw new InputException(String.format(
                        Locale.ROOT,
                        "the model has at least %,.0f parameters (%s is %s) and the limit is %,d; make it smaller",
                        offset + length,
                        name,
                        List.of(shape),
                        MAX_PARAMETERS));
            }
            tensors.add(new Tensor(name, List.of(shape), offset, (int) length, start));
            offset += (int) length;
        }

        Layout build() {
            return new Layout(List.copyOf(tensors));
        }
    }
}
