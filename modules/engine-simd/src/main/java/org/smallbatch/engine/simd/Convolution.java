package org.smallbatch.engine.simd;

import static org.smallbatch.engine.simd.Lanes.LANES;
import static org.smallbatch.engine.simd.Matrix.BAND;

import java.util.Arrays;
import org.smallbatch.model.Layer;

/**
 * The filters of one width, with max pooling over time and ReLU.
 *
 * <p>What a tap of a filter makes of a word does not depend on where the word stands. So one product scores each
 * distinct word of the chunk against every tap, and a window is a sum of those scores. Nothing is spent on padding.
 * Window w of a sentence is the one that ends on position w, and a token at position p meets it at lag w - p.
 */
final class Convolution {
    private final Products products;
    private final int taps;
    private final int filters;
    private final int firstFeature;

    private final Weights weights; // [taps (by lag) * filters, embedding]
    private final Weights bias; // [1, filters]

    private final Matrix scores; // [words, taps * filters]
    private final float[] windows; // [windows, filters], of one sentence
    private final Matrix maxima; // [sentences, filters]
    private final Matrix bestWindows; // [sentences, filters]; -1 where the bias alone wins
    private final Winners winners;
    private final RowSum rowSum;

    Convolution(Workspace workspace, Layer.Convolutions layer, int index, ChunkSize size, int words) {
        this.products = workspace.products;
        this.taps = layer.widths().get(index);
        this.filters = layer.filters();
        this.firstFeature = index * filters;
        this.weights = workspace.filters("convs." + index + ".weight");
        this.bias = workspace.bias("convs." + index + ".bias");
        this.scores = workspace.matrix(words, taps * filters);
        this.windows = workspace.arena.floats(((long) size.tokens() + taps) * filters + LANES);
        this.maxima = workspace.matrix(size.rows(), filters);
        this.bestWindows = workspace.matrix(size.rows(), filters);
        this.winners = new Winners(workspace.arena, filters, (long) size.tokens() + taps);
        this.rowSum = new RowSum(workspace.arena, Math.max(size.rows(), filters), BAND);
    }

    /** From x [words, embedding], overwrites this width's columns of features [sentences, all filters]. */
    void forward(Sentences sentences, Matrix x, Matrix features) {
        products.timesTransposed(scores, 0, x, 0, weights.value, sentences.words.size());
        for (int sentence = 0; sentence < sentences.count(); sentence++) {
            pool(sentences, sentence);
            activate(sentence, features.data, features.at(sentence, firstFeature));
        }
    }

    private void pool(Sentences sentences, int sentence) {
        int length = sentences.length(sentence);
        int windowCount = length + taps - 1;
        Arrays.fill(windows, 0, windowCount * filters, 0);
        for (int position = 0; position < length; position++) {
            // A word's scores are ordered by lag, so they line up with the windows from its own position on.
            int wordScores = scores.at(sentences.word(sentence, position));
            VectorKernels.add(windows, position * filters, scores.data, wordScores, taps * filters);
        }
        VectorKernels.columnMaxima(windows, windowCount, filters, maxima, bestWindows, sentence);
    }

    private void activate(int sentence, float[] features, int at) {
        int maximaAt = maxima.at(sentence);
        int biasAt = bias.value.at(0);
        for (int filter = 0; filter < filters; filter++) {
            features[at + filter] = Math.max(0, maxima.data[maximaAt + filter] + bias.value.data[biasAt + filter]);
        }
    }

    /** Adds to the gradients and, if asked, to dx. Each feature's derivative passes through one window. */
    void backward(Sentences sentences, Matrix x, Matrix features, Matrix dFeatures, Matrix dx, boolean needsDx) {
        for (int sentence = 0; sentence < sentences.count(); sentence++) {
            for (int feature = firstFeature; feature < firstFeature + filters; feature++) {
                if (features.data[features.at(sentence) + feature] == 0) {
                    dFeatures.data[dFeatures.at(sentence) + feature] = 0;
                }
            }
        }
        bias.addGradientRows(dFeatures, firstFeature, sentences.count());
        for (int column = 0; column < weights.value.width; column += BAND) {
            int width = Math.min(BAND, weights.value.width - column);
            if (sentences.count() == 1 && weights.isFused()) {
                sortWinners(sentences, 0, dFeatures);
                passBackAndUpdate(sentences, x, dx, column, width);
                continue;
            }
            for (int sentence = 0; needsDx && sentence < sentences.count(); sentence++) {
                sortWinners(sentences, sentence, dFeatures);
                passBack(sentences, sentence, dx, column, width);
            }
            for (int filter = 0; filter < filters; filter++) {
                addFilterGradient(sentences, filter, x, dFeatures, column, width);
            }
        }
    }

    private void sortWinners(Sentences sentences, int sentence, Matrix dFeatures) {
        winners.sort(
                sentences.length(sentence) + taps - 1,
                bestWindows.data,
                bestWindows.at(sentence),
                dFeatures.data,
                dFeatures.at(sentence, firstFeature));
    }

    /** Adds a sentence's share to a band of the columns of dx. */
    private void passBack(Sentences sentences, int sentence, Matrix dx, int column, int width) {
        for (int position = 0; position < sentences.length(sentence); position++) {
            int tapsAt = tapsAt(position, column);
            for (int winner = winners.start(position); winner < winners.start(position + taps); winner++) {
                rowSum.add(winners.derivatives[winner], tapsAt + winners.tapOffsets[winner]);
            }
            rowSum.drainTo(dx.data, dx.at(sentences.word(sentence, position), column), weights.value.data, width);
        }
    }

    /** What a winner's offset is added to, to find its tap that meets a position. */
    private int tapsAt(int position, int column) {
        return weights.value.at(0, column) - position * filters * BAND;
    }

    /** Adds to the gradient of a band of each of a filter's taps. */
    private void addFilterGradient(Sentences sentences, int filter, Matrix x, Matrix dFeatures, int column, int width) {
        Matrix target = weights.gradientTarget();
        float scale = weights.gradientScale();
        for (int lag = 0; lag < taps; lag++) {
            for (int sentence = 0; sentence < sentences.count(); sentence++) {
                float derivative = dFeatures.data[dFeatures.at(sentence) + firstFeature + filter];
                int position = (int) bestWindows.data[bestWindows.at(sentence) + filter] - lag;
                if (derivative != 0 && position >= 0 && position < sentences.length(sentence)) {
                    rowSum.add(scale * derivative, x.at(sentences.word(sentence, position)) + column);
                }
            }
            rowSum.drainTo(target.data, target.at(lag * filters + filter, column), x.data, width);
        }
    }

    /** Both of those for pure SGD. A tap meets one word only, so it can move as soon as it has been read. */
    private void passBackAndUpdate(Sentences sentences, Matrix x, Matrix dx, int column, int width) {
        for (int position = 0; position < sentences.length(0); position++) {
            int word = sentences.word(0, position);
            for (int i = 0; i < width; i += RowKernels.WINDOW) {
                RowKernels.passBackAndUpdate(
                        winners,
                        winners.start(position),
                        winners.start(position + taps),
                        weights.gradientScale(),
                        weights.value.data,
                        tapsAt(position, column) + i,
                        x.data,
                        x.at(word, column + i),
                        dx.data,
                        dx.at(word, column + i));
            }
        }
    }
}
