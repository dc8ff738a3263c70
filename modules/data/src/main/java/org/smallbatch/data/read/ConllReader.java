package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.read.ConllLines.Token;
import org.smallbatch.data.text.TextLines;

/** Tagged sentences: the word is the first column and its tag the last, unless a header or the settings say otherwise. */
record ConllReader(Optional<String> textColumn, Optional<String> labelColumn, Optional<String> groupColumn) {

    void read(TextLines lines, Sink sink) {
        ConllLines sentences = new ConllLines(lines);
        List<Token> sentence = sentences.next();
        if (sentence.isEmpty()) {
            return;
        }
        Token first = sentence.get(0);
        int width = first.columns().size();
        if (width == 1) {
            throw lines.fault(first.line(), "expected a word and its tag. " + Sink.UNLABELLED_ADVICE);
        }
        List<String> header = sentences.header().size() == width ? sentences.header() : List.of();
        if (textColumn.isEmpty() && header.isEmpty() && width > 2 && isNumbered(sentence)) {
            throw lines.fault(
                    first.line(),
                    "the first column seems to number the tokens; say which holds the word, as in text_column=2");
        }
        int wordColumn = textColumn
                .map(given -> Columns.TEXT.given(given, header, width, lines.name()))
                .orElse(ConllLines.wordColumn(header).orElse(0));
        int tagColumn = labelColumn
                .map(given -> Columns.LABEL.given(given, header, width, lines.name()))
                .orElse(width - 1);
        Optional<Integer> group = groupColumn.map(given -> Columns.GROUP.given(given, header, width, lines.name()));
        if (group.equals(Optional.of(tagColumn))) {
            throw Columns.groupIsLabel(lines.name());
        }
        int document = sentences.document();
        for (; !sentence.isEmpty(); sentence = sentences.next()) {
            List<String> words = new ArrayList<>();
            List<String> tags = new ArrayList<>();
            for (Token token : sentence) {
                if (token.columns().size() != width) {
                    throw lines.fault(
                            token.line(),
                            "has " + Phrases.count(token.columns().size(), "column") + " where line " + first.line()
                                    + " has " + width);
                }
                words.add(token.columns().get(wordColumn));
                tags.add(sentences.tag(token, token.columns().get(tagColumn)));
            }
            if (sentences.document() != document) {
                document = sentences.document();
                sink.nextDocument();
            }
            Token start = sentence.get(0);
            group.ifPresent(column -> sink.group(start.line(), start.columns().get(column)));
            sink.tagged(start.line(), words, tags);
        }
    }

    private static boolean isNumbered(List<Token> sentence) {
        return sentence.size() > 1
                && IntStream.of(0, 1)
                        .anyMatch(start -> IntStream.range(0, sentence.size())
                                .allMatch(i -> sentence.get(i).columns().get(0).equals(Integer.toString(start + i))));
    }
}
