package org.smallbatch.data.read;

import org.smallbatch.base.Checksum;

/** A file or folder of a corpus, the split that it belongs to, and what it holds. */
public record Part(String split, Checksum checksum, Contents contents) {}
