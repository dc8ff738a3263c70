// Self-attention with rotary positions. Each head is padded to whole quads. A share is how much a position's head takes
// from one time of its row.

// Turns the queries and keys, which are the first `heads` heads, by their position's angles; or, by -1, back.
typedef struct {
    int positions, heads, headQuads, pairs, places;
    int values, stride;
    int turns;  // [time, pairs, 2 (cosine, then sine)]
    float direction;
} Rotation;

DEVICE void rotateHeads(GLOBAL float* memory, Rotation op, int round) {
    FOR_ROUND(item, op.positions * op.heads * op.pairs, round) {
        int pair = item % op.pairs;
        int position = item / op.pairs / op.heads;
        int at = op.values + position * op.stride + item / op.pairs % op.heads * 4 * op.headQuads + pair;
        int turn = op.turns + 2 * (placesAt(memory, op.places)[position].time * op.pairs + pair);
        float cosine = memory[turn];
        float sine = op.direction * memory[turn + 1];
        float first = memory[at];
        float second = memory[at + op.pairs];
        memory[at] = first * cosine - second * sine;
        memory[at + op.pairs] = first * sine + second * cosine;
    }
}

// Followed by the Ranked of rows.cl.
typedef struct {
    int positions, rows, longest, heads, headQuads, causal, places;
    int shares;  // [positions, heads, longest]
    int own, ownStride, others, othersStride;  // [positions, heads, headQuads]
    float scale;
} Heads;

// A position's place in its row, and how many times of that row it attends to.
typedef struct {
    int rank, time, length, seen;
} View;

DEVICE View viewOf(GLOBAL float* memory, Heads op, GLOBAL const Ranked* ranks, int position) {
    int time = placesAt(memory, op.places)[position].time;
    int rank = position - startsOf(ranks, op.rows)[time];
    View view = {rank, time, ranks[rank].length, op.causal ? time + 1 : ranks[rank].length};
    return view;
}

// shares = scale * own . others
DEVICE void scoreHeads(GLOBAL float* memory, Heads op, GLOBAL const Ranked* ranks, int round) {
    FOR_ROUND(item, op.positions * op.heads * op.longest, round) {
        int time = item % op.longest;
        int position = item / op.longest / op.heads;
        int head = item / op.longest % op.heads * 4 * op.headQuads;
        View view = viewOf(memory, op, ranks, position);
        if (time < view.seen) {
            int other = startsOf(ranks, op.rows)[time] + view.rank;
            GLOBAL const Quad* a = quadAt(memory, op.own + position * op.ownStride + head);
            GLOBAL const Quad* b = quadAt(memory, op.others + other * op.othersStride + head);
            float sum = 0.0f;
            BY_FOUR for (int quad = 0; quad < op.headQuads; quad++) {
                sum = plusDot(sum, a[quad], b[quad]);
            }
            memory[op.shares + item] = op.scale * sum;
        }
    }
}

// The softmax of the scores, in place.
DEVICE void shareScores(GLOBAL float* memory, Heads op, GLOBAL const Ranked* ranks, int round) {
    FOR_ROUND(item, op.positions * op.heads, round) {
        int seen = viewOf(memory, op, ranks, item / op.heads).seen;
        GLOBAL float* shares = memory + op.shares + item * op.longest;
        float largest = shares[0];
        BY_FOUR for (int time = 1; time < seen; time++) {
            largest = shares[time] > largest ? shares[time] : largest;
        }
        float sum = 0.0f;
        BY_FOUR for (int time = 0; time < seen; time++) {
            sum += exp(shares[time] - largest);
        }
        BY_FOUR for (int time = 0; time < seen; time++) {
            shares[time] = exp(shares[time] - largest) / sum;
        }
    }
}

// From the gradient by the shares, which lies at `own`, to that by the scores, in place.
DEVICE void unshareScores(GLOBAL float* memory, Heads op, GLOBAL const Ranked* ranks, int round) {
    FOR_ROUND(item, op.positions * op.heads, round) {
        int seen = viewOf(memory, op, ranks, item / op.heads).seen;
        GLOBAL const float* shares = memory + op.shares + item * op.longest;
        GLOBAL float* gradient = memory + op.own + item * op.longest;
        float mean = 0.0f;
        BY_FOUR for (int time = 0; time < seen; time++) {
            mean += shares[time] * gradient[time];
        }
        BY_FOUR for (int time = 0; time < seen; time++) {
            gradient[time] = shares[time] * (gradient[time] - mean);
        }
    }
}

// own = scale * the sum of the others, by the shares that a position takes from them or, if `given`, they from it.
DEVICE void weighHeads(GLOBAL float* memory, Heads op, GLOBAL const Ranked* ranks, int round, int given) {
    int quads = op.heads * op.headQuads;
    FOR_ROUND(item, op.positions * quads, round) {
        int position = item / quads;
        int head = item % quads / op.headQuads;
        View view = viewOf(memory, op, ranks, position);
        Quad sum = ZEROS;
        BY_FOUR for (int time = given && op.causal ? view.time : 0; time < (given ? view.length : view.seen); time++) {
            int other = startsOf(ranks, op.rows)[time] + view.rank;
            int share = ((given ? other : position) * op.heads + head) * op.longest + (given ? view.time : time);
            sum = plusTimes(sum, memory[op.shares + share], quadAt(memory, op.others + other * op.othersStride)[item % quads]);
        }
        quadAt(memory, op.own + position * op.ownStride)[item % quads] = times(op.scale, sum);
    }
}
