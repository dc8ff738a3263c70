package org.smallbatch.data.read;

import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.smallbatch.base.Checksum;
import org.smallbatch.data.text.TextLines;

/** One file of a corpus, the split that it belongs to, and the reader that understands it. */
public record Part(String split, Checksum checksum, Supplier<TextLines> lines, BiConsumer<TextLines, Sink> reader) {}
