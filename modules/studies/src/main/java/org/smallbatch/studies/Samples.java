package org.smallbatch.studies;

import static org.smallbatch.studies.Notation.format;

import com.google.common.io.Resources;
import com.google.common.primitives.Booleans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.hipparchus.util.MathArrays;
import org.smallbatch.theory.RegressionData;
import org.smallbatch.theory.TwoMoons;

/** The data that the studies work on: small stored sets, which the manual's figures refer to, or generated ones. */
public final class Samples {
    private Samples() {}

    /** A regression whose true coefficients are 1, 1/2, 1/3 and so on. */
    public record Regression(RegressionData data) {
        double[] truth() {
            return harmonic(data.columns());
        }

        String inWords() {
            return format("a regression with n = %d and p = %d", data.rows(), data.columns());
        }
    }

    /** A square matrix of low rank, of which only some entries are seen. */
    public record Matrix(double[][] values, boolean[][] seen, int rank) {
        long seenCount() {
            return Arrays.stream(seen).mapToLong(Booleans::countTrue).sum();
        }
    }

    /** 20 rows by 5 columns. */
    public static Regression storedRegression() {
        List<CSVRecord> rows = stored("regression.csv");
        double[][] features = rows.stream()
                .map(row -> row.stream()
                        .limit(row.size() - 1L)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
        return new Regression(RegressionData.of(
                features, rows.stream().mapToDouble(row -> number(row, "y")).toArray()));
    }

    /** Standard normal features, and normal noise of this variance. */
    public static Regression regression(int rows, int columns, double noise, long seed) {
        var random = new SplittableRandom(seed);
        double[][] features = features(rows, columns, 0, random);
        double[] truth = harmonic(columns);
        double[] targets = Arrays.stream(features)
                .mapToDouble(row -> dot(row, truth) + random.nextGaussian(0, Math.sqrt(noise)))
                .toArray();
        return new Regression(RegressionData.of(features, targets));
    }

    /** 10 by 10, of rank 2. */
    public static Matrix storedMatrix() {
        var matrix = new Matrix(new double[10][10], new boolean[10][10], 2);
        for (CSVRecord entry : stored("matrix.csv")) {
            int i = (int) number(entry, "i") - 1;
            int j = (int) number(entry, "j") - 1;
            matrix.values()[i][j] = number(entry, "value");
            matrix.seen()[i][j] = number(entry, "seen") == 1;
        }
        return matrix;
    }

    /** U U' for a standard normal U, as the stored one is symmetric too. Each entry is seen with this probability. */
    public static Matrix matrix(int size, int rank, double seenShare, long seed) {
        var random = new SplittableRandom(seed);
        double[][] factor = features(size, rank, 0, random);
        var matrix = new Matrix(new double[size][size], new boolean[size][size], rank);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                matrix.values()[i][j] = dot(factor[i], factor[j]);
                matrix.seen()[i][j] = random.nextDouble() < seenShare;
            }
        }
        return matrix;
    }

    /** 200 points with noise 0.35. */
    static TwoMoons storedMoons() {
        return TwoMoons.split(stored("moons.csv").stream()
                .map(row -> new TwoMoons.Point(number(row, "x1"), number(row, "x2"), (int) number(row, "label")))
                .toList());
    }

    /** Normal features [rows][columns] of variance 1, where features i and j have covariance correlation^|i - j|. */
    static double[][] features(int rows, int columns, double correlation, RandomGenerator random) {
        double fresh = Math.sqrt(1 - correlation * correlation);
        double[][] features = new double[rows][columns];
        for (double[] row : features) {
            row[0] = random.nextGaussian();
            for (int j = 1; j < columns; j++) {
                row[j] = correlation * row[j - 1] + fresh * random.nextGaussian();
            }
        }
        return features;
    }

    private static double[] harmonic(int length) {
        return IntStream.rangeClosed(1, length).mapToDouble(j -> 1.0 / j).toArray();
    }

    private static double dot(double[] left, double[] right) {
        return MathArrays.linearCombination(left, right);
    }

    private static double number(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }

    private static List<CSVRecord> stored(String name) {
        CSVFormat withHeader = CSVFormat.DEFAULT.builder().setHeader().get();
        try (var parser =
                CSVParser.parse(Resources.getResource(Samples.class, name), StandardCharsets.UTF_8, withHeader)) {
            return parser.getRecords();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }
}
