package org.smallbatch.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.smallbatch.api.Model;
import org.smallbatch.api.Results;
import org.smallbatch.api.TrialResult;

/** The model that a path names: a file, a trial's folder, or a run folder. */
final class ModelArgument {
    private ModelArgument() {}

    static Model load(Path path, Optional<String> trial, PrintWriter err) {
        if (trial.isPresent()) {
            return Model.load(path, trial.get());
        }
        if (!Results.existIn(path)) {
            return Model.load(path);
        }
        TrialResult best = Results.read(path).bestTrial();
        err.println("using the model chosen on dev: " + best.id() + ", " + best.description());
        return Model.load(best.folder());
    }
}
