package org.smallbatch.cli.theory;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.studies.DecimalMark;
import org.smallbatch.studies.Fit;
import org.smallbatch.studies.MethodName;
import org.smallbatch.studies.RegressionFile;
import org.smallbatch.theory.NumericalException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "fit",
        description =
                "Fits momentum flow, gradient flow or ridge to a CSV of numbers, and prints at,feature,coefficient.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class FitCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            showDefaultValue = Visibility.NEVER,
            description = "A table with a header. It may have more columns than rows.")
    @SuppressWarnings("NullAway.Init") // picocli sets it
    Path file;

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            description = "The column to predict. The others are the features.")
    String target = "y";

    @Option(
            names = "--method",
            paramLabel = "NAME",
            defaultValue = "mgf",
            description = "mgf (momentum gradient flow), gf (gradient flow) or ridge.")
    MethodName method = MethodName.MGF;

    @Option(
            names = "--at",
            paramLabel = "X",
            split = ",",
            showDefaultValue = Visibility.NEVER,
            description = "Times t for mgf, times tau for gf, or penalties lambda for ridge.")
    List<Double> tunings = List.of();

    @Mixin
    FrictionOption friction = new FrictionOption();

    @Option(
            names = "--standardize",
            description =
                    "Centre every column, and scale the features to standard deviation 1. Without it there is no intercept.")
    boolean standardize;

    @Option(
            names = "--original-units",
            description = "With --standardize: print an intercept and the coefficients of the columns as given.")
    boolean originalUnits;

    @Option(
            names = "--cv",
            paramLabel = "K",
            description =
                    "Print only the value of --at that K-fold cross-validation picks. Without --at, search the whole path.")
    @Nullable
    Integer folds;

    @Option(names = "--cv-out", paramLabel = "FILE", description = "Write the cross-validated errors there, as at,mse.")
    @Nullable
    Path errorsFile;

    @Option(names = "--seed", paramLabel = "N", defaultValue = "1", description = "Deals the rows into folds.")
    long seed;

    @Option(
            names = "--ignore",
            paramLabel = "COLUMN",
            split = ",",
            showDefaultValue = Visibility.NEVER,
            description = "Columns to leave out, such as an id.")
    List<String> ignored = List.of();

    @Option(names = "--encoding", paramLabel = "NAME", description = "The file's character encoding.")
    Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "point or comma, if the file's numbers do not show which.")
    @Nullable
    DecimalMark decimalMark;

    @Override
    public Integer call() throws IOException {
        Fit fit = fit();
        PrintWriter notes = spec.commandLine().getErr();
        var source = new RegressionFile(file, encoding, target, ignored, Optional.ofNullable(decimalMark));
        Fit.Result result;
        try {
            result = fit.run(source.read(notes::println), notes::println);
        } catch (NumericalException overflow) {
            throw new InputException(file + ": " + overflow.getMessage(), overflow);
        }
        PrintWriter results = spec.commandLine().getOut();
        results.print(result.coefficients());
        results.flush();
        if (errorsFile != null) {
            Files.writeString(errorsFile, result.errors().toString());
        }
        return ExitCode.OK;
    }

    private Fit fit() throws IOException {
        if (tunings.isEmpty() && folds == null) {
            throw new InputException("give --at, such as --at 0.5,2,5, or let --cv 5 pick a value");
        }
        if (originalUnits && !standardize) {
            throw new InputException("--original-units needs --standardize");
        }
        if (errorsFile != null) {
            requireUsable(errorsFile);
            if (Files.isRegularFile(errorsFile)
                    && Files.size(errorsFile) > 0
                    && !"at,mse"
                            .equals(MoreFiles.asCharSource(errorsFile, StandardCharsets.ISO_8859_1)
                                    .readFirstLine())) {
                throw new InputException(
                        errorsFile + " was not written by smallbatch, and would be replaced; name another file");
            }
        }
        // The scale of a good value follows the data's, so the range is only as narrow as float64 needs.
        tunings.forEach(tuning -> Flags.between("--at", tuning, 0, 1e100));
        Fit.Units units = standardize ? Fit.Units.STANDARDIZED : Fit.Units.AS_GIVEN;
        return new Fit(
                method,
                friction.friction(),
                tunings,
                originalUnits ? Fit.Units.RESTORED : units,
                folds == null ? OptionalInt.empty() : OptionalInt.of(Flags.between("--cv", folds, 2, 1000)),
                seed);
    }

    private void requireUsable(Path output) throws IOException {
        if (folds == null) {
            throw new InputException("--cv-out needs --cv");
        }
        if (Files.isDirectory(output)
                || !Files.isDirectory(output.toAbsolutePath().resolveSibling("."))) {
            throw new InputException("--cv-out " + output + " must be a file in a folder that exists");
        }
        if (Files.exists(output) && Files.exists(file) && Files.isSameFile(output, file)) {
            throw new InputException("--cv-out would overwrite the data in " + file);
        }
    }
}
