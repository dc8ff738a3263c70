// Four neighbouring words, which a thread moves in one access. The host pads every layer to whole quads with units
// whose weights are zero and stay so. Widths, strides and addresses are therefore multiples of four.

typedef float4 Quad;

#define ZEROS QUAD(0.0f, 0.0f, 0.0f, 0.0f)

DEVICE GLOBAL Quad* quadAt(GLOBAL float* memory, int address) {
    return (GLOBAL Quad*) (memory + address);
}

// With a constant index this costs nothing.
DEVICE float partOf(Quad q, int index) {
    return index == 0 ? q.x : index == 1 ? q.y : index == 2 ? q.z : q.w;
}

DEVICE int intPartOf(int4 q, int index) {
    return index == 0 ? q.x : index == 1 ? q.y : index == 2 ? q.z : q.w;
}

DEVICE Quad plus(Quad a, Quad b) {
    return QUAD(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

DEVICE Quad times(float factor, Quad q) {
    return QUAD(factor * q.x, factor * q.y, factor * q.z, factor * q.w);
}

DEVICE Quad plusTimes(Quad sum, float factor, Quad q) {
    return QUAD(sum.x + factor * q.x, sum.y + factor * q.y, sum.z + factor * q.z, sum.w + factor * q.w);
}

DEVICE Quad timesEach(Quad a, Quad b) {
    return QUAD(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}

DEVICE Quad overEach(Quad a, Quad b) {
    return QUAD(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
}

DEVICE Quad rootsOf(Quad q) {
    return QUAD(sqrt(q.x), sqrt(q.y), sqrt(q.z), sqrt(q.w));
}

DEVICE Quad alike(float value) {
    return QUAD(value, value, value, value);
}

DEVICE float plusDot(float sum, Quad a, Quad b) {
    return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// One column of the 4 x 4 block whose rows these are.
DEVICE Quad columnOf(const Quad rows[4], int index) {
    return QUAD(partOf(rows[0], index), partOf(rows[1], index), partOf(rows[2], index), partOf(rows[3], index));
}
