package org.smallbatch.trainer.storage;

import java.util.ArrayList;
import java.util.List;
import org.smallbatch.trainer.result.Evaluation;

/** A curve as a tensor, since a long one would not fit a header. Each number's 64 bits are three whole floats. */
final class PackedCurve {
    private static final int FIELDS = Evaluation.COLUMNS.size();
    private static final int PARTS = 3;
    private static final int PART_BITS = 22;

    private PackedCurve() {}

    static float[] of(List<Evaluation> curve) {
        float[] packed = new float[curve.size() * FIELDS * PARTS];
        int next = 0;
        for (Evaluation at : curve) {
            for (double value : at.values()) {
                for (int part = 0; part < PARTS; part++) {
                    packed[next++] =
                            (float) ((Double.doubleToLongBits(value) >>> (part * PART_BITS)) & ((1 << PART_BITS) - 1));
                }
            }
        }
        return packed;
    }

    static List<Evaluation> read(float[] packed) {
        List<Evaluation> curve = new ArrayList<>();
        double[] x = new double[FIELDS];
        for (int next = 0; next < packed.length; ) {
            for (int field = 0; field < FIELDS; field++) {
                long bits = 0;
                for (int part = 0; part < PARTS; part++) {
                    bits |= (long) packed[next++] << (part * PART_BITS);
                }
                x[field] = Double.longBitsToDouble(bits);
            }
            curve.add(Evaluation.of(x));
        }
        return curve;
    }
}
