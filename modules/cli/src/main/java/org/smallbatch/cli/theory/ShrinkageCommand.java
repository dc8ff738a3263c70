package org.smallbatch.cli.theory;

import java.util.List;
import org.smallbatch.studies.ShrinkageStudy;
import org.smallbatch.studies.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "shrinkage",
        description = "Draws the shrinkage maps of momentum flow, gradient flow and ridge.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class ShrinkageCommand extends PageCommand {
    @Mixin
    FrictionOption friction = new FrictionOption();

    @Option(names = "--s-min", paramLabel = "X", defaultValue = "0.01", description = "The lowest eigenvalue.")
    double lowestEigenvalue;

    @Option(names = "--s-max", paramLabel = "X", defaultValue = "10", description = "The highest.")
    double highestEigenvalue;

    @Option(names = "--t-min", paramLabel = "X", defaultValue = "0.1", description = "The first time of momentum flow.")
    double firstTime;

    @Option(names = "--t-max", paramLabel = "X", defaultValue = "10", description = "The last.")
    double lastTime;

    @Override
    List<Study> studies() {
        return List.of(new ShrinkageStudy(
                friction.friction(),
                Flags.span("--s", lowestEigenvalue, highestEigenvalue),
                Flags.span("--t", firstTime, lastTime)));
    }
}
