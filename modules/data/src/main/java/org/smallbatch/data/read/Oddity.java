package org.smallbatch.data.read;

import org.smallbatch.base.Phrases;

/** What is read without fault, but counted for the user. */
public enum Oddity {
    EMPTY("%s of %s empty after cleaning, and kept"),
    CUT("%s of %s cut to max_length"),
    SPILT("%s of %s spill into unnamed columns, and are joined again"),
    NO_WORD("lines with a tag but no word, which are skipped: %s"),
    CUT_WORD("spans that cut a word in two: %s");

    private final String wording;

    Oddity(String wording) {
        this.wording = wording;
    }

    public String describe(long count, long texts) {
        return wording.formatted(Phrases.number(count), Phrases.count(texts, "text"));
    }
}
