package org.smallbatch.data;

/** What a label is: a sentence's class, a token's next word, or a token's tag. */
public enum Task {
    CLASSIFICATION,
    LANGUAGE_MODELLING,
    TAGGING;

    /** What a file for this task holds. */
    public String examples() {
        return switch (this) {
            case CLASSIFICATION -> "labelled texts";
            case LANGUAGE_MODELLING -> "running text";
            case TAGGING -> "tagged words";
        };
    }
}
