package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Table;
import org.smallbatch.data.text.Tokenizer;

class TablesTest {
    private static final String CLEAN =
            "text,label\n\"warm, clever\",pos\nfar too long,neg\nloved it,pos\nso dull,neg\n";
    private static final List<String> EXAMPLES =
            List.of("pos|warm , clever", "neg|far too long", "pos|loved it", "neg|so dull");

    @TempDir
    Path folder;

    static Stream<String> asPeopleSaveIt() {
        String semicolons = "text;label\nwarm, clever;pos\nfar too long;neg\nloved it;pos\nso dull;neg\n";
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\r\r\n"),
                CLEAN.strip(),
                CLEAN.replace("\n", "\n\n,\n"),
                CLEAN.replace("\n", ",,\n"),
                CLEAN.replace(",pos", ",  pos\u00A0"),
                CLEAN.replace("text,label", " Review Text , LABEL"),
                CLEAN.replace("far too long", "\"far\ntoo\r\n\nlong\""),
                CLEAN.replace("far too long", "far \"too\" long"),
                CLEAN.replace("far too long", "far\u2028too\u0085long"),
                CLEAN.replace("loved it", "\uFEFFtext,label\nloved it"),
                "My reviews\n\n" + CLEAN,
                "Reviews, spring\nExported:,today\n" + CLEAN,
                semicolons,
                "sep=;\n" + semicolons,
                semicolons.replace(';', '\t'),
                semicolons.replace(';', '|'),
                semicolons.replace("text;label\n", ""),
                "pos\twarm, clever\nneg\tfar too long\npos\tloved it\nneg\tso dull\n",
                ",label,title,text\n0,pos,A,\"warm, clever\"\n1,neg,B,far too long\n2,pos,C,loved it\n3,neg,D,so dull");
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void everyWayOfSavingGivesTheSameExamples(String text) {
        assertThat(read("reviews.csv", text).tokenizer(Tokenizer.KIM).examples())
                .isEqualTo(EXAMPLES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reviews.CSV", "reviews.tsv", "reviews.txt", "reviews"})
    void theExtensionNeedNotFit(String name) {
        assertThat(read(name, CLEAN).examples()).isEqualTo(EXAMPLES);
    }

    @Test
    void gzipIsUnpacked() {
        assertThat(Reading.of(folder.resolve("r.csv.gz"), Reading.gzip(CLEAN.getBytes(UTF_8)))
                        .examples())
                .isEqualTo(EXAMPLES);
    }

    @Test
    void anUnmatchedQuoteInATsvSwallowsNothing() {
        Reading reading = read("r.tsv", "\"open here\t1\nplain row\t0\nclosed here\"\t1\n\"half\" quoted\t0\n");

        assertThat(reading.tokenizer(Tokenizer.WHITESPACE).examples())
                .containsExactly("1|\"open here", "0|plain row", "1|closed here\"", "0|\"half\" quoted");
    }

    @Test
    void aTsvMayQuoteAsSpreadsheetsDo() {
        String text = "label\ttext\n1\t\"two\nlines\"\n0\t\"a \"\"b\"\"\"\n1\t\"tab\there\"\n0\tplain\n1\tmore\n";

        assertThat(read("r.tsv", text).tokenizer(Tokenizer.WHITESPACE).examples())
                .containsExactly("1|two lines", "0|a \"b\"", "1|tab here", "0|plain", "1|more");
    }

    @Test
    void aTsvMayHaveLineBreaksAndTabsInEveryText() {
        String text = "\ttext\tlabel\n" + Reading.lines(300, i -> i + "\t\"Dear you,\n\n\tone\ttwo\nbye\"\t" + i % 2);

        assertThat(read("r.tsv", text).examples())
                .hasSize(300)
                .containsOnly("0|dear you , one two bye", "1|dear you , one two bye");
    }

    @Test
    void quotingInATsvMayFirstAppearFarDown() {
        String text = "text\tlabel\n" + "plain\t0\n".repeat(600) + "\"a\nb\"\t1\n\"c\td\"\t1\n\"open\t1\nlast\t0\n";

        assertThat(read("r.tsv", text).examples()).hasSize(604).endsWith("1|a b", "1|c d", "1|\" open", "0|last");
    }

    @Test
    void faultsNameTheirLineAfterQuotedLineBreaks() {
        String start = "text,label\n\"two\nlines\",pos\nfine,neg\ngood,pos\n";

        read("r.csv", start + "\"never closed,neg\nnext,pos\n").assertRefused("r.csv, line 6", "quote");
        read("r.csv", start + "one, two,neg\n").assertRefused("line 6", "3 cells", "quotes");
        read("r.csv", start + "no label,\n").assertRefused("line 6", "label is empty");
    }

    @Test
    void unclearColumnsAreListed() {
        String text = "text,review,label\na,b,x\nc,d,y\n";

        read("r.csv", text).assertRefused("more than one", "'text', 'review', 'label'", "text_column");
        read("r.csv", text).textColumn("body").assertRefused("no column is named 'body'");
        read("r.csv", "Meinung,Klasse\nsehr gut,1\nschlecht,0\n").assertRefused("'Meinung', 'Klasse'");
        assertThat(read("r.csv", text).textColumn("REVIEW").examples()).containsExactly("x|b", "y|d");
    }

    @Test
    void columnsWithoutAHeaderAreNumbered() {
        String text = "3,Title,first text\n4,Other,second text\n";

        assertThat(read("r.csv", text).textColumn("3").labelColumn("1").examples())
                .containsExactly("3|first text", "4|second text");
        read("r.csv", text).textColumn("1").labelColumn("1").assertRefused("same column");
    }

    @Test
    void aLabelThatIsAlsoAColumnNameIsNoHeader() {
        assertThat(read("r.tsv", "who is it\tquestion\nit is me\tanswer\nwhy so\tquestion\n")
                        .examples())
                .hasSize(3);
    }

    @Test
    void classesThatLookLikeTagsAreStillClasses() {
        assertThat(read("r.tsv", "it rains today\tO\ni hate it\tS\n").examples())
                .containsExactly("O|it rains today", "S|i hate it");
    }

    @Test
    void aFileWithNothingInItIsRefused() {
        read("r.csv", "").assertRefused("no examples");
        read("r.csv", "text,label\n").assertRefused("no examples");
        new Reading(folder.resolve("absent.csv")).assertRefused("absent.csv", "no such file");
        new Reading(folder).assertRefused("no examples");
    }

    @Test
    void aTableOfNumbersSkipsTitlesAndKeepsLineNumbers() {
        Path file = Reading.write(folder.resolve("t.csv"), "Run 7\n\nx;y;z\n1,5; 2;3\n\n4;5\n6;7;8".getBytes(UTF_8));

        try (Table table = Table.open(file, UTF_8)) {
            assertThat(table.header()).containsExactly("x", "y", "z");
            assertThat(table.next()).isEqualTo(new Row(4, List.of("1,5", "2", "3")));
            assertThat(table.next()).isEqualTo(new Row(6, List.of("4", "5", ""), 2, Set.of()));
            assertThat(table.next()).isEqualTo(new Row(7, List.of("6", "7", "8")));
            assertThat(table.next()).isNull();
        }
    }

    private Reading read(String name, String text) {
        return Reading.of(folder.resolve(name), text);
    }
}
