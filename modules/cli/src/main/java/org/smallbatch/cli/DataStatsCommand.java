package org.smallbatch.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.smallbatch.base.InputException;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.corpus.SplitStats;
import org.smallbatch.trainer.experiment.Block;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "stats",
        description =
                "Counts the examples, tokens, labels and spans of each split as read, before folds. Prints CSV, and on"
                        + " standard error the format, the columns and the first examples.",
        footerHeading = "%nExample:%n",
        footer = "  smallbatch data stats train_file=reviews.csv label_column=stars")
final class DataStatsCommand implements Callable<Integer> {
    @Mixin
    private ExperimentArguments arguments = new ExperimentArguments();

    @Mixin
    private DataOption data = new DataOption();

    @Mixin
    private Streams streams = new Streams();

    @Override
    public Integer call() throws IOException {
        Block block = arguments.experiment().block();
        Settings settings = block.fixed();
        for (Setting<?> setting : DataCache.READING) {
            if (block.of(setting)
                    .filter(mention -> !(mention instanceof Mention.Fixed))
                    .isPresent()) {
                throw new InputException("data stats counts one body of data; give " + setting + " one value");
            }
        }
        DataCache cache = new DataCache(data.folder(), streams.err()::println);
        Corpus corpus = cache.corpus(settings);
        corpus.account().forEach(streams.err()::println);
        // Reading them reports their coverage.
        cache.vectors(settings);
        CSVPrinter csv = CSVFormat.DEFAULT
                .builder()
                .setRecordSeparator('\n')
                .setHeader("split", "examples", "tokens", "labels", "spans")
                .get()
                .print(streams.out());
        for (SplitStats split : corpus.stats()) {
            csv.printRecord(
                    split.split(),
                    split.examples(),
                    split.tokens(),
                    split.labels(),
                    split.spans().isPresent() ? split.spans().getAsLong() : "");
        }
        csv.flush();
        return ExitCode.OK;
    }
}
