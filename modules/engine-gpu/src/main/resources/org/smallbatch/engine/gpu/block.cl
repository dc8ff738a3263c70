// The parts of a Transformer's block that take each position or unit by itself.

// The Java record Layer.Norm.
typedef struct {
    int positions, quads, weights;
    int input, dInput, output, dOutput;  // [positions, quads]
    int accumulate;                      // onto dInput
    float perUnit, epsilon;
} Norm;

DEVICE float inverseRoot(GLOBAL const Quad* input, Norm op) {
    float sum = 0.0f;
    BY_FOUR for (int quad = 0; quad < op.quads; quad++) {
        sum = plusDot(sum, input[quad], input[quad]);
    }
    return 1.0f / sqrt(sum * op.perUnit + op.epsilon);
}

DEVICE void normRows(GLOBAL float* memory, Norm op, int round) {
    FOR_ROUND(position, op.positions, round) {
        GLOBAL const Quad* input = quadAt(memory, op.input) + position * op.quads;
        float factor = inverseRoot(input, op);
        BY_FOUR for (int quad = 0; quad < op.quads; quad++) {
            quadAt(memory, op.output)[position * op.quads + quad] =
                    timesEach(quadAt(memory, op.weights)[quad], times(factor, input[quad]));
        }
    }
}

// Leaves in dOutput each position's term of the weights' gradient.
DEVICE void unnormRows(GLOBAL float* memory, Norm op, int round) {
    GLOBAL const Quad* weights = quadAt(memory, op.weights);
    FOR_ROUND(position, op.positions, round) {
        GLOBAL const Quad* input = quadAt(memory, op.input) + position * op.quads;
        GLOBAL Quad* dInput = quadAt(memory, op.dInput) + position * op.quads;
        GLOBAL Quad* dOutput = quadAt(memory, op.dOutput) + position * op.quads;
        float factor = inverseRoot(input, op);
        float along = 0.0f;
        BY_FOUR for (int quad = 0; quad < op.quads; quad++) {
            along = plusDot(along, timesEach(dOutput[quad], weights[quad]), times(factor, input[quad]));
        }
        ROLLED for (int quad = 0; quad < op.quads; quad++) {
            Quad normed = times(factor, input[quad]);
            Quad across = plusTimes(timesEach(dOutput[quad], weights[quad]), -along * op.perUnit, normed);
            dInput[quad] = plusTimes(op.accumulate ? dInput[quad] : ZEROS, factor, across);
            dOutput[quad] = timesEach(dOutput[quad], normed);
        }
    }
}

// to [quads] += scale * the sum of the rows of from [rows, quads]
typedef struct {
    int to, from, rows, quads;
    float scale;
} RowSum;

DEVICE void addRows(GLOBAL float* memory, RowSum op, int round) {
    FOR_ROUND(quad, op.quads, round) {
        Quad sum = ZEROS;
        BY_FOUR for (int row = 0; row < op.rows; row++) {
            sum = plus(sum, quadAt(memory, op.from)[row * op.quads + quad]);
        }
        quadAt(memory, op.to)[quad] = plusTimes(quadAt(memory, op.to)[quad], op.scale, sum);
    }
}

// GELU by tanh. Forward, to = gelu(input). Backward, to = gradient * gelu'(input).
typedef struct {
    int units, input, to;
    int gradient;  // NONE on the way forward
} Gelu;

DEVICE void applyGelu(GLOBAL float* memory, Gelu op, int round) {
    FOR_ROUND(unit, op.units, round) {
        float x = memory[op.input + unit];
        // (1 + tanh(u)) / 2 is the logistic function of 2u.
        float open = 1.0f / (1.0f + exp(-1.5957691216f * (x + 0.044715f * x * x * x)));
        float slope = open + x * open * (1.0f - open) * 1.5957691216f * (1.0f + 0.134145f * x * x);
        memory[op.to + unit] = op.gradient == NONE ? x * open : memory[op.gradient + unit] * slope;
    }
}
