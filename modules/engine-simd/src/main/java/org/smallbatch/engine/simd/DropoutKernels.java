package org.smallbatch.engine.simd;

import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.smallbatch.engine.simd.Lanes.FLOATS;
import static org.smallbatch.engine.simd.Lanes.INTS;
import static org.smallbatch.engine.simd.Lanes.LANES;

import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import org.smallbatch.model.Dropout;

/** {@link Dropout#factor}, a vector at a time. */
final class DropoutKernels {
    private static final int UNIT_STEP = 0x9E3779B9;
    private static final int[] LANE_STEPS =
            IntStream.range(0, LANES).map(lane -> lane * UNIT_STEP).toArray();
    private static final int[] LANE_BITS =
            IntStream.range(0, LANES).map(lane -> 1 << lane).toArray();

    private DropoutKernels() {}

    /** Multiplies a whole number of vectors by the factors of a key's units. */
    static void mask(float[] x, int at, int length, int key, int threshold, float scale) {
        IntVector laneSteps = IntVector.fromArray(INTS, LANE_STEPS, 0);
        for (int i = 0; i < length; i += LANES) {
            IntVector hash = laneSteps.add(key + i * UNIT_STEP);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).mul(0x85EBCA6B);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 13)).mul(0xC2B2AE35);
            IntVector factorBits = IntVector.broadcast(INTS, Float.floatToRawIntBits(scale))
                    .blend(0, hash.lanewise(LSHR, 8).lt(threshold));
            fromArray(FLOATS, x, at + i)
                    .mul(factorBits.reinterpretShape(FLOATS, 0))
                    .intoArray(x, at + i);
        }
    }

    /** A bit for each of up to 64 of a key's units, from the given one, that is set if it is kept. */
    static long kept(int first, int count, int key, int threshold) {
        IntVector laneSteps = IntVector.fromArray(INTS, LANE_STEPS, 0);
        IntVector laneBits = IntVector.fromArray(INTS, LANE_BITS, 0);
        long kept = 0;
        for (int i = 0; i < count; i += LANES) {
            IntVector hash = laneSteps.add(key + (first + i) * UNIT_STEP);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).mul(0x85EBCA6B);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 13)).mul(0xC2B2AE35);
            kept |= (long) laneBits.blend(0, hash.lanewise(LSHR, 8).lt(threshold))
                            .reduceLanes(OR)
                    << i;
        }
        return kept & (-1L >>> (Long.SIZE - count));
    }
}
