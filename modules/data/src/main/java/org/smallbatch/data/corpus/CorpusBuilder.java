package org.smallbatch.data.corpus;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.Draws;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.Task;
import org.smallbatch.data.read.Part;
import org.smallbatch.data.read.Sink;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Tokenizer;

/** Numbers words and labels as they arrive, so that no text is held, and enforces the limits. */
final class CorpusBuilder {
    private final TextRules rules;
    private final Consumer<String> notes;
    private final Map<String, Integer> wordIds = new LinkedHashMap<>();
    private final Labels labels = new Labels();
    private final Map<String, Growing> splits = new LinkedHashMap<>();
    private final Set<Checksum> checksums = new LinkedHashSet<>();

    CorpusBuilder(TextRules rules, Consumer<String> notes) {
        this.rules = rules;
        this.notes = notes;
    }

    void read(Part part) {
        try (TextLines lines = part.lines().get()) {
            FileSink sink = new FileSink(lines, splits.computeIfAbsent(part.split(), name -> new Growing()));
            part.reader().accept(lines, sink);
            sink.finish();
        }
        checksums.add(part.checksum());
    }

    Corpus build(boolean ownFiles) {
        Labels.Sorted sorted = labels.sort(rules.task(), notes);
        List<Split> built = new ArrayList<>();
        splits.forEach((name, split) -> built.add(split.build(name).relabelled(sorted.newIds())));
        return new Corpus(
                rules,
                List.copyOf(wordIds.keySet()),
                sorted.names(),
                built,
                List.copyOf(checksums),
                grouping(built, ownFiles),
                ownFiles);
    }

    /** @param built train first */
    private Grouping grouping(List<Split> built, boolean ownFiles) {
        boolean nothingIsDrawn = splits.containsKey(Split.DEV) && splits.containsKey(Split.TEST);
        if (rules.task() == Task.LANGUAGE_MODELLING && !nothingIsDrawn) {
            return new Grouping.Blocks();
        }
        if (nothingIsDrawn || !ownFiles) {
            return new Grouping.Sentences();
        }
        Split train = built.get(0);
        Growing read = Objects.requireNonNull(splits.get(Split.TRAIN));
        long[] groups = read.groups.build().toArray();
        GroupFinder finder = new GroupFinder(train.sentences());
        finder.join(groups, "group_column");
        if (rules.task() == Task.CLASSIFICATION) {
            finder.join(train.texts(), "equal texts");
        } else if (read.document > 0) {
            // Equal sentences join nothing here: one dateline would chain all the articles of a newswire.
            finder.join(read.documents.build().toArray(), "document marks");
        } else if (groups.length == 0) {
            return new Grouping.Blocks();
        }
        return finder.grouping();
    }

    private static final class Growing {
        final IntStream.Builder tokens = IntStream.builder();
        final IntStream.Builder offsets = IntStream.builder().add(0);
        final IntStream.Builder labels = IntStream.builder();
        final LongStream.Builder texts = LongStream.builder();
        final LongStream.Builder groups = LongStream.builder();
        final LongStream.Builder documents = LongStream.builder();
        int tokenCount;

        /** Counted from 0. A lone mark at the top of a file parts nothing, and leaves it 0. */
        int document;

        Split build(String name) {
            return new Split(
                    name,
                    tokens.build().toArray(),
                    offsets.build().toArray(),
                    labels.build().toArray(),
                    texts.build().toArray());
        }
    }

    /** How many texts something happened to, and where first. */
    private static final class Tally {
        long count;
        long firstLine;

        void add(long line) {
            if (count++ == 0) {
                firstLine = line;
            }
        }
    }

    private final class FileSink implements Sink {
        private final TextLines lines;
        private final Growing split;
        private final Tally empty = new Tally();
        private final Tally cut = new Tally();
        private long examples;

        FileSink(TextLines lines, Growing split) {
            this.lines = lines;
            this.split = split;
        }

        @Override
        public void group(long line, String name) {
            long group = Fingerprints.ofName(name);
            if (group == Fingerprints.NONE) {
                throw lines.fault(
                        line,
                        "`group_column` is empty here; fill it in, with a value of its own if the row has no group");
            }
            split.groups.add(group);
        }

        @Override
        public void nextDocument() {
            split.document++;
        }

        @Override
        public void labelled(long line, String label, String text) {
            String name = Spaces.strip(label);
            if (name.isEmpty()) {
                throw lines.fault(line, "the label is empty" + (examples == 0 ? ". " + UNLABELLED_ADVICE : ""));
            }
            addLabel(line, name);
            split.texts.add(Fingerprints.ofText(text));
            addWords(line, rules.split(text));
        }

        @Override
        public void tagged(long line, List<String> words, List<String> tags) {
            split.texts.add(Fingerprints.ofText(String.join(" ", words)));
            split.documents.add(Draws.mix(0, split.document));
            for (String tag : tags.subList(0, addWords(line, words))) {
                addLabel(line, tag);
            }
        }

        @Override
        public void running(long line, String text) {
            if (rules.tokenizer() != Tokenizer.CHARACTERS && Spaces.strip(text).isEmpty()) {
                return;
            }
            split.texts.add(Fingerprints.ofText(text));
            addWords(line, rules.split(text));
        }

        private void addLabel(long line, String label) {
            split.labels.add(labels.idOf(label));
            if (labels.size() > Limits.CLASSES) {
                throw lines.fault(
                        line,
                        "more distinct labels than the limit of " + Phrases.number(Limits.CLASSES)
                                + " classes, the last being " + Phrases.quote(label)
                                + "; check `format` and `label_column`");
            }
        }

        /** Returns the number of tokens kept. */
        private int addWords(long line, List<String> words) {
            List<String> tokens = rules.tokensOf(words);
            if (tokens.size() > Limits.SENTENCE && rules.task() != Task.LANGUAGE_MODELLING) {
                throw lines.fault(
                        line,
                        "a sentence of " + Phrases.count(tokens.size(), "token") + " is past the limit of "
                                + Phrases.number(Limits.SENTENCE) + "; set `max_length` to cut long texts");
            }
            for (String token : tokens) {
                split.tokens.add(wordIds.computeIfAbsent(token, word -> wordIds.size()));
            }
            split.tokenCount += tokens.size();
            split.offsets.add(split.tokenCount);
            if (wordIds.size() > Limits.VOCABULARY) {
                throw lines.fault(
                        line, "the vocabulary is past the limit of " + Phrases.count(Limits.VOCABULARY, "word"));
            }
            if (split.tokenCount > Limits.TOKENS) {
                throw lines.fault(line, "the file is past the limit of " + Phrases.count(Limits.TOKENS, "token"));
            }
            examples++;
            if (words.isEmpty() && rules.tokenizer() != Tokenizer.CHARACTERS) {
                empty.add(line);
            } else if (words.size() > rules.maxLength().orElse(Integer.MAX_VALUE)) {
                cut.add(line);
            }
            return tokens.size();
        }

        void finish() {
            if (examples == 0) {
                throw new InputException(lines.name() + " holds no examples: it is empty, or has only a header");
            }
            report(empty, "empty after cleaning, and kept");
            report(cut, "cut to max_length");
        }

        private void report(Tally tally, String what) {
            if (tally.count > 0) {
                notes.accept(lines.name() + ": " + Phrases.number(tally.count) + " of "
                        + Phrases.count(examples, "text") + " " + what + " (first on line " + tally.firstLine + ")");
            }
        }
    }
}
