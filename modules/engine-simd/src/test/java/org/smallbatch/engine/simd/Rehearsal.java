package org.smallbatch.engine.simd;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.smallbatch.data.Batches;
import org.smallbatch.data.Task;
import org.smallbatch.model.Dropout;
import org.smallbatch.model.Networks;
import org.smallbatch.model.Rule;
import org.smallbatch.model.Update;
import org.smallbatch.model.engine.Workload;

/** Run by {@link CompilationTest} in a JVM of its own. Prints a line for each workload. */
final class Rehearsal {
    /** High enough for sparse products at any vector width. */
    private static final Dropout DROPOUT = new Dropout(0.7, 7);

    private static final Update CLIPPED = Update.sgd(0, 0, 0.5, false);

    /** Between them they reach every kernel and every route. */
    static final List<Workload> WORKLOADS = List.of(
            new Workload(Networks.cnn(40, 24, List.of(2, 3), 9, 3), Update.PLAIN, 1, 12),
            new Workload(Networks.cnn(40, 24, List.of(2), 9, 3), Update.sgd(0.9, 0.01, 0.5, false), 7, 5),
            new Workload(Networks.bilstmTagger(40, 11, 21, 5), Update.PLAIN, 1, 7),
            new Workload(Networks.lstm(170, 11, 10, 1), CLIPPED, 2, 4),
            new Workload(Networks.lstm(30, 3, 100, 1), Update.PLAIN, 1, 17),
            new Workload(Networks.lstm(30, 10, 10, 1).tied(), CLIPPED, 1, 3),
            new Workload(
                    Networks.bilstmClassifier(90, 5, 4, 2),
                    new Update(new Rule.Adadelta(0.9, 1e-6), 0, 1, false),
                    1,
                    3),
            new Workload(
                    Networks.transformer(Task.CLASSIFICATION, 90, 32, 9, 1, 1, 3),
                    new Update(new Rule.Adam(0.9, 0.99, 1e-8, true), 0.1, 1, false),
                    1,
                    4));

    private Rehearsal() {}

    /** Its argument is the number of steps that warm the JIT. */
    public static void main(String[] arguments) {
        int warmUp = Integer.parseInt(arguments[0]);
        WORKLOADS.forEach(workload -> train(workload, warmUp));
        WORKLOADS.forEach(workload -> System.out.println(train(workload, 4)));
    }

    /** A hash of the weights after so many steps, and the bytes that the steps allocated. */
    private static String train(Workload workload, int steps) {
        var samples = new Samples();
        Batches batches = samples.batches(workload, 50);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (var learner = SimdLearner.load(workload, samples.state(workload.network()))) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < steps; step++) {
                learner.step(batches.at(step), 0.01, DROPOUT, step);
            }
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            return Arrays.hashCode(learner.save().parameters().values()) + " " + allocated;
        }
    }
}
