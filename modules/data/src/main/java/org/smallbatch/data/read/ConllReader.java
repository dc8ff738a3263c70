package org.smallbatch.data.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.read.ConllLines.Token;
import org.smallbatch.data.score.Span;
import org.smallbatch.data.score.Tags;
import org.smallbatch.data.table.Rows;
import org.smallbatch.data.text.TextLines;

/** Tagged sentences: the word is the first column and its tag the last, unless the file or the settings say otherwise. */
final class ConllReader {

    private static final int SAMPLE_SENTENCES = 200;

    private record Sentence(List<Token> tokens, int document) {}

    private final TextLines lines;
    private final ConllLines sentences;
    private final List<Sentence> sample;
    private final int width;
    private final List<String> header;
    private final int wordColumn;
    private final int tagColumn;
    private final Optional<Integer> group;
    private int document;

    ConllReader(TextLines lines, ColumnSettings given) {
        this(lines, given, true);
    }

    /** For {@code predict}, which needs no tags. */
    static ConllReader unlabelled(TextLines lines, Optional<String> textColumn) {
        return new ConllReader(lines, new ColumnSettings(textColumn, Optional.empty(), Optional.empty()), false);
    }

    private ConllReader(TextLines lines, ColumnSettings given, boolean labelled) {
        this.lines = lines;
        sentences = new ConllLines(lines);
        sample = rest().limit(SAMPLE_SENTENCES).toList();
        document = sample.isEmpty() ? 0 : sample.get(0).document();
        width = Rows.commonest(sampleTokens().map(token -> token.columns().size()));
        if (width == 1 && labelled) {
            throw fault("expected a word and its tag. " + Sink.UNLABELLED_ADVICE);
        }
        header = sentences.header().size() == width ? sentences.header() : List.of();
        boolean numbered = width > 2 && isNumbered();
        wordColumn = column(Columns.TEXT, given.text())
                .orElse(ConllLines.wordColumn(header).orElse(numbered ? 1 : 0));
        tagColumn = column(Columns.LABEL, given.label())
                .orElseGet(() -> labelled && width > 0 ? usualTagColumn(numbered) : wordColumn);
        group = column(Columns.GROUP, given.group());
        if (group.equals(Optional.of(tagColumn))) {
            throw Columns.groupIsLabel(lines.name());
        }
    }

    String describe() {
        return new TableLayout(List.of(wordColumn), Optional.of(tagColumn), width, header, false).describe();
    }

    private Optional<Integer> column(Columns role, Optional<String> given) {
        return given.filter(name -> width > 0).map(name -> role.given(name, header, width, lines.name()));
    }

    private Stream<Sentence> rest() {
        return Stream.generate(() -> new Sentence(sentences.next(), sentences.document()))
                .takeWhile(sentence -> !sentence.tokens().isEmpty());
    }

    private Stream<Token> sampleTokens() {
        return sample.stream().flatMap(sentence -> sentence.tokens().stream());
    }

    private boolean isNumbered() {
        return sample.stream()
                .map(Sentence::tokens)
                .filter(tokens -> tokens.size() > 1)
                .limit(1)
                .anyMatch(tokens -> IntStream.of(0, 1)
                        .anyMatch(start -> IntStream.range(0, tokens.size())
                                .allMatch(i -> tokens.get(i).columns().get(0).equals(Integer.toString(start + i)))));
    }

    /** The last if it has spans' tags. Otherwise the one that the header names, or the only one that could be it. */
    private int usualTagColumn(boolean numbered) {
        int last = width - 1;
        Optional<Set<String>> lastTypes = spanTypes(last);
        if (lastTypes.isPresent()) {
            // Nested spans put the outer tags first, so two columns of one kind are a question.
            Set<String> types = last - 1 > wordColumn ? spanTypes(last - 1).orElse(Set.of()) : Set.of();
            boolean alike = lastTypes.get().isEmpty()
                    || !Collections.disjoint(lastTypes.get(), types)
                    || (numbered && header.isEmpty());
            return onlyOne(!types.isEmpty() && alike ? List.of(last - 1, last) : List.of(last));
        }
        if (header.isEmpty() && wordColumn != last && 2 * distinct(wordColumn) < distinct(last)) {
            throw fault("the tags seem to come before the words; set text_column=" + width + " label_column="
                    + (wordColumn + 1) + ", or label_column=" + width + " if not");
        }
        List<Integer> others = IntStream.range(0, width)
                .filter(column -> column != wordColumn && (column > 0 || !numbered))
                .boxed()
                .toList();
        List<Integer> ofSpans = others.stream()
                .filter(column ->
                        spanTypes(column).filter(types -> !types.isEmpty()).isPresent())
                .toList();
        List<Integer> named = Columns.LABEL.candidates(header, Optional.empty());
        if (header.equals(ConllLines.UNIVERSAL) && !ofSpans.isEmpty()) {
            return onlyOne(ofSpans);
        }
        // A stray tag in the last column is a fault to name, and no reason to take another.
        boolean strayed = 2
                        * sampleTokens()
                                .filter(token -> Tags.marksSpan(token.fromEnd(1)))
                                .count()
                > sampleTokens().count();
        return onlyOne(!named.isEmpty() ? named : strayed ? List.of(last) : !ofSpans.isEmpty() ? ofSpans : others);
    }

    private long distinct(int column) {
        return sampleTokens()
                .filter(token -> token.columns().size() == width)
                .map(token -> token.columns().get(column))
                .distinct()
                .count();
    }

    private int onlyOne(List<Integer> columns) {
        if (columns.size() > 1) {
            throw fault("more than one column could hold the tags; set "
                    + columns.stream()
                            .map(column -> "label_column=" + (column + 1))
                            .collect(Collectors.joining(" or ")));
        }
        return columns.get(0);
    }

    /** Empty unless the column's tags mark spans. */
    private Optional<Set<String>> spanTypes(int column) {
        Set<String> tags = sampleTokens()
                .filter(token -> token.columns().size() == width)
                .map(token -> token.columns().get(column))
                .collect(Collectors.toSet());
        return tags.stream().allMatch(Tags::marksSpan)
                ? Optional.of(tags.stream()
                        .map(Tags::tidy)
                        .filter(tag -> !tag.equals("O"))
                        .map(Span::typeOf)
                        .collect(Collectors.toSet()))
                : Optional.empty();
    }

    private InputException fault(String cause) {
        return lines.fault(sample.get(0).tokens().get(0).line(), cause);
    }

    void read(Sink sink) {
        Stream.concat(sample.stream(), rest()).forEachOrdered(sentence -> read(sentence, sink));
    }

    private void read(Sentence sentence, Sink sink) {
        if (sentence.document() != document) {
            document = sentence.document();
            sink.nextDocument();
        }
        List<Token> tokens = new ArrayList<>();
        for (Token token : sentence.tokens()) {
            int columns = token.columns().size();
            if (columns == width) {
                tokens.add(token);
            } else if (columns == width - 1 && token.indented() && wordColumn == 0) {
                sink.count(token.line(), Oddity.NO_WORD);
            } else {
                throw lines.fault(
                        token.line(), "has " + Phrases.count(columns, "column") + " where most lines have " + width);
            }
        }
        if (!tokens.isEmpty()) {
            Token start = tokens.get(0);
            group.ifPresent(column -> sink.group(start.line(), start.columns().get(column)));
            sink.tagged(
                    tokens.stream().map(Token::line).toList(),
                    tokens.stream()
                            .map(token -> token.columns().get(wordColumn))
                            .toList(),
                    tokens.stream().map(token -> token.columns().get(tagColumn)).toList());
        }
    }
}
