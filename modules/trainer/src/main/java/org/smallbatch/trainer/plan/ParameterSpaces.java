package org.smallbatch.trainer.plan;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.deeplearning4j.arbiter.optimize.api.CandidateGenerator;
import org.deeplearning4j.arbiter.optimize.api.ParameterSpace;
import org.deeplearning4j.arbiter.optimize.generator.GridSearchCandidateGenerator;
import org.deeplearning4j.arbiter.optimize.generator.RandomSearchGenerator;
import org.deeplearning4j.arbiter.optimize.parameter.FixedValue;
import org.deeplearning4j.arbiter.optimize.parameter.continuous.ContinuousParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.discrete.DiscreteParameterSpace;
import org.smallbatch.base.Draws;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.Numbers;

/** Grid and random search on Arbiter's spaces and generators. Its runner is not used: it hangs on a NaN. */
final class ParameterSpaces {
    private static final MathContext SAMPLED_DIGITS = new MathContext(3);

    private ParameterSpaces() {}

    /** Every combination of one value from each list, the last list changing fastest. */
    static List<List<Choice<?>>> grid(List<List<Choice<?>>> lists) {
        // A discrete space of one value shifts the values of the spaces after it.
        // The spaces hold indices, since Arbiter serializes each candidate.
        Product<Integer> product = new Product<>(lists.stream()
                .<ParameterSpace<Integer>>map(values -> values.size() == 1
                        ? new FixedValue<>(0)
                        : new DiscreteParameterSpace<>(
                                IntStream.range(0, values.size()).boxed().toList()))
                .toList());
        var generator =
                new GridSearchCandidateGenerator(product, 1, GridSearchCandidateGenerator.Mode.Sequential, Map.of());
        return generate(generator, product, generator.getTotalNumCandidates()).stream()
                .map(point -> IntStream.range(0, lists.size())
                        .<Choice<?>>mapToObj(i -> lists.get(i).get(point.get(i)))
                        .toList())
                .toList();
    }

    /** Points drawn in all the ranges at once, as many as the largest {@code samples}. More only add to fewer. */
    static List<List<Choice<?>>> random(List<Mention.Sampled> ranges, long seed) {
        Product<Double> unitCube = new Product<>(ranges.stream()
                .<ParameterSpace<Double>>map(range -> new ContinuousParameterSpace(0, 1))
                .toList());
        var generator = new RandomSearchGenerator(unitCube);
        // java.util.Random's first draw hardly differs between neighbouring seeds.
        generator.setRngSeed(Draws.mix(seed, 0));
        return generate(generator, unitCube, samples(ranges)).stream()
                .map(point -> IntStream.range(0, ranges.size())
                        .<Choice<?>>mapToObj(i -> at(ranges.get(i), point.get(i)))
                        .toList())
                .distinct()
                .toList();
    }

    static int samples(List<Mention.Sampled> ranges) {
        return ranges.stream().mapToInt(Mention.Sampled::samples).max().orElse(1);
    }

    private static Choice<?> at(Mention.Sampled range, double share) {
        double exact = range.logarithmic()
                ? range.low() * StrictMath.pow(range.high() / range.low(), share)
                : range.low() + (range.high() - range.low()) * share;
        double readable = range.setting().takesFractions()
                ? new BigDecimal(exact).round(SAMPLED_DIGITS).doubleValue()
                : Math.rint(exact);
        double within = Math.max(range.low(), Math.min(range.high(), readable));
        return range.setting().parse(Numbers.text(within), Path.of(""));
    }

    /** Arbiter's candidates are untyped and hide exceptions, so each is read again from its point in the space. */
    private static <T> List<List<T>> generate(CandidateGenerator generator, Product<T> space, int count) {
        List<List<T>> candidates = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            candidates.add(space.getValue(generator.getCandidate().getFlatParameters()));
        }
        return candidates;
    }

    @SuppressWarnings("rawtypes") // Arbiter's interface declares them.
    private record Product<T>(List<ParameterSpace<T>> factors) implements ParameterSpace<List<T>> {

        @Override
        public List<T> getValue(double[] point) {
            return factors.stream().map(factor -> factor.getValue(point)).toList();
        }

        @Override
        public int numParameters() {
            return factors.stream().mapToInt(ParameterSpace::numParameters).sum();
        }

        /** Reversed, because Arbiter changes its first leaf fastest. */
        @Override
        public List<ParameterSpace> collectLeaves() {
            return Lists.reverse(factors).stream()
                    .flatMap(factor -> factor.collectLeaves().stream())
                    .toList();
        }

        @Override
        public Map<String, ParameterSpace> getNestedSpaces() {
            return Map.of();
        }

        @Override
        public boolean isLeaf() {
            return false;
        }

        @Override
        public void setIndices(int... indices) {
            throw new UnsupportedOperationException("only leaves have indices");
        }
    }
}
