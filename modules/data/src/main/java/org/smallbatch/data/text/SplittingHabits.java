package org.smallbatch.data.text;

import static org.smallbatch.data.text.Splitting.INITIALS;
import static org.smallbatch.data.text.Splitting.START;
import static org.smallbatch.data.text.Splitting.joint;
import static org.smallbatch.data.text.Splitting.kind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.smallbatch.data.Examples;
import org.smallbatch.data.Vocabulary;
import org.smallbatch.data.score.Metrics;

/** Counts how tagged text was split. A thing is kept whole if the text has it whole more often than in parts. */
final class SplittingHabits {
    // Each count is of the times whole, less the times in parts.
    private final Map<String, Long> whole = new HashMap<>();
    private final Map<String, Long> joints = new HashMap<>();
    private long links;
    private long initials;
    private long unspacedWords;

    SplittingHabits(Examples train, Vocabulary vocabulary) {
        int[] counts = new int[vocabulary.size()];
        for (int id : train.tokens()) {
            counts[id]++;
        }
        for (int id = 0; id < counts.length; id++) {
            if (counts[id] > 0 && !vocabulary.isUnknown(id)) {
                countWord(vocabulary.words().get(id), counts[id]);
            }
        }
        for (int sentence = 0; sentence < train.sentences(); sentence++) {
            countParts(Metrics.named(
                    train.tokens(), train.offsets()[sentence], train.offsets()[sentence + 1], vocabulary.words()));
        }
    }

    private void countWord(String word, long count) {
        List<String> pieces = WordBoundaries.of(word).stream().map(Token::text).toList();
        if (word.contains("://")) {
            links += word.endsWith("://") ? -count : count;
            return;
        }
        if (INITIALS.matcher(word).matches()) {
            initials += count;
        } else if (INITIALS.matcher(word + ".").matches()) {
            initials -= count;
        }
        if (pieces.size() > 1 || Splitting.straighten(word).contains("'")) {
            whole.put(word, count);
        }
        if (Splitting.isUnspaced(word)) {
            // Text split into words has many of one character too, but nowhere near nine in ten.
            unspacedWords += word.codePointCount(0, word.length()) > 1 ? 9 * count : -count;
        }
        countJoints(pieces, count, false);
    }

    private void countParts(List<String> words) {
        countJoints(words, -1, true);
        for (int at = 1; at < words.size(); at++) {
            // One stray "said." must not keep every full stop on that word.
            if (words.get(at).length() == 1 && kind(words.get(at)) == ' ') {
                whole.computeIfPresent(words.get(at - 1) + words.get(at), (word, count) -> count - 1);
            }
        }
    }

    private void countJoints(List<String> pieces, long count, boolean apart) {
        for (int at = 0; at + 1 < pieces.size(); at++) {
            String mark = pieces.get(at);
            String after = pieces.get(at + 1);
            if (mark.length() > 1 || kind(mark) != ' ' || kind(after) == ' ') {
                continue;
            }
            if (at > 0 && kind(pieces.get(at - 1)) != ' ') {
                joints.merge(joint(kind(pieces.get(at - 1)), mark, after), count, Long::sum);
            }
            // The apostrophe of 's is no reason to keep an opening quote.
            if ((at == 0 || apart) && !Splitting.straighten(mark).equals("'")) {
                joints.merge(joint(START, mark, after), count, Long::sum);
            }
        }
    }

    Splitting splitting() {
        return new Splitting(usual(whole), usual(joints), links > 0, initials > 0, unspacedWords < 0);
    }

    private static Set<String> usual(Map<String, Long> counts) {
        counts.values().removeIf(count -> count <= 0);
        return counts.keySet();
    }
}
