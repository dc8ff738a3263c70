package org.smallbatch.cli.theory;

import java.util.List;
import java.util.Optional;
import org.smallbatch.studies.BoundsStudy;
import org.smallbatch.studies.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bounds",
        description = "Shows at which frictions the bounds 1.5376 and 1.035 hold, and counterexamples.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class BoundsCommand extends PageCommand {
    @Option(
            names = "--kappa-min",
            paramLabel = "X",
            defaultValue = "0.5",
            description = "The lowest damping ratio, mu/(2 sqrt s).")
    double lowestDamping;

    @Option(names = "--kappa-max", paramLabel = "X", defaultValue = "1.5", description = "The highest.")
    double highestDamping;

    @Mixin
    FrictionOption friction = new FrictionOption();

    @Option(
            names = "--eigenvalues",
            paramLabel = "X",
            split = ",",
            showDefaultValue = Visibility.NEVER,
            description = "A spectrum of your own, to try --friction on.")
    List<Double> eigenvalues = List.of();

    @Option(
            names = "--alpha",
            paramLabel = "X",
            defaultValue = "4",
            description = "Its signal-to-noise ratio: signal n/(noise p).")
    double alpha;

    @Override
    List<Study> studies() {
        Flags.between("--kappa-min", lowestDamping, 0.1, 1000);
        Flags.between("--kappa-max", highestDamping, 0.1, 1000);
        eigenvalues.forEach(eigenvalue -> Flags.positive("--eigenvalues", eigenvalue));
        var own = new BoundsStudy.Case(eigenvalues, Flags.positive("--alpha", alpha));
        return List.of(new BoundsStudy(
                Flags.span("--kappa", lowestDamping, highestDamping),
                friction.friction(),
                eigenvalues.isEmpty() ? Optional.empty() : Optional.of(own)));
    }
}
