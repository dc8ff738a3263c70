package org.smallbatch.cli.theory;

import java.util.List;
import org.smallbatch.studies.RiskStudy;
import org.smallbatch.studies.Study;
import org.smallbatch.theory.Prior;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "risk",
        description = "Compares the risks of the three methods, in a sample and in the limit.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class RiskCommand extends PageCommand {
    @Option(names = "--n", paramLabel = "N", defaultValue = "1000", description = "Rows.")
    int rows;

    @Option(names = "--p", paramLabel = "N", defaultValue = "500", description = "Columns.")
    int columns;

    @Option(
            names = "--signal",
            paramLabel = "X",
            defaultValue = "1",
            description = "The expected squared norm of the true coefficients.")
    double signal;

    @Option(names = "--noise", paramLabel = "X", defaultValue = "1", description = "The variance of the noise.")
    double noise;

    @Option(
            names = "--correlation",
            paramLabel = "X",
            defaultValue = "0",
            description = "Features i and j have covariance X^|i - j|.")
    double correlation;

    @Mixin
    FrictionOption friction = new FrictionOption();

    @Option(names = "--t-min", paramLabel = "X", defaultValue = "0.1", description = "The first time of momentum flow.")
    double firstTime;

    @Option(names = "--t-max", paramLabel = "X", defaultValue = "100", description = "The last.")
    double lastTime;

    @Option(names = "--seed", paramLabel = "N", defaultValue = "1", description = "Seeds whatever is drawn at random.")
    long seed;

    @Override
    List<Study> studies() {
        return List.of(new RiskStudy(
                Flags.between("--n", rows, 1, 20_000),
                Flags.between("--p", columns, 1, 2000),
                new Prior(Flags.positive("--signal", signal), Flags.positive("--noise", noise)),
                friction.friction(),
                Flags.between("--correlation", correlation, -0.999, 0.999),
                Flags.span("--t", firstTime, lastTime),
                seed));
    }
}
