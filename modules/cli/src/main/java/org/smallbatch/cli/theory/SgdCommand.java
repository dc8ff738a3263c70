package org.smallbatch.cli.theory;

import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.studies.Samples;
import org.smallbatch.studies.SgdStudy;
import org.smallbatch.studies.Study;
import org.smallbatch.theory.MiniBatchSgd.Sampling;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sgd",
        description = "Computes the exact risk of mini-batch SGD by batch size, and checks it by simulation.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class SgdCommand extends PageCommand {
    @Option(
            names = "--batch-size",
            paramLabel = "N",
            split = ",",
            showDefaultValue = Visibility.NEVER,
            description = "Rows in a batch (1, 2, 5 and 20; with --distinct, at most --n).")
    List<Integer> batchSizes = List.of();

    @Option(
            names = "--learning-rate",
            paramLabel = "X",
            defaultValue = "0.1",
            description = "Multiplies the batch's mean gradient.")
    double learningRate;

    @Option(names = "--steps", paramLabel = "N", defaultValue = "200", description = "How long to train.")
    int steps;

    @Option(names = "--distinct", description = "Draw distinct rows for a batch, not with replacement.")
    boolean distinct;

    @Option(
            names = "--runs",
            paramLabel = "N",
            defaultValue = "5000",
            description = "Simulated runs for each batch size.")
    int runs;

    @Mixin
    RegressionOptions data = new RegressionOptions();

    @Override
    List<Study> studies() {
        Samples.Regression regression = data.regression();
        int rows = regression.data().rows();
        double columns = regression.data().columns();
        int largest = distinct ? rows : 10_000;
        List<Integer> usual =
                Stream.of(1, 2, 5, 20).map(size -> Math.min(size, largest)).toList();
        List<Integer> sizes = Flags.ascending("--batch-size", batchSizes.isEmpty() ? usual : batchSizes, 1, largest);
        Flags.between("--steps", steps, 1, 1_000_000);
        Flags.between("--runs", runs, 2, 50_000);
        Flags.limitWork("--steps times (n + p) times p squared", steps * (rows + columns) * columns * columns, 1e11);
        Flags.limitWork(
                "--steps times --runs times p times the sum of --batch-size",
                columns
                        * steps
                        * runs
                        * sizes.stream().mapToInt(Integer::intValue).sum(),
                1e11);
        return List.of(new SgdStudy(
                regression,
                sizes,
                Flags.positive("--learning-rate", learningRate),
                distinct ? Sampling.DISTINCT : Sampling.WITH_REPLACEMENT,
                steps,
                runs,
                data.seed));
    }
}
