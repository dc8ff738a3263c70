package org.smallbatch.engine.simd;

import java.util.Optional;
import org.smallbatch.model.engine.Lag;
import org.smallbatch.model.engine.State;

/** What moves the rows of an embedding that a batch did not use. They move late, and no bit depends on when they are read. */
sealed interface IdleRows permits Coasting, OwedSteps {
    /** Overwrites a row of x with a token's vector as it now stands. */
    void read(int token, Matrix x, int row);

    /** Brings the used rows up to date, for the caller to give them this step. The rest will owe it. */
    void add(Descent descent, TokenSet used);

    /** After the table is loaded. */
    void load(Optional<Lag> lag);

    /** Writes every row as it now stands. */
    Optional<Lag> save(State state);
}
