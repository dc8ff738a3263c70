package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.read.ConllLines.Token;
import org.smallbatch.data.score.Span;
import org.smallbatch.data.score.SpanScores;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.text.TextLines;

/** Scores a tagger's output, given as CoNLL columns. */
public final class Predictions {
    private Predictions() {}

    /** As conlleval takes it: the last two columns are the gold and the predicted tag. */
    public static SpanScores score(TextLines lines) {
        SpanScores scores = new SpanScores();
        ConllLines sentences = new ConllLines(lines);
        int width = 0;
        for (List<Token> sentence = sentences.next(); !sentence.isEmpty(); sentence = sentences.next()) {
            for (Token token : sentence) {
                int columns = token.columns().size();
                if (width > 0 && columns != width) {
                    throw lines.fault(
                            token.line(), "has " + Phrases.count(columns, "column") + " where the first has " + width);
                }
                if (columns < 2 || (columns == 2 && !Tags.marksSpan(token.fromEnd(2)))) {
                    throw lines.fault(
                            token.line(),
                            "expected a word, its gold tag and its predicted tag; if the gold tags are in another"
                                    + " file, name it with --gold");
                }
                width = columns;
            }
            scores.add(tags(lines, sentence, 2), tags(lines, sentence, 1));
        }
        return notEmpty(scores, lines);
    }

    /** From two files with the same sentences, each with its tag last. */
    public static SpanScores score(TextLines predictedLines, TextLines goldLines) {
        SpanScores scores = new SpanScores();
        ConllLines predicted = new ConllLines(predictedLines);
        ConllLines gold = new ConllLines(goldLines);
        while (true) {
            List<Token> guess = predicted.next();
            List<Token> truth = gold.next();
            if (guess.size() != truth.size()) {
                throw new InputException("the files do not line up: " + describe(predictedLines, guess) + ", but "
                        + describe(goldLines, truth));
            }
            if (guess.isEmpty()) {
                return notEmpty(scores, predictedLines);
            }
            scores.add(tags(goldLines, truth, 1), tags(predictedLines, guess, 1));
        }
    }

    private static String describe(TextLines lines, List<Token> sentence) {
        return sentence.isEmpty()
                ? lines.name() + " has ended"
                : lines.name() + ", line " + sentence.get(0).line() + " starts a sentence of "
                        + Phrases.count(sentence.size(), "token");
    }

    private static List<String> tags(TextLines lines, List<Token> sentence, int placeFromEnd) {
        List<String> tags = new ArrayList<>();
        for (Token token : sentence) {
            String tag = Tags.tidy(token.fromEnd(placeFromEnd));
            if (!Span.isTag(tag)) {
                throw lines.fault(token.line(), Tags.notOfSpans(tag));
            }
            tags.add(tag);
        }
        return tags;
    }

    private static SpanScores notEmpty(SpanScores scores, TextLines lines) {
        if (scores.tokens() == 0) {
            throw new InputException(lines.name() + " holds no tagged tokens");
        }
        return scores;
    }
}
