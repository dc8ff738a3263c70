package org.smallbatch.cli.theory;

import java.util.List;
import org.smallbatch.studies.DepthStudy;
import org.smallbatch.studies.Study;
import org.smallbatch.theory.HeavyBall;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "depth",
        description = "Trains diagonal networks of several depths.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class DepthCommand extends PageCommand {
    @Option(
            names = "--depth",
            paramLabel = "N",
            split = ",",
            defaultValue = "1,2,3,4",
            description = "Numbers of layers.")
    List<Integer> depths = List.of();

    @Option(
            names = "--target",
            paramLabel = "X",
            split = ",",
            defaultValue = "8,4,2,0.5,0.25",
            description = "The weights that fit the data.")
    List<Double> targets = List.of();

    @Option(names = "--initial", paramLabel = "X", defaultValue = "0.01", description = "The weights at the start.")
    double initial;

    @Option(
            names = "--step",
            paramLabel = "X",
            defaultValue = "0.001",
            description = "The learning rate is its square.")
    double step;

    @Option(
            names = "--friction",
            paramLabel = "X",
            defaultValue = "100",
            description = "The momentum is 1 - friction step.")
    double friction;

    @Option(names = "--time", paramLabel = "X", defaultValue = "1000", description = "How long to run.")
    double time;

    @Override
    List<Study> studies() {
        var descent = new HeavyBall(Flags.positive("--step", step), Flags.positive("--friction", friction));
        double iterations = Flags.between("--time over --step", Flags.positive("--time", time) / step, 1, 10_000_000);
        return List.of(new DepthStudy(
                Flags.ascending("--depth", depths, 1, 20),
                Flags.descending("--target", targets),
                Flags.positive("--initial", initial),
                descent,
                (int) Math.round(iterations)));
    }
}
