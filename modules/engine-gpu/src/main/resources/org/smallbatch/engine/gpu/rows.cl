// Work along the rows of a packed chunk: what attention and pooling share, and pooling itself.

// These instructions have an item for each thread to take, and so many of them in a round.
#define ROUND_SIZE 16384
#define FOR_ROUND(item, count, round) \
    ROLLED for (int item = round * ROUND_SIZE + THREAD; item < min(count, (round + 1) * ROUND_SIZE); item += THREADS)

// One follows the instruction for each row, the longest first. Then comes the first position of each time.
typedef struct {
    int length, label, row;
} Ranked;

DEVICE GLOBAL const int* startsOf(GLOBAL const Ranked* ranks, int rows) {
    return (GLOBAL const int*) (ranks + rows);
}

// The Java record Layer.Pooling.
typedef struct {
    int rows, units, takesMean;
    int tokens, dTokens;        // [positions, units]
    int pooled, dPooled, places;  // [rows, units]
} RowPooling;

// The first time at which the unit is largest.
DEVICE int winnerOf(GLOBAL float* memory, RowPooling op, GLOBAL const Ranked* ranks, int item) {
    GLOBAL const int* starts = startsOf(ranks, op.rows);
    int winner = 0;
    float largest = 0.0f;
    ROLLED for (int time = 0; time < ranks[item / op.units].length; time++) {
        float value = memory[op.tokens + starts[time] * op.units + item];
        winner = time == 0 || value > largest ? time : winner;
        largest = winner == time ? value : largest;
    }
    return winner;
}

DEVICE void poolRows(GLOBAL float* memory, RowPooling op, GLOBAL const Ranked* ranks, int round) {
    GLOBAL const int* starts = startsOf(ranks, op.rows);
    FOR_ROUND(item, op.rows * op.units, round) {
        Ranked row = ranks[item / op.units];
        float value = 0.0f;
        if (op.takesMean) {
            ROLLED for (int time = 0; time < row.length; time++) {
                value += memory[op.tokens + starts[time] * op.units + item] / row.length;
            }
        } else if (row.length > 0) {
            value = memory[op.tokens + starts[winnerOf(memory, op, ranks, item)] * op.units + item];
        }
        memory[op.pooled + item] = value;
        if (item % op.units == 0) {
            Place place = {NONE, row.label, row.row, 0};
            placesAt(memory, op.places)[item / op.units] = place;
        }
    }
}

DEVICE void unpoolRows(GLOBAL float* memory, RowPooling op, GLOBAL const Ranked* ranks, int round) {
    GLOBAL const int* starts = startsOf(ranks, op.rows);
    FOR_ROUND(item, op.rows * op.units, round) {
        int length = ranks[item / op.units].length;
        int winner = op.takesMean ? NONE : winnerOf(memory, op, ranks, item);
        float gradient = memory[op.dPooled + item];
        ROLLED for (int time = 0; time < length; time++) {
            memory[op.dTokens + starts[time] * op.units + item] =
                    op.takesMean ? gradient / length : time == winner ? gradient : 0.0f;
        }
    }
}
