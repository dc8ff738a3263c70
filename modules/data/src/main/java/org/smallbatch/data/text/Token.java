package org.smallbatch.data.text;

/** A word of a raw text, which holds it from char {@code start} (inclusive) to {@code end} (exclusive). */
public record Token(String text, int start, int end) {}
