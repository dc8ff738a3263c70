package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.smallbatch.data.Batch;

/**
 * A chunk laid out for a recurrence: time after time, the longest row first, with no padding. Rows of equal length keep
 * their order.
 *
 * @param runs in order of time
 */
record Packing(List<Integer> longestFirst, int positions, List<Run> runs) {

    /** Neighbouring time steps that have the same rows. */
    record Run(int firstPosition, int rows, int steps) {

        int lastPosition() {
            return firstPosition + (steps - 1) * rows;
        }
    }

    static Packing of(Batch batch, int from, int to) {
        List<Integer> longestFirst = IntStream.range(from, to)
                .boxed()
                .sorted(Comparator.comparingInt(row -> -batch.length(row)))
                .toList();
        List<Run> runs = new ArrayList<>();
        int positions = 0;
        int time = 0;
        for (int rows = to - from; rows > 0; rows--) {
            int steps = batch.length(longestFirst.get(rows - 1)) - time;
            if (steps > 0) {
                runs.add(new Run(positions, rows, steps));
                positions += rows * steps;
                time += steps;
            }
        }
        return new Packing(longestFirst, positions, runs);
    }

    int rows() {
        return longestFirst.size();
    }

    /** Records the instruction that writes the places. The padding token may be {@link Tape#NONE}. */
    void place(Tape tape, Batch batch, int paddingToken, int places) {
        tape.add(Op.PLACE_PACKED, (long) positions * Embedding.PLACE_WORDS).fields(rows(), paddingToken, places);
        for (int row : longestFirst) {
            tape.fields(batch.tokenStart(row), batch.labelStart(row), batch.length(row), row);
        }
        runs.forEach(run -> tape.fields(run.firstPosition(), run.rows(), run.steps()));
    }

    int longest() {
        return runs.stream().mapToInt(Run::steps).sum();
    }

    /** Appends a struct Ranked for each row, and the first position of each time. */
    void addRanks(Tape tape, Batch batch) {
        longestFirst.forEach(row -> tape.fields(batch.length(row), batch.labelStart(row), row));
        runs.forEach(run -> tape.fields(IntStream.range(0, run.steps())
                .map(step -> run.firstPosition() + step * run.rows())
                .toArray()));
    }
}
