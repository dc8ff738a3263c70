package org.smallbatch.data.batch;

import org.smallbatch.data.Batch;
import org.smallbatch.data.Examples;

final class StreamSampler extends PassSampler {
    private final Batch batch;
    private final int streams;
    private final int streamLength;
    private final int window;

    StreamSampler(Examples train, int streams, int window) {
        super((long) (train.tokens().length / streams) * streams, (long) streams * window);
        this.batch = new Batch(train, streams);
        this.streams = streams;
        this.streamLength = train.tokens().length / streams;
        this.window = window;
    }

    @Override
    public Batch at(long step) {
        int position = (int) (step % stepsPerPass) * window;
        batch.clear(position > 0);
        for (int stream = 0; stream < streams; stream++) {
            batch.addWindow(stream * streamLength + position, Math.min(window, streamLength - position));
        }
        return batch;
    }
}
