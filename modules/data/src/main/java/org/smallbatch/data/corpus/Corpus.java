package org.smallbatch.data.corpus;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Source;
import org.smallbatch.data.Task;
import org.smallbatch.data.catalogue.LocalCopies;
import org.smallbatch.data.read.BenchmarkParts;
import org.smallbatch.data.read.OwnParts;
import org.smallbatch.data.read.Part;
import org.smallbatch.data.read.Parts;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Tokenizer;

/** A source's examples as read, before folds. Immutable: a sweep reads it once and prepares every repeat from it. */
public final class Corpus implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TextRules rules;
    private final List<String> words;
    private final List<String> labels;
    private final List<Split> splits;
    private final List<Checksum> checksums;
    private final List<String> account;
    private final boolean hasSpans;
    private final Grouping grouping;
    private final boolean ownFiles;
    private final LabelOrder labelOrder;

    Corpus(
            TextRules rules,
            List<String> words,
            Labels.Sorted labels,
            List<Split> splits,
            List<Checksum> checksums,
            List<String> account,
            Grouping grouping,
            boolean ownFiles) {
        this.rules = rules;
        this.words = List.copyOf(words);
        this.labels = List.copyOf(labels.names());
        this.hasSpans = labels.markSpans();
        this.account = List.copyOf(account);
        this.splits = List.copyOf(splits);
        this.checksums = List.copyOf(checksums);
        this.grouping = grouping;
        this.ownFiles = ownFiles;
        this.labelOrder = LabelOrder.of(labels.names(), splits, ownFiles);
    }

    /**
     * Reads a source, fetching a missing benchmark that is free to download.
     *
     * @param tokenizer absent: the usual one for the data
     * @param notes takes warnings and counts, a line at a time
     */
    public static Corpus read(
            Source source,
            Optional<Tokenizer> tokenizer,
            OptionalInt maxLength,
            DataFolder folder,
            Consumer<String> notes) {
        Parts parts = source instanceof Source.Named named
                ? BenchmarkParts.of(named.benchmark(), LocalCopies.of(folder), notes)
                : OwnParts.of((Source.OwnFiles) source, notes);
        Task task = parts.task();
        Tokenizer chosen = tokenizer.orElse(usualTokenizer(task, source));
        if (task == Task.TAGGING && chosen != Tokenizer.WHITESPACE) {
            throw new InputException("tagged data comes already split into tokens; leave `tokenizer` unset");
        }
        CorpusBuilder builder = new CorpusBuilder(new TextRules(task, chosen, maxLength), notes);
        for (Part part : parts.parts()) {
            builder.read(part);
        }
        Corpus corpus = builder.build(source instanceof Source.OwnFiles);
        new CorpusChecks(corpus, notes).run();
        return corpus;
    }

    private static Tokenizer usualTokenizer(Task task, Source source) {
        if (source instanceof Source.OwnFiles && task != Task.TAGGING) {
            return Tokenizer.WORDS;
        }
        if (source.equals(new Source.Named(Benchmark.SHAKESPEARE))) {
            return Tokenizer.CHARACTERS;
        }
        return task == Task.CLASSIFICATION ? Tokenizer.KIM : Tokenizer.WHITESPACE;
    }

    public Task task() {
        return rules.task();
    }

    public TextRules rules() {
        return rules;
    }

    /** If not, each repeat tests on a fold of train. */
    public boolean hasTest() {
        return split(Split.TEST).isPresent();
    }

    /** Whether splits are drawn as whole groups or blocks of tags, so that one repeat says little about the others. */
    public boolean splitsUnevenly() {
        return grouping instanceof Grouping.Groups || (grouping instanceof Grouping.Blocks && task() == Task.TAGGING);
    }

    public List<Checksum> checksums() {
        return checksums;
    }

    /** For each file, the format and columns that were chosen and its first examples as read. */
    public List<String> account() {
        return account;
    }

    /** If not, a tagger's tags are of single words, as parts of speech are. */
    public boolean hasSpans() {
        return hasSpans;
    }

    public List<SplitStats> stats() {
        return splits.stream()
                .map(split -> split.stats(task(), hasSpans, words.size(), labels))
                .toList();
    }

    /** The distinct tokens of every split. */
    public List<String> words() {
        return words;
    }

    public List<String> labels() {
        return labels;
    }

    public LabelOrder labelOrder() {
        return labelOrder;
    }

    public Grouping grouping() {
        return grouping;
    }

    /** If not, it is a benchmark, and is prepared as in the literature. */
    public boolean ownFiles() {
        return ownFiles;
    }

    /** The test sentences, by index, whose text is also in the train file. */
    public BitSet testSeenInTrain() {
        BitSet seen = new BitSet();
        split(Split.TEST).ifPresent(test -> {
            long[] known = train().sortedTexts();
            for (int sentence = 0; sentence < test.sentences(); sentence++) {
                seen.set(sentence, Arrays.binarySearch(known, test.texts()[sentence]) >= 0);
            }
        });
        return seen;
    }

    public Split train() {
        return split(Split.TRAIN).orElseThrow();
    }

    public Optional<Split> split(String name) {
        return splits.stream().filter(split -> split.name().equals(name)).findFirst();
    }
}
