package org.smallbatch.cli.theory;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.smallbatch.studies.Samples;
import picocli.CommandLine.Option;

/** The small regression that descent is run on. */
final class RegressionOptions {
    @Option(
            names = "--n",
            paramLabel = "N",
            description = "Rows of a generated regression, in place of the stored one (20).")
    @Nullable
    Integer rows;

    @Option(
            names = "--p",
            paramLabel = "N",
            description = "Its columns (5). The true coefficients are 1, 1/2, 1/3 and so on.")
    @Nullable
    Integer columns;

    @Option(names = "--noise", paramLabel = "X", description = "The variance of its noise (0.25).")
    @Nullable
    Double noise;

    @Option(names = "--seed", paramLabel = "N", defaultValue = "1", description = "Seeds whatever is drawn at random.")
    long seed;

    Samples.Regression regression() {
        if (rows == null && columns == null && noise == null) {
            return Samples.storedRegression();
        }
        return Samples.regression(
                Flags.between("--n", Objects.requireNonNullElse(rows, 20), 1, 10_000),
                Flags.between("--p", Objects.requireNonNullElse(columns, 5), 1, 200),
                Flags.nonNegative("--noise", Objects.requireNonNullElse(noise, 0.25)),
                seed);
    }
}
