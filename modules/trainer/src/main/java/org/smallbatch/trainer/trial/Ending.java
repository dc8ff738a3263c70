package org.smallbatch.trainer.trial;

import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.InputException;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.Outcome;

/**
 * How a trial ended.
 *
 * @param model the selected weights of a trial that is done
 * @param last where a larger budget goes on from
 */
public record Ending(Outcome outcome, List<Evaluation> curve, Optional<Parameters> model, Optional<Snapshot> last) {
    public static Ending failed(Throwable fault) {
        return new Ending(new Outcome.Failed(cause(fault)), List.of(), Optional.empty(), Optional.empty());
    }

    /** Faults of the input or the machine speak for themselves. A bug keeps its type and its place. */
    private static String cause(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return "out of memory (" + fault.getMessage() + "); use fewer workers or a smaller model";
        }
        if (fault instanceof InputException
                || fault instanceof EngineUnavailableException
                || fault instanceof UncheckedIOException) {
            return String.valueOf(fault.getMessage());
        }
        return fault
                + Arrays.stream(fault.getStackTrace())
                        .findFirst()
                        .map(frame -> " at " + frame)
                        .orElse("");
    }
}
