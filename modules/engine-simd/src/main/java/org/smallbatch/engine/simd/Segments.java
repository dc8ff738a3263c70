package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Matrix.BAND;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sums that run across a {@link Cut}. Each segment is summed apart and those sums are added in order, by one core as by
 * many, so no bit depends on the cores.
 */
final class Segments {
    /** Overwrites some units of a result with the sum of the terms from {@code from} up to {@code to}. Its unit 0 would be {@code at}. */
    @FunctionalInterface
    interface Sum {
        void write(Hand hand, Matrix result, int at, int firstUnit, int lastUnit, int from, int to);
    }

    /** Adding a sum from another core takes about as long as so many multiply-adds. */
    private static final int ADD_WORK = 50;

    private final Crew crew;
    private final Crew.Job job = this::sumPart;
    private final Crew.Job addPartials = this::addPartials;
    /** Rows for each segment but the first. */
    private final Matrix partials;

    // The sum in hand.
    private @Nullable Sum sum;
    private Matrix result;
    private Cut terms;
    private int resultRow;
    private int rows;
    private int firstUnit;
    private int units;
    /** By turns, so that what was read last, and is still near, is read first. */
    private boolean backwards;

    Segments(Crew crew) {
        this.crew = crew;
        this.partials = Matrix.of(crew.own.arena, (Crew.MOST_CORES - 1) * Products.BLOCK_ROWS, BAND);
        this.result = partials;
        this.terms = partials.columnCut;
    }

    /** That one run takes: a block or more. */
    int mostRows(Cut terms) {
        return terms.segments() == 1 ? Integer.MAX_VALUE / 2 : partials.rows / (terms.segments() - 1);
    }

    /** Overwrites the first units of some of the result's rows. A term takes as long as {@code work} multiply-adds. */
    void run(Sum sum, Matrix result, int resultRow, int rows, int allUnits, Cut terms, int work) {
        this.sum = sum;
        this.result = result;
        this.resultRow = resultRow;
        this.rows = rows;
        this.terms = terms;
        backwards = !backwards;
        for (firstUnit = 0; firstUnit < allUnits; firstUnit += units) {
            units = terms.segments() == 1 ? allUnits : Math.min(BAND, allUnits - firstUnit);
            crew.run(job, (long) work * terms.length() * rows * units);
            crew.run(addPartials, (long) ADD_WORK * (terms.segments() - 1) * rows * units);
        }
    }

    /** A part takes the segments in its stretch, and of one that it shares, some of the units. */
    private void sumPart(Hand hand, double from, double to) {
        int count = terms.segments();
        for (int turn = 0; turn < count; turn++) {
            int segment = backwards ? count - 1 - turn : turn;
            sumSegment(hand, segment, unitAt(segment, from), unitAt(segment, to));
        }
    }

    private int unitAt(int segment, double fraction) {
        return firstUnit + Crew.at(units, Arena.LINE, terms.within(segment, fraction));
    }

    private void addPartials(Hand hand, double from, double to) {
        for (int segment = 1; segment < terms.segments(); segment++) {
            for (int row = Crew.at(rows, 1, from), end = Crew.at(rows, 1, to); row < end; row++) {
                int partial = partials.at((segment - 1) * rows + row);
                VectorKernels.add(result.data, result.at(resultRow + row, firstUnit), partials.data, partial, units);
            }
        }
    }

    private void sumSegment(Hand hand, int segment, int first, int last) {
        Matrix target = segment == 0 ? result : partials;
        for (int unit = first, end; unit < last; unit = end) {
            end = result.bandEnd(unit, last);
            int at = segment == 0 ? result.at(resultRow, unit) : partials.at((segment - 1) * rows, unit - firstUnit);
            Objects.requireNonNull(sum)
                    .write(hand, target, at - unit, unit, end, terms.start(segment), terms.start(segment + 1));
        }
    }
}
