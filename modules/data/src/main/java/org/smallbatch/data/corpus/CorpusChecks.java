package org.smallbatch.data.corpus;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.read.Sink;
import org.smallbatch.data.score.Span;

/** Looks for what reads without fault but would make the scores mean something else than the user thinks. */
final class CorpusChecks {
    /** Words of more ideographs or Thai letters than this are whole clauses. */
    private static final int LONGEST_UNSPACED_WORD = 8;

    /** From this share on, a network that has learnt nothing has an accuracy that looks like a result. */
    private static final double DOMINANT_SHARE = 0.8;

    private final Corpus corpus;
    private final Consumer<String> notes;

    CorpusChecks(Corpus corpus, Consumer<String> notes) {
        this.corpus = corpus;
        this.notes = notes;
    }

    void run() {
        if (corpus.hasSpans()) {
            corpus.split(Split.DEV).ifPresent(this::requireSpans);
            corpus.split(Split.TEST).ifPresent(this::requireSpans);
        } else if (corpus.task() == Task.TAGGING) {
            boolean numbers = corpus.labels().stream().allMatch(tag -> tag.matches("[0-9]+"));
            notes.accept(
                    numbers
                            ? "warning: the tags are numbers, so spans cannot be told and the score is token accuracy;"
                                    + " for F1, save the tags by name, or use the Parquet file, which has the names"
                            : "the tags mark no spans, so the score is token accuracy");
        }
        if (corpus.ownFiles()) {
            corpus.split(Split.DEV).ifPresent(this::checkDevIsApart);
        }
        corpus.split(Split.DEV).ifPresent(this::checkUnseenLabels);
        corpus.split(Split.TEST).ifPresent(this::checkUnseenLabels);
        Set<String> trained = labelsOf(corpus.train());
        if (trained.size() == 1) {
            warn("every label in train is " + Phrases.list(trained));
        }
        if (!corpus.hasSpans()) {
            checkLoneLabels();
        }
        if (corpus.task() == Task.CLASSIFICATION) {
            checkBalance();
        }
        corpus.split(Split.TEST)
                .ifPresent(test ->
                        warnOfShared(test, Split.TRAIN, corpus.testSeenInTrain().cardinality()));
        if (corpus.grouping() instanceof Grouping.Groups groups) {
            describeGroups(groups);
        }
        checkSegmentation();
    }

    private void checkUnseenLabels(Split split) {
        Set<String> trained = labelsOf(corpus.train());
        if (corpus.hasSpans()) {
            // A rare prefix, such as IOB1's B-, is often missing from train. A missing type matters.
            Set<String> types = typesOf(labelsOf(split));
            types.removeAll(typesOf(trained));
            if (!types.isEmpty()) {
                warn("span types in " + split.name() + " but never in train: " + Phrases.list(types));
            }
            return;
        }
        Set<String> unseen = labelsOf(split);
        unseen.removeAll(trained);
        long examples = Arrays.stream(split.labels())
                .filter(label -> unseen.contains(corpus.labels().get(label)))
                .count();
        String finding = "labels in " + split.name() + " but never in train: " + Phrases.list(unseen) + " ("
                + Phrases.number(examples) + " of "
                + Phrases.count(split.labels().length, corpus.task() == Task.TAGGING ? "token" : "example") + ")";
        if (2 * examples > split.labels().length) {
            throw new InputException(finding + "; train has " + Phrases.list(trained) + ". " + Sink.UNLABELLED_ADVICE);
        }
        if (examples > 0) {
            warn(finding);
        }
    }

    private void checkLoneLabels() {
        int[] counts = corpus.train().labelCounts(corpus.labels().size());
        List<String> lone = IntStream.range(0, counts.length)
                .filter(label -> counts[label] == 1)
                .mapToObj(corpus.labels()::get)
                .toList();
        if (!lone.isEmpty() && lone.size() < corpus.train().sentences()) {
            warn("labels with one example in train, which may be typing errors, titles or totals: "
                    + Phrases.list(lone));
        }
    }

    private void checkBalance() {
        int[] counts = corpus.train().labelCounts(corpus.labels().size());
        for (int label = 0; label < counts.length; label++) {
            double share = (double) counts[label] / corpus.train().sentences();
            if (share >= DOMINANT_SHARE && share < 1) {
                warn(Phrases.quote(corpus.labels().get(label)) + " is " + (int) (100 * share)
                        + "% of train, so always giving that label has about that accuracy;"
                        + " metric=macro_f1 weighs the classes alike");
            }
        }
    }

    private void requireSpans(Split split) {
        if (IntStream.range(0, split.sentences()).noneMatch(sentence -> split.hasSpan(sentence, corpus.labels()))) {
            throw new InputException(fileOf(split) + ": the " + split.name() + " file has no span, since every tag "
                    + (corpus.rules().maxLength().isPresent() ? "within max_length " : "")
                    + "is O, so every F1 on it would be 0; check `label_column`, or leave " + split.name()
                    + "_file out to draw " + split.name() + " from train");
        }
    }

    /** By the texts, since a copy may have another name, format or order, or a few rows more or less. */
    private void checkDevIsApart(Split dev) {
        long[] inDev = dev.sortedTexts();
        long[] inTrain = corpus.train().sortedTexts();
        Split scored = corpus.split(Split.TEST).orElse(corpus.train());
        long[] inScored = scored.sortedTexts();
        // A text that train has too is a stock phrase, and no sign that one file was copied from the other.
        long[] stock = corpus.hasTest() ? inTrain : new long[0];
        long[] shared = Arrays.stream(inDev)
                .filter(text -> has(inScored, text) && !has(stock, text))
                .toArray();
        boolean same = inDev.length > 0 && Arrays.equals(inDev, inScored);
        if (same || (2L * shared.length > inDev.length && 2 * countIn(shared, inScored) > inScored.length)) {
            throw new InputException("dev_file " + fileOf(dev) + " and " + scored.name() + "_file " + fileOf(scored)
                    + (corpus.hasTest() ? "" : ", from which test is drawn,") + " hold " + (same ? "" : "mostly ")
                    + "the same texts, so the model would be chosen on the data that scores it;"
                    + " leave dev_file out to draw dev from train");
        }
        warnOfShared(dev, Split.TRAIN, countIn(inTrain, inDev));
        if (corpus.hasTest()) {
            warnOfShared(scored, Split.DEV, countIn(inDev, inScored));
        }
    }

    private static long countIn(long[] sorted, long[] texts) {
        return Arrays.stream(texts).filter(text -> has(sorted, text)).count();
    }

    private static boolean has(long[] sorted, long text) {
        return Arrays.binarySearch(sorted, text) >= 0;
    }

    private String fileOf(Split split) {
        return corpus.checksums().stream()
                .filter(file -> file.role().equals(split.name()))
                .map(Checksum::name)
                .collect(Collectors.joining(", "));
    }

    private void warnOfShared(Split split, String other, long shared) {
        if (shared > 0) {
            warn(split.name() + " sentences that also occur in " + other + ": " + Phrases.number(shared) + " of "
                    + Phrases.number(split.sentences()));
        }
    }

    private void describeGroups(Grouping.Groups groups) {
        int sentences = corpus.train().sentences();
        int largest = Arrays.stream(groups.sizes()).max().orElseThrow();
        notes.accept("train's " + Phrases.count(sentences, "example") + " are split as "
                + Phrases.count(groups.count(), "whole group") + ", by " + groups.cause() + "; the largest has "
                + Phrases.number(largest));
        if (2L * largest > sentences) {
            warn("one group is " + 100L * largest / sentences + "% of train, so the splits will be far from even");
        }
    }

    private void checkSegmentation() {
        long clauses = corpus.words().stream().filter(CorpusChecks::isClause).count();
        if (4 * clauses > corpus.words().size()) {
            warn("the text seems to be written without spaces, so whole clauses count as words;"
                    + " leave `tokenizer` unset, or give a tagger a word or a character a line");
        }
    }

    private static boolean isClause(String word) {
        return word.length() > LONGEST_UNSPACED_WORD
                && word.codePoints()
                        .anyMatch(letter -> Character.isIdeographic(letter)
                                || Character.UnicodeBlock.THAI.equals(Character.UnicodeBlock.of(letter)));
    }

    private Set<String> labelsOf(Split split) {
        int[] counts = split.labelCounts(corpus.labels().size());
        return IntStream.range(0, counts.length)
                .filter(label -> counts[label] > 0)
                .mapToObj(corpus.labels()::get)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<String> typesOf(Set<String> tags) {
        return tags.stream()
                .map(Span::typeOf)
                .filter(type -> !type.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void warn(String finding) {
        notes.accept("warning: " + finding);
    }
}
