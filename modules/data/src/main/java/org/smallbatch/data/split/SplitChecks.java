package org.smallbatch.data.split;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Grouping;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.split.Partition.Selection;

/** Refuses folds and dev splits that the data cannot fill, and says what to set. */
final class SplitChecks {
    private SplitChecks() {}

    static void requireEnoughFor(int folds, Corpus corpus) {
        if (folds < 2) {
            throw new InputException("folds=" + folds + " leaves nothing to train on; use 2 or more");
        }
        if (corpus.task() == Task.CLASSIFICATION) {
            int[] counts = corpus.train().labelCounts(corpus.labels().size());
            List<String> small = IntStream.range(0, counts.length)
                    .filter(label -> counts[label] > 0 && counts[label] < folds)
                    .mapToObj(corpus.labels()::get)
                    .toList();
            if (!small.isEmpty()) {
                throw new InputException("classes with fewer examples than folds=" + folds + ": " + Phrases.list(small)
                        + "; lower `folds`, give a test_file, or mend or remove those rows");
            }
        }
        if (corpus.train().sentences() < folds) {
            throw new InputException("folds=" + folds + " would leave a test fold empty: the data has "
                    + Phrases.count(corpus.train().sentences(), "sentence") + "; lower `folds` or give a test_file");
        }
    }

    static void requireEnoughGroups(Grouping.Groups groups, int folds, Corpus corpus) {
        if (corpus.hasTest() || groups.count() >= folds) {
            return;
        }
        boolean hasDev = corpus.split(Split.DEV).isPresent();
        String advice;
        if (groups.count() > (hasDev ? 1 : 2)) {
            advice = "set folds=" + groups.count() + ", or give a test_file";
        } else if (groups.count() == 2) {
            advice = "give a test_file, or give a dev_file and set folds=2";
        } else {
            advice = hasDev ? "give a test_file" : "give a dev_file and a test_file";
        }
        throw new InputException(describe(groups) + ", too few for folds=" + folds + "; " + advice);
    }

    /** @param left how many groups are outside the test fold */
    static void requireGroupsForDev(int left, Grouping.Groups groups, int folds) {
        if (left < 2) {
            throw new InputException(describe(groups) + ", too few to set dev aside; give a dev_file"
                    + (groups.count() > folds ? ", or set folds=" + groups.count() : ""));
        }
    }

    private static String describe(Grouping.Groups groups) {
        return "train has " + Phrases.count(groups.count(), "group") + " to keep whole (by " + groups.cause() + ")";
    }

    /** Whole groups and blocks can leave a split with nothing to learn or to score, though the file has plenty. */
    static void requireUsable(Partition partition, Corpus corpus, Preparation preparation) {
        String repeat = " of repeat " + preparation.randomness().repeat();
        if (corpus.hasSpans()) {
            requireSpan(partition.test(), corpus, "the test fold" + repeat, "lower `folds`, or give a test_file");
            requireSpan(partition.dev(), corpus, "the dev split" + repeat, "give a dev_file");
            requireSpan(partition.train(), corpus, "the train split" + repeat, "give a dev_file and a test_file");
        } else if (corpus.task() == Task.CLASSIFICATION && corpus.grouping() instanceof Grouping.Groups groups) {
            int[] labels = corpus.train().labels();
            int[] train = partition.train().sentences();
            if (Arrays.stream(train).allMatch(sentence -> labels[sentence] == labels[train[0]])) {
                throw new InputException(describe(groups) + ", which leaves the train split" + repeat
                        + " a single class, " + Phrases.quote(corpus.labels().get(labels[train[0]]))
                        + "; give a dev_file and a test_file, or more groups of the other classes");
            }
        }
    }

    private static void requireSpan(Selection selection, Corpus corpus, String name, String advice) {
        if (Arrays.stream(selection.sentences())
                .noneMatch(sentence -> selection.split().hasSpan(sentence, corpus.labels()))) {
            throw new InputException(name + " has no span in its " + Phrases.count(selection.size(), "sentence")
                    + ", so every F1 would be 0; " + advice);
        }
    }
}
