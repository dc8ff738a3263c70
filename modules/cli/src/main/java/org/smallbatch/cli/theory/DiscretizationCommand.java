package org.smallbatch.cli.theory;

import java.util.List;
import org.smallbatch.studies.DiscretizationStudy;
import org.smallbatch.studies.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "discretization",
        description = "Shows heavy-ball descent converging to the flow as its step shrinks.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class DiscretizationCommand extends PageCommand {
    @Option(
            names = "--step",
            paramLabel = "X",
            split = ",",
            defaultValue = "0.1,0.05,0.025,0.0125",
            description = "Step sizes. The learning rate is the square of the step.")
    List<Double> stepSizes = List.of();

    @Option(
            names = "--friction",
            paramLabel = "X",
            defaultValue = "2",
            description = "The momentum is 1 - friction step.")
    double friction;

    @Option(names = "--time", paramLabel = "X", defaultValue = "5", description = "How long to run.")
    double time;

    @Mixin
    RegressionOptions data = new RegressionOptions();

    @Override
    List<Study> studies() {
        List<Double> steps = Flags.descending("--step", stepSizes);
        Flags.positive("--time", time);
        steps.forEach(step -> Flags.between("--time over --step", time / step, 1, 100_000));
        return List.of(new DiscretizationStudy(data.regression(), Flags.positive("--friction", friction), steps, time));
    }
}
