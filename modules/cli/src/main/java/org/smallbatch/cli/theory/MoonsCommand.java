package org.smallbatch.cli.theory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.studies.MoonsRuns;
import org.smallbatch.studies.MoonsStudy;
import org.smallbatch.studies.Study;
import org.smallbatch.theory.Stop;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

@Command(
        name = "moons",
        description = "Trains a small network on two moons at several batch sizes, to equal steps, epochs and loss.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class MoonsCommand extends PageCommand {
    @Option(
            names = "--batch-size",
            paramLabel = "N",
            split = ",",
            showDefaultValue = Visibility.NEVER,
            description = "Points in a batch (1, 5, 10, 35 and all the training points).")
    List<Integer> batchSizes = List.of();

    @Option(
            names = "--steps",
            paramLabel = "N",
            split = ",",
            defaultValue = "40000,10000",
            description = "Where to compare at equal steps. Boundaries are drawn at the first.")
    List<Integer> steps = List.of();

    @Option(
            names = "--epochs",
            paramLabel = "N",
            defaultValue = "200",
            description = "Where to compare at equal epochs.")
    int epochs;

    @Option(
            names = "--loss",
            paramLabel = "X",
            defaultValue = "0.2",
            description = "Where to compare at equal loss, if it is reached within --steps.")
    double loss;

    @Option(
            names = "--runs",
            paramLabel = "N",
            defaultValue = "30",
            description = "Runs for each batch size, on new data and again on fixed data.")
    int runs;

    @Option(
            names = "--n",
            paramLabel = "N",
            defaultValue = "200",
            description = "Points, an even number. Seven tenths are trained on.")
    int points;

    @Option(
            names = "--noise",
            paramLabel = "X",
            defaultValue = "0.35",
            description = "The standard deviation of their noise.")
    double noise;

    @Option(names = "--width", paramLabel = "N", defaultValue = "16", description = "Hidden units.")
    int width;

    @Option(
            names = "--learning-rate",
            paramLabel = "X",
            defaultValue = "0.1",
            description = "Multiplies the batch's mean gradient.")
    double learningRate;

    @Option(names = "--seed", paramLabel = "N", defaultValue = "1", description = "Seeds whatever is drawn at random.")
    long seed;

    @Override
    List<Study> studies() {
        if (Flags.between("--n", points, 4, 10_000) % 2 != 0) {
            throw new InputException("--n must be even, to give each moon half, not " + points);
        }
        int trained = points * 7 / 10;
        List<Integer> usual =
                Stream.of(1, 5, 10, 35, trained).filter(size -> size <= trained).toList();
        List<Integer> sizes = Flags.ascending("--batch-size", batchSizes.isEmpty() ? usual : batchSizes, 1, trained);
        int longest = Collections.max(Flags.ascending("--steps", steps, 1, 10_000_000));
        List<Stop> stops =
                new ArrayList<>(steps.stream().distinct().map(Stop.Steps::new).toList());
        stops.add(new Stop.Epochs(Flags.between("--epochs", epochs, 1, 100_000)));
        stops.add(new Stop.Loss(Flags.positive("--loss", loss), longest));
        Flags.between("--runs", runs, 1, 1000);
        Flags.between("--width", width, 1, 512);
        double pointsPerRun = sizes.stream()
                .mapToDouble(size -> Math.max((double) size * longest, (double) epochs * trained))
                .sum();
        Flags.limitWork("--runs times --width times the points drawn in a run", pointsPerRun * runs * width, 1e12);
        return List.of(new MoonsStudy(new MoonsRuns(
                points,
                Flags.between("--noise", noise, 0, 10),
                width,
                Flags.between("--learning-rate", learningRate, 1e-9, 1000),
                sizes,
                stops,
                runs,
                seed)));
    }
}
