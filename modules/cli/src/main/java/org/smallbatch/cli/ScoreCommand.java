package org.smallbatch.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.smallbatch.data.read.Predictions;
import org.smallbatch.data.score.SpanScores;
import org.smallbatch.data.score.SpanScores.Counts;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.figures.Csv;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "score",
        description = "Prints the precision, recall and F1 of tagged spans as conlleval counts them, in CSV: first for"
                + " all spans, then by type.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ScoreCommand implements Runnable {
    private static final List<String> COLUMNS =
            List.of("type", "gold_spans", "predicted_spans", "correct_spans", "precision", "recall", "f1");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "A token on each line, with its gold and its predicted tag last, and a blank line after"
                    + " each sentence. - is standard input.")
    private Path file;

    @Option(
            names = "--gold",
            paramLabel = "GOLD",
            description = "Take the gold tags from the last column of this file. FILE then needs only predicted tags.")
    private Optional<Path> gold = Optional.empty();

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of the files. Default: UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Override
    public void run() {
        SpanScores scores = read();
        Csv csv = new Csv(COLUMNS);
        addRow(csv, "all", scores.total());
        scores.byType().forEach((type, counts) -> addRow(csv, type, counts));
        spec.commandLine().getOut().print(csv);
        spec.commandLine().getOut().flush();
    }

    private SpanScores read() {
        try (TextLines lines = file.toString().equals("-")
                ? TextLines.of(System.in, "standard input", encoding)
                : TextLines.open(file, encoding)) {
            if (gold.isEmpty()) {
                return Predictions.score(lines);
            }
            try (TextLines goldLines = TextLines.open(gold.get(), encoding)) {
                return Predictions.score(lines, goldLines);
            }
        }
    }

    private static void addRow(Csv csv, String type, Counts counts) {
        csv.text(type).number(counts.gold()).number(counts.predicted()).number(counts.correct());
        for (double percent : List.of(counts.precision(), counts.recall(), counts.f1())) {
            csv.text(twoDecimals(percent));
        }
        csv.endRow();
    }

    /** Ties go to the even digit, as in conlleval; Java's own formatting would round 3.125 up. */
    private static String twoDecimals(double percent) {
        return new BigDecimal(percent).setScale(2, RoundingMode.HALF_EVEN).toPlainString();
    }
}
