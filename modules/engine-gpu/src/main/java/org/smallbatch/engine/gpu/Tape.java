package org.smallbatch.engine.gpu;

/**
 * The instructions that one trial has yet to run. Each has a cost, in floating-point operations or their like, which
 * decides where a launch ends and never changes a result.
 */
final class Tape {
    /** The address of an array that is absent. */
    static final int NONE = -1;

    /** The cost of a word that is read or written, with little arithmetic to hide the wait. */
    static final long WORD_COST = 32;

    /** The cost of a round that does nothing: a barrier, and a wait for memory. */
    private static final long ROUND_COST = 1 << 18;

    private static final int ROUND_SIZE = 16384;

    // The words of struct Header, after the op.
    private static final int WORDS = 1;
    private static final int FIRST_ROUND = 2;
    private static final int END_ROUND = 3;
    private static final int COST = 4;

    private final WordBuffer words = new WordBuffer();
    private int next;
    private int last;

    static int bits(double value) {
        return Float.floatToRawIntBits((float) value);
    }

    static int flag(boolean value) {
        return value ? 1 : 0;
    }

    /** Starts an instruction of one round, which touches about this many words. */
    Tape add(Op op, long touchedWords) {
        return add(op, 1, touchedWords * WORD_COST);
    }

    @SuppressWarnings("EnumOrdinal") // the kernel's enum has the same order, and nothing stores these numbers
    Tape add(Op op, int rounds, long costPerRound) {
        last = words.size();
        words.add(op.ordinal(), 0, 0, rounds, (int) Math.min(Integer.MAX_VALUE, ROUND_COST + costPerRound));
        return fields();
    }

    /** Starts an instruction whose threads take one item after another, as FOR_ROUND in rows.cl has it. */
    Tape addItems(Op op, long items, long wordsPerItem) {
        return add(
                op,
                Tiling.divideUp(Math.toIntExact(items), ROUND_SIZE),
                Math.min(items, ROUND_SIZE) * wordsPerItem * WORD_COST);
    }

    /** Adds the scaled sum of a matrix's rows to the row at {@code to}. */
    void addRows(int to, Matrix from, double scale) {
        addItems(Op.ADD_ROWS, from.quads(), 4L * (from.rows() + 2))
                .fields(to, from.at(), from.rows(), from.quads(), bits(scale));
    }

    /** Appends to the last instruction. */
    Tape fields(int... fields) {
        words.add(fields);
        words.set(last + WORDS, words.size() - last);
        return this;
    }

    /** Copies whole quads within the trial's memory; from {@link #NONE} they are zeros. */
    void copy(int to, int from, int length) {
        add(Op.COPY, 2L * length).fields(to, from, length / 4);
    }

    boolean isEmpty() {
        return words.size() == 0;
    }

    /** Moves rounds to a launch until they have cost the budget or none is left, and returns the unspent budget. */
    long moveTo(WordBuffer launch, long budget) {
        long left = budget;
        while (left > 0 && next < words.size()) {
            int cost = words.get(next + COST);
            int endRound = words.get(next + END_ROUND);
            int firstRound = words.get(next + FIRST_ROUND);
            int rounds = (int) Math.min(endRound - firstRound, Math.max(1, left / cost));
            // The kernel counts on a round's barrier between one instruction and the next.
            if (rounds > 0) {
                int copy = launch.size();
                launch.add(words, next, words.get(next + WORDS));
                launch.set(copy + END_ROUND, firstRound + rounds);
            }
            left -= (long) rounds * cost;
            if (firstRound + rounds == endRound) {
                next += words.get(next + WORDS);
            } else {
                words.set(next + FIRST_ROUND, firstRound + rounds);
            }
        }
        if (next == words.size()) {
            words.clear();
            next = 0;
        }
        return left;
    }
}
