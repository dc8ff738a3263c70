package org.smallbatch.data.batch;

/** A sampler that makes whole passes over the data, each ending on a possibly short step. */
abstract sealed class PassSampler implements Sampler permits ShuffleSampler, StreamSampler {
    private final long examplesPerPass;
    private final long examplesPerStep;
    final long stepsPerPass;

    PassSampler(long examplesPerPass, long examplesPerStep) {
        this.examplesPerPass = examplesPerPass;
        this.examplesPerStep = examplesPerStep;
        this.stepsPerPass = (examplesPerPass + examplesPerStep - 1) / examplesPerStep;
    }

    @Override
    public long examplesPerEpoch() {
        return examplesPerPass;
    }

    @Override
    public long examplesIn(long steps) {
        return steps / stepsPerPass * examplesPerPass + steps % stepsPerPass * examplesPerStep;
    }

    @Override
    public long stepsFor(long examples) {
        return examples / examplesPerPass * stepsPerPass
                + (examples % examplesPerPass + examplesPerStep - 1) / examplesPerStep;
    }
}
