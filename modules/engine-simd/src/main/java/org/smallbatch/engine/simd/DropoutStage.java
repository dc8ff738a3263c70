package org.smallbatch.engine.simd;

import org.smallbatch.data.Batch;

/** Works in place. */
record DropoutStage(DropoutMasks masks, int site, Activations output) implements Stage {

    @Override
    public void forward(Batch batch) {
        masks.apply(output.values(), output.places(), site);
    }

    @Override
    public void backward(Batch batch) {
        masks.apply(output.derivatives(), output.places(), site);
    }
}
