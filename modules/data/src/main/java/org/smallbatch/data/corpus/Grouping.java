package org.smallbatch.data.corpus;

import java.io.Serializable;

/** What stays together when folds or dev are drawn from a corpus's train split. */
public sealed interface Grouping extends Serializable {

    /** Nothing does: each sentence is dealt by itself. */
    record Sentences() implements Grouping {}

    /** Neighbours do, since nothing says where a document ends. */
    record Blocks() implements Grouping {}

    /**
     * Whole groups do.
     *
     * @param groupOf [sentences] numbered from 0, in the order of the file
     * @param cause what joins the sentences of a group, in the user's words
     */
    record Groups(int[] groupOf, int count, String cause) implements Grouping {

        /** [groups] how many sentences each has. */
        public int[] sizes() {
            return Split.counts(groupOf, count);
        }
    }
}
