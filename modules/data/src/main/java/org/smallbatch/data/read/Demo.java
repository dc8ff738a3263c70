package org.smallbatch.data.read;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.Draws;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.Spaces;
import org.smallbatch.data.text.TextLines;

/**
 * Generates the {@code demo} corpus: made-up one-line reviews, the same on every machine. Negation flips an adjective,
 * the clause after "but" decides, filler says nothing, and some labels are wrong, so fitting train takes memorising.
 */
final class Demo {
    private static final long SEED = 2018;
    private static final double WRONG_LABELS = 0.08;
    private static final double NEGATED = 0.2;
    private static final double CONTRASTED = 0.15;

    private static final List<String> GOOD = Spaces.split("good great moving clever funny charming gripping fresh"
            + " lovely sharp warm vivid graceful inventive tender thrilling");
    private static final List<String> BAD = Spaces.split("bad dull boring clumsy flat tedious stale shallow"
            + " messy lifeless bland forced muddled dreary hollow tiresome");
    private static final List<String> SUBJECTS = Spaces.split("film plot acting script ending music cast dialogue"
            + " pacing story opening editing camerawork finale villain premise sequel soundtrack");
    private static final List<String> VERBS = List.of("is", "was");
    private static final List<String> NEGATIONS = List.of("not", "never", "hardly");
    private static final List<String> DEGREES = List.of("very", "really", "quite", "truly");
    private static final List<String> OPENINGS =
            List.of("honestly", "overall", "for me", "i think", "in the end", "to be fair", "this time", "as expected");
    private static final List<String> LINKS = List.of("says", "according to", "writes", "thinks");
    private static final List<String> SYLLABLES = Spaces.split("ka lo mi ra ten su vo ne di bal or ju pe sha win tu");

    private final Draws draws = new Draws(SEED);
    private final Set<String> used = new HashSet<>();
    private long drawn;

    private Demo() {}

    static List<Part> parts() {
        Demo demo = new Demo();
        return List.of(demo.part("train", 1500), demo.part("dev", 500), demo.part("test", 1000));
    }

    private Part part(String split, int sentences) {
        StringBuilder text = new StringBuilder();
        int written = 0;
        while (written < sentences) {
            boolean positive = written % 2 == 0;
            String sentence = sentence(positive != chance(WRONG_LABELS));
            if (used.add(sentence)) {
                text.append(positive ? "positive " : "negative ")
                        .append(sentence)
                        .append('\n');
                written++;
            }
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        String name = "demo." + split;
        return new Part(
                split,
                new Checksum(split, name, DigestUtils.sha256Hex(bytes)),
                Contents.ofLines(
                        name,
                        Task.CLASSIFICATION,
                        "generated",
                        () -> TextLines.of(new ByteArrayInputStream(bytes), name, StandardCharsets.UTF_8),
                        LineReaders::labelFirst));
    }

    private String sentence(boolean positive) {
        List<String> words = new ArrayList<>();
        if (chance(0.4)) {
            words.add(any(OPENINGS));
        }
        words.addAll(List.of("the", any(SUBJECTS), any(VERBS)));
        if (chance(CONTRASTED)) {
            words.addAll(List.of(any(positive ? BAD : GOOD), "but"));
        }
        boolean negated = chance(NEGATED);
        if (negated) {
            words.add(any(NEGATIONS));
        }
        if (chance(0.3)) {
            words.add(any(DEGREES));
        }
        words.add(any(positive != negated ? GOOD : BAD));
        if (chance(0.7)) {
            // Made-up names are rare words, which give a network something to hang wrong labels on.
            words.addAll(List.of(any(LINKS), any(SYLLABLES) + any(SYLLABLES)));
        }
        return String.join(" ", words);
    }

    private boolean chance(double probability) {
        return draws.uniform(drawn++) < probability;
    }

    private String any(List<String> choices) {
        return choices.get(draws.below(drawn++, choices.size()));
    }
}
