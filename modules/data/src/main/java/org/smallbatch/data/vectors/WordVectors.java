package org.smallbatch.data.vectors;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Task;
import org.smallbatch.data.catalogue.LocalCopies;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.score.Metrics;
import org.smallbatch.data.split.PreparationRules;

/** Pretrained vectors for the words of one corpus. */
public final class WordVectors implements Serializable {
    private static final long serialVersionUID = 2L;

    /** A model keeps the first so many words of its vector file, for text that it was not trained on. */
    public static final int KEPT = 500_000;

    private final String file;
    private final boolean anyCase;
    private final VectorIndex<float[]> kept;
    private final VectorIndex<float[]> later;
    private final int size;
    private final Checksum checksum;
    private final List<String> rules = new ArrayList<>();

    private WordVectors(Path path, Corpus corpus, Consumer<String> notes) {
        this.file = path.toString();
        this.anyCase = corpus.ownFiles();
        this.kept = new VectorIndex<>(anyCase);
        this.later = new VectorIndex<>(anyCase);
        VectorFile source = VectorFile.at(path);
        Wanted wanted = new Wanted(corpus.words());
        this.size = source.read(wanted, Long.MAX_VALUE, notes);
        this.checksum = source.checksum();
        if (anyCase) {
            rules.add("vectors under any capitals");
        }
        if (corpus.task() == Task.LANGUAGE_MODELLING) {
            // Words are numbered as they come, and train comes first.
            int trained = Arrays.stream(corpus.train().tokens()).max().orElse(-1) + 1;
            if (corpus.words().stream().skip(trained).anyMatch(this::has)) {
                rules.add("vocabulary of train alone");
            }
        } else if (wanted.seen > KEPT) {
            rules.add("new words among the first " + KEPT + " vectors");
            notes.accept(checksum.name() + ": words that train lacks are looked up among the first "
                    + Phrases.number(KEPT) + " of its " + Phrases.count(wanted.seen, "vector"));
        }
    }

    private final class Wanted implements VectorSink {
        private final Set<String> spellings = new HashSet<>();
        private long seen;

        Wanted(List<String> words) {
            spellings.addAll(words);
            words.forEach(word -> spellings.add(word.toLowerCase(Locale.ROOT)));
        }

        @Override
        public boolean wants(String word) {
            seen++;
            return spellings.contains(anyCase ? word.toLowerCase(Locale.ROOT) : word);
        }

        @Override
        public void accept(String word, float[] vector) {
            (seen <= KEPT ? kept : later).add(word, vector);
        }
    }

    /** GloVe 6B with 100 dimensions: the full file if the folder has it, else the trimmed one, else fetched. */
    public static WordVectors glove100d(DataFolder folder, Corpus corpus, Consumer<String> notes) {
        LocalCopies local = LocalCopies.of(folder);
        LocalCopies.Copy copy = local.obtain("glove-100d", notes).get(0);
        WordVectors vectors = read(copy.path(), corpus, notes);
        copy.warnUnlessSame(vectors.checksum(), notes);
        return vectors;
    }

    /** Streams a file of vectors. In a zip archive of several, name one as {@code archive.zip/member.txt}. */
    public static WordVectors read(Path file, Corpus corpus, Consumer<String> notes) {
        WordVectors vectors = new WordVectors(file, corpus, notes);
        notes.accept(vectors.coverage(corpus));
        return vectors;
    }

    private String coverage(Corpus corpus) {
        List<String> words = corpus.words();
        boolean[] covered = new boolean[words.size()];
        int coveredWords = 0;
        for (int id = 0; id < covered.length; id++) {
            covered[id] = has(words.get(id));
            coveredWords += covered[id] ? 1 : 0;
        }
        int[] tokens = corpus.train().tokens();
        long coveredTokens = Arrays.stream(tokens).filter(id -> covered[id]).count();
        return String.format(
                Locale.ROOT,
                "%s%s: vectors cover %,d of %,d words (%.1f%%) and %.1f%% of the training tokens",
                coveredWords == 0 ? "warning: " : "",
                checksum.name(),
                coveredWords,
                words.size(),
                Metrics.percent(coveredWords, words.size()),
                Metrics.percent(coveredTokens, tokens.length));
    }

    /** The number of dimensions. */
    public int size() {
        return size;
    }

    public Checksum checksum() {
        return checksum;
    }

    /** Where they were read from. */
    public VectorFile source() {
        return VectorFile.at(Path.of(file));
    }

    /** Whether a vector is found under any capitals. Benchmarks look for a word as written, then in lower case. */
    public boolean anyCase() {
        return anyCase;
    }

    /** Their part of the {@link PreparationRules}. */
    public List<String> rules() {
        return List.copyOf(rules);
    }

    public boolean has(String word) {
        return find(word).isPresent();
    }

    /** Whether the word has a vector even if train lacks it. */
    public boolean keeps(String word) {
        return kept.find(word).isPresent();
    }

    /** Writes the word's {@link #size()} numbers at {@code offset}, or writes nothing and returns false. */
    public boolean copy(String word, float[] into, int offset) {
        Optional<float[]> vector = find(word);
        vector.ifPresent(values -> System.arraycopy(values, 0, into, offset, size));
        return vector.isPresent();
    }

    private Optional<float[]> find(String word) {
        return kept.find(word).or(() -> later.find(word));
    }
}
