// The rules of the Java interface Rule, for steps whose gradient is stored first. It leaves that gradient zero.

#define QUADS_PER_ROUND 32768

// Some quads of weights: those from `start` on or, if `rowQuads` is not 0, the rows whose numbers follow the instruction.
typedef struct {
    int quads, start, rowQuads;
    int toGradient, toVelocity; // from a weight's address; the second is NONE without momentum
    int squares, factor;        // of clipping.cl, or NONE
    float learningRate, momentum, weightDecay;
    int nesterov;
} Update;

DEVICE int addressOf(Update op, GLOBAL const int* rows, int i) {
    return op.start + 4 * (op.rowQuads == 0 ? i : rows[i / op.rowQuads] * op.rowQuads + i % op.rowQuads);
}

DEVICE void measureStored(GLOBAL float* memory, Update op, GLOBAL const int* rows, int round) {
    int end = min(op.quads, (round + 1) * QUADS_PER_ROUND);
    float sum = 0.0f;
    ROLLED for (int first = round * QUADS_PER_ROUND + THREAD; first < end; first += STRIP * THREADS) {
        Quad g[STRIP];
        UNROLLED for (int s = 0; s < STRIP; s++) {
            int i = first + s * THREADS;
            g[s] = i < end ? *quadAt(memory, addressOf(op, rows, i) + op.toGradient) : ZEROS;
        }
        UNROLLED for (int s = 0; s < STRIP; s++) {
            sum = plusDot(sum, g[s], g[s]);
        }
    }
    memory[op.squares + THREAD] += sum;
}

DEVICE void updateWeights(GLOBAL float* memory, Update op, GLOBAL const int* rows, int round) {
    float clip = op.factor == NONE ? 1.0f : memory[op.factor];
    int end = min(op.quads, (round + 1) * QUADS_PER_ROUND);
    ROLLED for (int first = round * QUADS_PER_ROUND + THREAD; first < end; first += STRIP * THREADS) {
        int at[STRIP];
        Quad w[STRIP];
        Quad g[STRIP];
        Quad v[STRIP];
        UNROLLED for (int s = 0; s < STRIP; s++) {
            at[s] = addressOf(op, rows, first + s * THREADS < end ? first + s * THREADS : first);
            w[s] = *quadAt(memory, at[s]);
            g[s] = *quadAt(memory, at[s] + op.toGradient);
            v[s] = op.toVelocity == NONE ? ZEROS : *quadAt(memory, at[s] + op.toVelocity);
        }
        UNROLLED for (int s = 0; s < STRIP; s++) {
            if (first + s * THREADS < end) {
                Quad gradient = plusTimes(times(clip, g[s]), op.weightDecay, w[s]);
                Quad velocity = plusTimes(gradient, op.momentum, v[s]);
                Quad move = op.nesterov ? plusTimes(gradient, op.momentum, velocity) : velocity;
                *quadAt(memory, at[s]) = plusTimes(w[s], -op.learningRate, move);
                *quadAt(memory, at[s] + op.toGradient) = ZEROS;
                if (op.toVelocity != NONE) {
                    *quadAt(memory, at[s] + op.toVelocity) = velocity;
                }
            }
        }
    }
}

// Adam or Adadelta. The first moment, at `toVelocity`, is Adam's mean gradient or Adadelta's mean square move.
typedef struct {
    Update update;
    int toSquare, isAdam;
    float keep, gain, squareKeep, squareGain, epsilon;
    float perGradientBias, perRootBias;  // undo the start of Adam's means at zero
    float shrink;                        // decoupled weight decay
} Adaptive;

DEVICE void updateAdaptively(GLOBAL float* memory, Adaptive op, int round) {
    Update update = op.update;
    float clip = update.factor == NONE ? 1.0f : memory[update.factor];
    int end = update.start + 4 * min(update.quads, (round + 1) * QUADS_PER_ROUND);
    ROLLED for (int at = update.start + 4 * (round * QUADS_PER_ROUND + THREAD); at < end; at += 4 * THREADS) {
        Quad w = *quadAt(memory, at);
        Quad g = plusTimes(times(clip, *quadAt(memory, at + update.toGradient)), update.weightDecay, w);
        Quad first = *quadAt(memory, at + update.toVelocity);
        Quad square = plusTimes(times(op.squareKeep, *quadAt(memory, at + op.toSquare)), op.squareGain, timesEach(g, g));
        Quad move;
        if (op.isAdam) {
            first = plusTimes(times(op.keep, first), op.gain, g);
            Quad roots = plusTimes(alike(op.epsilon), op.perRootBias, rootsOf(square));
            move = overEach(times(op.perGradientBias, first), roots);
        } else {
            move = timesEach(g, rootsOf(overEach(plus(first, alike(op.epsilon)), plus(square, alike(op.epsilon)))));
            first = plusTimes(times(op.keep, first), op.gain, timesEach(move, move));
        }
        *quadAt(memory, at) = plusTimes(times(op.shrink, w), -update.learningRate, move);
        *quadAt(memory, at + update.toGradient) = ZEROS;
        *quadAt(memory, at + update.toVelocity) = first;
        *quadAt(memory, at + op.toSquare) = square;
    }
}
