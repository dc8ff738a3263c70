package org.smallbatch.data.split;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.smallbatch.base.Checksum;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.Split;
import org.smallbatch.data.split.Partition.Selection;

/**
 * What a score is a score of. Only scores with equal fingerprints can be paired, ranked or chosen among.
 *
 * @param examples which rows of which files. How they are tokenized is the model's business, and is left out
 * @param labels the right answers, by name
 * @param units what is counted: the metric and, for a language model, the vocabulary that it chooses from
 */
public record Fingerprint(String examples, String labels, String units) {
    private static final int BYTES = 8;

    /** Of a repeat's dev and test splits. */
    public record HeldOut(Fingerprint dev, Fingerprint test) {}

    /** For the dataset that this preparation makes of this corpus. */
    public static HeldOut of(Corpus corpus, Preparation preparation, Dataset data) {
        Partition partition = Partition.of(corpus, preparation);
        boolean predictsWords = corpus.task() == Task.LANGUAGE_MODELLING;
        List<String> names = predictsWords ? data.vocabulary().words() : data.labels();
        String units = hash(predictsWords ? names.stream().sorted() : Stream.empty());
        return new HeldOut(
                new Fingerprint(examples(corpus, partition.dev(), data.dev()), labels(data.dev(), names), units),
                new Fingerprint(examples(corpus, partition.test(), data.test()), labels(data.test(), names), units));
    }

    /** The same examples and labels, scored by this metric. */
    public Fingerprint by(String metric) {
        return new Fingerprint(examples, labels, hash(Stream.of(units, metric)));
    }

    /** All three parts as one. */
    public String digest() {
        return hash(Stream.of(examples, labels, units));
    }

    private static String examples(Corpus corpus, Selection selection, Examples examples) {
        Stream<String> files = corpus.checksums().stream()
                .filter(file -> splitOf(file).equals(selection.split().name()))
                .map(Checksum::sha256);
        // A tagger is scored on each token, so a sentence that was cut is another example.
        int[] extents = corpus.task() == Task.TAGGING ? examples.offsets() : new int[0];
        return hash(Stream.of(
                hash(files),
                hash(Arrays.stream(selection.sentences()).mapToObj(Integer::toString)),
                hash(Arrays.stream(extents).mapToObj(Integer::toString))));
    }

    /** A file that holds one class has that class for its role, and is part of train. */
    private static String splitOf(Checksum file) {
        return List.of(Split.DEV, Split.TEST).contains(file.role()) ? file.role() : Split.TRAIN;
    }

    private static String labels(Examples examples, List<String> names) {
        return hash(Arrays.stream(examples.labels()).mapToObj(names::get));
    }

    private static String hash(Stream<String> parts) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        parts.map(part -> part.getBytes(StandardCharsets.UTF_8)).forEachOrdered(bytes -> {
            digest.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            digest.update(bytes);
        });
        return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
    }
}
