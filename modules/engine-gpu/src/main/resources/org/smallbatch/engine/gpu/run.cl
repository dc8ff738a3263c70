// The kernel that trains and evaluates. Each work-group follows one trial's tape of instructions, and meets no other.
//
// An instruction is a Header and then its fields, as the Java class Tape wrote them. It runs in one or more rounds, with a
// barrier after each. Between rounds all state is in global memory, so the host may end a launch after any of them.

#include "portable.cl"
#include "clear.cl"
#include "quad.cl"
#include "product.cl"
#include "places.cl"
#include "copy.cl"
#include "embedding.cl"
#include "dropout.cl"
#include "pooling.cl"
#include "rows.cl"
#include "attention.cl"
#include "block.cl"
#include "lstm.cl"
#include "lstm-row.cl"
#include "softmax.cl"
#include "clipping.cl"
#include "update.cl"

// In the order of the Java enum Op.
enum {
    MULTIPLY,
    PLACE_SENTENCES,
    PLACE_PACKED,
    COPY,
    GATHER,
    LINK_REPEATS,
    SCATTER,
    DROP,
    POOL,
    GATE_FEATURES,
    LIST_HITS,
    WINDOWS_TO_VECTORS,
    WINDOWS_TO_WEIGHTS,
    LSTM_FORWARD,
    LSTM_BACKWARD,
    LSTM_ROW_FORWARD,
    LSTM_ROW_BACKWARD,
    DIFFERENTIATE_LOSS,
    ADD_UP_LOSS,
    PREDICT,
    MEASURE_VECTORS,
    MEASURE_GRAMS,
    MEASURE_STORED,
    FIND_CLIP_FACTOR,
    UPDATE,
    UPDATE_ADAPTIVELY,
    POOL_ROWS,
    UNPOOL_ROWS,
    ROTATE,
    SCORE,
    SHARE,
    UNSHARE,
    WEIGH_TAKEN,
    WEIGH_GIVEN,
    NORM,
    UNNORM,
    ADD_ROWS,
    GELU
};

typedef struct {
    int op, words, firstRound, endRound, roundCost;
} Header;

// A launch starts with one of these for each work-group.
typedef struct {
    int bank;
    unsigned int offsetLow, offsetHigh; // of the trial's memory in its bank
    int examples;
    int tapeStart, tapeEnd;
} Assignment;

// The running instruction's first words are in local memory. They hold its header and its fields, but not the list that
// may follow them.
#define INSTRUCTION_WORDS 64
#define FIELDS(Type) ((LOCAL const Type*) (header + 1))
#define AFTER(Type, Item) ((GLOBAL const Item*) ((GLOBAL const Type*) (onTape + 1) + 1))

// One tile of a product, or NONE.
typedef struct {
    int index, aShift, cShift;
} Tile;

DEVICE Tile tileOf(LOCAL const Header* header, int round) {
    Tile tile = {header->op == MULTIPLY ? round : NONE, 0, 0};
    if (header->op == LSTM_FORWARD || header->op == LSTM_BACKWARD) {
        LOCAL const Walk* walk = FIELDS(Walk);
        int phase = round % (walk->tiles + 1);
        int gates = positionAt(&walk->recurrence, round / (walk->tiles + 1)) * 4 * walk->recurrence.hidden;
        int forward = header->op == LSTM_FORWARD;
        tile.index = !forward ? phase - 1 : phase < walk->tiles ? phase : NONE;
        tile.aShift = forward ? 0 : gates;
        tile.cShift = forward ? gates : 0;
    }
    return tile;
}

// The rounds in which no thread reads what another writes.
DEVICE void runWithoutBarriers(
        LOCAL const Header* header, GLOBAL const Header* onTape, int round,
        GLOBAL float* memory, GLOBAL const int* examples, GLOBAL float* results) {
    switch (header->op) {
        case PLACE_SENTENCES: placeSentences(memory, examples, *FIELDS(Lineup), AFTER(Lineup, Sentence)); break;
        case PLACE_PACKED: placePacked(memory, examples, *FIELDS(Packing), AFTER(Packing, PackedRow)); break;
        case COPY: copyQuads(memory, *FIELDS(Copy)); break;
        case GATHER: gatherVectors(memory, *FIELDS(Lookup)); break;
        case LINK_REPEATS: linkRepeats(memory, *FIELDS(Lookup)); break;
        case SCATTER: scatterVectors(memory, *FIELDS(Lookup)); break;
        case DROP: dropUnits(memory, *FIELDS(Mask)); break;
        case POOL: poolWindows(memory, *FIELDS(Pooling), AFTER(Pooling, Width), round); break;
        case GATE_FEATURES: gateFeatures(memory, *FIELDS(Pooling)); break;
        case LIST_HITS: listHits(memory, *FIELDS(Pooling), AFTER(Pooling, Width)); break;
        case WINDOWS_TO_VECTORS: windowsToVectors(memory, *FIELDS(Pooling), round); break;
        case WINDOWS_TO_WEIGHTS: windowsToWeights(memory, *FIELDS(Pooling), AFTER(Pooling, Width), round); break;
        case LSTM_FORWARD: forwardCells(memory, FIELDS(Recurrence), round / (FIELDS(Walk)->tiles + 1)); break;
        case LSTM_BACKWARD: backwardCells(memory, FIELDS(Recurrence), round / (FIELDS(Walk)->tiles + 1)); break;
        case ADD_UP_LOSS: addUpLoss(memory, results, *FIELDS(Loss)); break;
        case MEASURE_VECTORS: measureVectors(memory, *FIELDS(Lookup), *AFTER(Lookup, int)); break;
        case MEASURE_GRAMS: measureGrams(memory, *FIELDS(Grams)); break;
        case MEASURE_STORED: measureStored(memory, *FIELDS(Update), AFTER(Update, int), round); break;
        case FIND_CLIP_FACTOR: findClipFactor(memory, *FIELDS(Clip)); break;
        case UPDATE: updateWeights(memory, *FIELDS(Update), AFTER(Update, int), round);
            break;
        case UPDATE_ADAPTIVELY:
            updateAdaptively(memory, *FIELDS(Adaptive), round);
            break;
        case POOL_ROWS:
            poolRows(memory, *FIELDS(RowPooling), AFTER(RowPooling, Ranked), round);
            break;
        case UNPOOL_ROWS:
            unpoolRows(memory, *FIELDS(RowPooling), AFTER(RowPooling, Ranked), round);
            break;
        case ROTATE:
            rotateHeads(memory, *FIELDS(Rotation), round);
            break;
        case SCORE:
            scoreHeads(memory, *FIELDS(Heads), AFTER(Heads, Ranked), round);
            break;
        case SHARE:
            shareScores(memory, *FIELDS(Heads), AFTER(Heads, Ranked), round);
            break;
        case UNSHARE:
            unshareScores(memory, *FIELDS(Heads), AFTER(Heads, Ranked), round);
            break;
        case WEIGH_TAKEN:
        case WEIGH_GIVEN:
            weighHeads(memory, *FIELDS(Heads), AFTER(Heads, Ranked), round, header->op == WEIGH_GIVEN);
            break;
        case NORM:
            normRows(memory, *FIELDS(Norm), round);
            break;
        case UNNORM:
            unnormRows(memory, *FIELDS(Norm), round);
            break;
        case ADD_ROWS:
            addRows(memory, *FIELDS(RowSum), round);
            break;
        case GELU:
            applyGelu(memory, *FIELDS(Gelu), round);
            break;
    }
}

DEVICE void finishSoftmax(
        LOCAL const Header* header, int round,
        GLOBAL float* memory, GLOBAL const int* examples, GLOBAL float* results, LOCAL Quad* scratch) {
    int position = positionOf(*FIELDS(Softmax), round);
    if (position < FIELDS(Softmax)->positions) {
        Summary row = joinShares(*FIELDS(Softmax), scratch);
        if (header->op == PREDICT) {
            predict(memory, examples, results, *FIELDS(Prediction), position, row);
        } else {
            differentiateLoss(memory, examples, *FIELDS(Loss), position, row);
        }
    }
}

// Each branch that has barriers ends with one, in a loop of its own so that no compiler merges them. If it ended with a
// condition that differs among threads, PoCL would send them all the first thread's way.
DEVICE void runInstruction(
        LOCAL const Header* header, GLOBAL const Header* onTape,
        GLOBAL float* memory, GLOBAL const int* examples, GLOBAL float* results, LOCAL Quad* scratch) {
    int endRound = header->endRound;
    if (header->op == LSTM_ROW_FORWARD) {
        for (int round = header->firstRound; round < endRound; round++) {
            walkRowForward(memory, FIELDS(Recurrence), round, scratch);
            BARRIER();
        }
    } else if (header->op == LSTM_ROW_BACKWARD) {
        for (int round = header->firstRound; round < endRound; round++) {
            walkRowBackward(memory, FIELDS(Recurrence), round, scratch);
            BARRIER();
        }
    } else if (header->op == DIFFERENTIATE_LOSS || header->op == PREDICT) {
        for (int round = header->firstRound; round < endRound; round++) {
            shareLogits(memory, *FIELDS(Softmax), round, scratch);
            LOCAL_BARRIER();
            finishSoftmax(header, round, memory, examples, results, scratch);
            BARRIER();
        }
    } else {
        for (int round = header->firstRound; round < endRound; round++) {
            // Every product goes through this one call, which keeps the kernel small.
            Tile tile = tileOf(header, round);
            if (tile.index != NONE) {
                LOCAL const Product* product = header->op == MULTIPLY ? FIELDS(Product) : &FIELDS(Walk)->product;
                multiplyTile(memory, product, tile.aShift, tile.cShift, tile.index, scratch);
            } else {
                runWithoutBarriers(header, onTape, round, memory, examples, results);
            }
            BARRIER();
        }
    }
}

DEVICE int fetchWord(GLOBAL const int* launch, int at, int end) {
    return THREAD < INSTRUCTION_WORDS && at + THREAD < end ? launch[at + THREAD] : 0;
}

// Trials live in several banks because one buffer may hold as little as a quarter of a card's memory.
KERNEL void run(
        GLOBAL const int* launch, GLOBAL const int* allExamples, GLOBAL float* results,
        GLOBAL float* bank0, GLOBAL float* bank1, GLOBAL float* bank2, GLOBAL float* bank3,
        GLOBAL float* bank4, GLOBAL float* bank5, GLOBAL float* bank6, GLOBAL float* bank7) {
    SHARED Quad scratch[SCRATCH_QUADS];
    SHARED int instruction[INSTRUCTION_WORDS];
    LOCAL const Header* header = (LOCAL const Header*) instruction;

    Assignment mine = ((GLOBAL const Assignment*) launch)[GROUP];
    GLOBAL float* bank = mine.bank == 0 ? bank0
            : mine.bank == 1 ? bank1
            : mine.bank == 2 ? bank2
            : mine.bank == 3 ? bank3
            : mine.bank == 4 ? bank4
            : mine.bank == 5 ? bank5
            : mine.bank == 6 ? bank6
            : bank7;
    GLOBAL float* memory = opaque(bank + ((Bits64) mine.offsetHigh << 32 | mine.offsetLow));

    // Every condition around a barrier comes from the tape alone, so all threads of a group agree on it.
    int word = fetchWord(launch, mine.tapeStart, mine.tapeEnd);
    for (int at = mine.tapeStart; at < mine.tapeEnd; ) {
        if (THREAD < INSTRUCTION_WORDS) {
            instruction[THREAD] = word;
        }
        LOCAL_BARRIER();
        GLOBAL const Header* onTape = (GLOBAL const Header*) (launch + at);
        at += header->words;
        word = fetchWord(launch, at, mine.tapeEnd);
        runInstruction(header, onTape, memory, allExamples + mine.examples, results, scratch);
    }
}
