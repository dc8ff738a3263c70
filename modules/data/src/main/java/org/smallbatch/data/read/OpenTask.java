package org.smallbatch.data.read;

import org.smallbatch.base.InputException;

/** The file could pose more than one task, and no setting says which. */
public final class OpenTask extends InputException {
    private static final long serialVersionUID = 1L;

    OpenTask(String message) {
        super(message);
    }
}
