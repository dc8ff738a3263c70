package org.smallbatch.cli.theory;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.smallbatch.studies.FactorizationStudy;
import org.smallbatch.studies.Samples;
import org.smallbatch.studies.Study;
import org.smallbatch.theory.HeavyBall;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "factorization",
        description = "Completes a low-rank matrix with a product of factors, at several depths.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class FactorizationCommand extends PageCommand {
    @Option(
            names = "--depth",
            paramLabel = "N",
            split = ",",
            defaultValue = "1,2,3,4",
            description = "Numbers of layers.")
    List<Integer> depths = List.of();

    @Option(names = "--steps", paramLabel = "N", defaultValue = "20000", description = "How long to train.")
    int steps;

    @Option(names = "--learning-rate", paramLabel = "X", defaultValue = "0.001", description = "As in a trainer.")
    double learningRate;

    @Option(names = "--momentum", paramLabel = "X", defaultValue = "0.9", description = "As in a trainer.")
    double momentum;

    @Option(
            names = "--initial",
            paramLabel = "X",
            defaultValue = "0.01",
            description = "The product starts at X times the identity.")
    double initial;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "Rows of a generated square matrix, in place of the stored one (10).")
    @Nullable
    Integer size;

    @Option(names = "--rank", paramLabel = "N", description = "Its rank (2).")
    @Nullable
    Integer rank;

    @Option(names = "--seen", paramLabel = "X", description = "The share of its entries that are seen (0.5).")
    @Nullable
    Double seen;

    @Option(names = "--seed", paramLabel = "N", defaultValue = "1", description = "Seeds the generated matrix.")
    long seed;

    @Override
    List<Study> studies() {
        Samples.Matrix matrix = matrix();
        List<Integer> layers = Flags.ascending("--depth", depths, 1, 20);
        Flags.between("--steps", steps, 1, 10_000_000);
        Flags.limitWork(
                "--steps times the sum of --depth times --size cubed",
                Math.pow(matrix.values().length, 3)
                        * steps
                        * layers.stream().mapToInt(Integer::intValue).sum(),
                3e11);
        HeavyBall descent = HeavyBall.ofTrainer(
                Flags.positive("--learning-rate", learningRate), Flags.between("--momentum", momentum, 0, 0.9999));
        return List.of(new FactorizationStudy(matrix, layers, Flags.positive("--initial", initial), descent, steps));
    }

    private Samples.Matrix matrix() {
        if (size == null && rank == null && seen == null) {
            return Samples.storedMatrix();
        }
        int rows = Flags.between("--size", Objects.requireNonNullElse(size, 10), 2, 100);
        return Samples.matrix(
                rows,
                Flags.between("--rank", Objects.requireNonNullElse(rank, Math.min(2, rows - 1)), 1, rows - 1),
                Flags.between("--seen", Objects.requireNonNullElse(seen, 0.5), 0, 1),
                seed);
    }
}
