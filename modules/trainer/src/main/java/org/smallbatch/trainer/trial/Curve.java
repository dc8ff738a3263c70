package org.smallbatch.trainer.trial;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.smallbatch.trainer.result.Evaluation;

/** An unchanging list of evaluations that shares its points with the longer ones made from it, so adding one takes no copy. */
final class Curve extends AbstractList<Evaluation> implements RandomAccess {
    private final List<Evaluation> shared;
    private final int size;

    private Curve(List<Evaluation> shared) {
        this.shared = shared;
        this.size = shared.size();
    }

    static List<Evaluation> extended(List<Evaluation> points, Evaluation next) {
        List<Evaluation> all = points instanceof Curve curve && curve.size == curve.shared.size()
                ? curve.shared
                : new ArrayList<>(points);
        all.add(next);
        return new Curve(all);
    }

    @Override
    public Evaluation get(int index) {
        return shared.get(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
