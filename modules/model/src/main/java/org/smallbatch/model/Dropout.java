package org.smallbatch.model;

import org.smallbatch.base.Draws;

/**
 * Inverted dropout whose masks are a hash, so that every engine drops the same units.
 *
 * @param probability of dropping, below 1
 */
public record Dropout(double probability, long key) {
    public static final Dropout NONE = new Dropout(0, 0);

    public boolean active() {
        return probability > 0;
    }

    /** What a kept unit is multiplied by. */
    public float scale() {
        return (float) (1 / (1 - probability));
    }

    /** A unit is kept when the top 24 bits of its hash reach this. */
    public int threshold() {
        return (int) Math.round(probability * 0x1p24);
    }

    /** The key of one vector of units: at a step and site, in a row of the batch, at a position in that row. */
    public int vectorKey(long step, int site, int row, int position) {
        return (int) Draws.mix(Draws.mix(Draws.mix(key, step), site), ((long) row << 32) | position);
    }

    /** 0 or {@link #scale()}. The hash (MurmurHash3's finaliser) has 32 bits so that vector lanes can compute it. */
    public float factor(int vectorKey, int unit) {
        int h = vectorKey + unit * 0x9E3779B9;
        h = (h ^ (h >>> 16)) * 0x85EBCA6B;
        h = (h ^ (h >>> 13)) * 0xC2B2AE35;
        return h >>> 8 >= threshold() ? scale() : 0;
    }
}
