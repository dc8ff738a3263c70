package org.smallbatch.engine.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The processor's vector shape.
 *
 * <p>Every kernel keeps three rules. No vector is passed to or returned from one of our methods, because it would be
 * boxed whenever the JIT declined to inline the call. Only one shape is used, so that the API's type profiles stay
 * clean. And only operations whose rounding is specified are used, so the JIT cannot change a result.
 *
 * <p>Kernels live in classes named ...Kernels, so that one JVM flag can stop them being compiled again into each caller.
 */
final class Lanes {
    /** Wider vectors would not divide a band. */
    private static final int MAX_BITS = 512;

    /** Tests set the property, to run a width that their processor lacks. The JVM emulates it, very slowly. */
    private static final int BITS = Integer.getInteger(
            "smallbatch.simd.bits", Math.min(MAX_BITS, FloatVector.SPECIES_PREFERRED.vectorBitSize()));

    static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, VectorShape.forBitSize(BITS));
    static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final int LANES = FLOATS.length();

    /**
     * Vectors that a loop has carried, and most in a long kernel, are cast to this before they are stored. Otherwise JDK 17 must
     * guess their class from a profile, and boxes them for good if it cannot. That happens when the profile is not ready, or in a
     * long kernel once a guess has failed in the API's shared code. CompilationTest guards both.
     */
    static final Class<? extends FloatVector> EXACT = FloatVector.zero(FLOATS).getClass();

    /** AVX-512, with sixteen lanes. */
    static final boolean WIDEST = BITS == MAX_BITS;

    /** AVX-512 and 64-bit Arm have 32 vector registers, and narrower x86 has 16. */
    static final boolean MANY_REGISTERS = WIDEST || "aarch64".equals(System.getProperty("os.arch"));

    /** Derivatives and decaying values below this become zero, so that a product of two is never subnormal. */
    static final float TINY = 0x1p-60f;

    private Lanes() {}

    /** The same index, whose bounds C2 checks in the loop. It then neither unrolls that nor loads more than the registers hold. */
    static int opaque(int index) {
        return index & Integer.MAX_VALUE;
    }

    /** The next multiple of the lane count. */
    static int roundUp(int length) {
        return (length + LANES - 1) / LANES * LANES;
    }
}
