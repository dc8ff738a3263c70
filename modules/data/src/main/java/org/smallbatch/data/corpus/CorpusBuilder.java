package org.smallbatch.data.corpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.Draws;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Limits;
import org.smallbatch.data.Task;
import org.smallbatch.data.read.Contents;
import org.smallbatch.data.read.Oddity;
import org.smallbatch.data.read.Part;
import org.smallbatch.data.read.Sink;
import org.smallbatch.data.text.Origin;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.data.text.Tokenizer;

/** Numbers words and labels as they arrive, so that no text is held, and enforces the limits. */
final class CorpusBuilder {
    private static final int SHOWN_EXAMPLES = 3;
    private static final int SHOWN_TOKENS = 12;

    /** So many characters are split into words at once, on all cores. */
    private static final int WAITING_CHARACTERS = 1 << 17;

    private record Text(long line, String text, boolean endsLine, String shownLabel) {}

    private record Words(Text source, long fingerprint, List<String> words) {}

    private final TextRules rules;
    private final Consumer<String> notes;
    private final Map<String, Integer> wordIds = new LinkedHashMap<>();
    private final Labels labels = new Labels();
    private final Map<String, Growing> splits = new LinkedHashMap<>();
    private final Set<Checksum> checksums = new LinkedHashSet<>();
    private final List<String> account = new ArrayList<>();

    CorpusBuilder(TextRules rules, Consumer<String> notes) {
        this.rules = rules;
        this.notes = notes;
    }

    void read(Part part) {
        Contents contents = part.contents();
        account.add(contents.name() + ": " + contents.task().examples() + "; " + contents.choices());
        FileSink sink = new FileSink(contents.name(), splits.computeIfAbsent(part.split(), name -> new Growing()));
        contents.examples().accept(sink);
        sink.finish();
        checksums.add(part.checksum());
    }

    Corpus build(boolean ownFiles) {
        Labels.Sorted sorted = labels.sort(rules.task(), notes);
        List<Split> built = new ArrayList<>();
        splits.forEach((name, split) -> built.add(split.build(name).relabelled(sorted.newIds())));
        if (rules.task() == Task.LANGUAGE_MODELLING && ownFiles) {
            built.set(0, built.get(0).inPieces());
        }
        return new Corpus(
                rules,
                List.copyOf(wordIds.keySet()),
                sorted,
                built,
                List.copyOf(checksums),
                account,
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

    /** How often something happened, and where first. */
    private static final class Tally {
        final String first;
        long count;

        Tally(String first) {
            this.first = first;
        }
    }

    private final class FileSink implements Sink {
        private final String name;
        private final Growing split;
        private final Map<Oddity, Tally> tallies = new EnumMap<>(Oddity.class);
        private Origin origin;
        private final List<Text> waiting = new ArrayList<>();
        private int waitingCharacters;
        private long examples;

        FileSink(String name, Growing split) {
            this.name = name;
            this.origin = Origin.lines(name);
            this.split = split;
        }

        @Override
        public void from(Origin file) {
            addWaiting();
            origin = file;
        }

        @Override
        public void count(long line, Oddity oddity) {
            tallies.computeIfAbsent(
                            oddity,
                            first -> new Tally(
                                    origin.name().equals(name)
                                            ? "on " + origin.unit() + " " + line
                                            : "in " + origin.at(line)))
                    .count++;
        }

        @Override
        public void group(long line, String value) {
            long group = Fingerprints.ofName(value);
            if (group == Fingerprints.NONE) {
                throw origin.fault(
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
            addLabel(line, label);
            add(new Text(line, text, true, label));
        }

        @Override
        public void tagged(long line, List<String> words, List<String> tags) {
            tagged(Collections.nCopies(Math.max(1, tags.size()), line), words, tags);
        }

        @Override
        public void tagged(List<Long> lines, List<String> words, List<String> tags) {
            split.texts.add(Fingerprints.ofText(String.join(" ", words)));
            split.documents.add(Draws.mix(0, split.document));
            int kept = addWords(lines.get(0), words, true, at -> tags.get(at) + ":");
            for (int at = 0; at < kept; at++) {
                addLabel(lines.get(at), tags.get(at));
            }
        }

        @Override
        public void running(long line, String text, boolean endsLine) {
            if (rules.tokenizer() != Tokenizer.CHARACTERS && Spaces.strip(text).isEmpty()) {
                return;
            }
            add(new Text(line, text, endsLine, ""));
        }

        private void add(Text text) {
            waiting.add(text);
            waitingCharacters += text.text().length() + 1;
            if (waitingCharacters > WAITING_CHARACTERS) {
                addWaiting();
            }
        }

        private void addWaiting() {
            for (Words each : waiting.parallelStream()
                    .map(text -> new Words(text, Fingerprints.ofText(text.text()), rules.split(text.text())))
                    .toList()) {
                Text text = each.source();
                split.texts.add(each.fingerprint());
                addWords(
                        text.line(),
                        each.words(),
                        text.endsLine(),
                        at -> at > 0 || text.shownLabel().isEmpty() ? "" : Spaces.strip(text.shownLabel()) + ": ");
            }
            waiting.clear();
            waitingCharacters = 0;
        }

        private void addLabel(long line, String written) {
            String label = Spaces.strip(written);
            if (label.isEmpty()) {
                throw origin.fault(
                        line, "the label is empty" + (examples + waiting.size() == 0 ? ". " + UNLABELLED_ADVICE : ""));
            }
            split.labels.add(labels.idOf(label, origin, line));
            if (labels.size() > Limits.CLASSES) {
                throw origin.fault(
                        line,
                        "more distinct labels than the limit of " + Phrases.number(Limits.CLASSES)
                                + " classes, the last being " + Phrases.quote(label)
                                + "; check `format` and `label_column`");
            }
        }

        /** Returns the number of tokens kept. The first examples are shown, with {@code shownBefore} each token. */
        private int addWords(long line, List<String> words, boolean endsLine, IntFunction<String> shownBefore) {
            List<String> tokens = rules.tokensOf(words);
            if (!endsLine) {
                tokens.remove(tokens.size() - 1);
            }
            if (examples < SHOWN_EXAMPLES) {
                String start = IntStream.range(0, Math.min(SHOWN_TOKENS, tokens.size()))
                        .mapToObj(at -> shownBefore.apply(at) + tokens.get(at))
                        .collect(Collectors.joining(" "));
                account.add("  " + start.replaceAll("\\p{Cc}", " ") + (tokens.size() > SHOWN_TOKENS ? " ..." : ""));
            }
            if (tokens.size() > Limits.SENTENCE && rules.task() != Task.LANGUAGE_MODELLING) {
                throw origin.fault(
                        line,
                        "a sentence of " + Phrases.count(tokens.size(), "token") + " is past the limit of "
                                + Phrases.number(Limits.SENTENCE) + "; set `max_length` to cut long texts");
            }
            for (String token : tokens) {
                Integer known = wordIds.get(token);
                split.tokens.add(known != null ? known : wordIds.size());
                if (known == null) {
                    wordIds.put(token, wordIds.size());
                }
            }
            split.tokenCount += tokens.size();
            split.offsets.add(split.tokenCount);
            if (wordIds.size() > Limits.VOCABULARY) {
                throw origin.fault(
                        line, "the vocabulary is past the limit of " + Phrases.count(Limits.VOCABULARY, "word"));
            }
            if (split.tokenCount > Limits.TOKENS) {
                throw origin.fault(line, "the file is past the limit of " + Phrases.count(Limits.TOKENS, "token"));
            }
            examples++;
            if (words.isEmpty() && rules.tokenizer() != Tokenizer.CHARACTERS) {
                count(line, Oddity.EMPTY);
            } else if (words.size() > rules.maxLength().orElse(Integer.MAX_VALUE)) {
                count(line, Oddity.CUT);
            }
            return tokens.size();
        }

        void finish() {
            addWaiting();
            if (examples == 0) {
                throw Contents.none(name);
            }
            tallies.forEach((oddity, tally) -> notes.accept(
                    name + ": " + oddity.describe(tally.count, examples) + " (first " + tally.first + ")"));
        }
    }
}
