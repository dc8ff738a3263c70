package org.smallbatch.trainer.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import org.smallbatch.trainer.plan.Plan;

/** Whether a run folder is still where a sweep began in it, and still holds that sweep's plan. Any thread may ask. */
public final class Tenancy {
    public enum Loss {
        /** It was moved or deleted, so whatever is written would begin a new folder. */
        GONE,
        TAKEN_OVER
    }

    private final RunFolder folder;
    private final Plan plan;
    private final Optional<Object> folderKey;
    private Optional<List<Object>> planVersion;
    private Optional<Loss> loss = Optional.empty();

    /** Just after the plan was stored. */
    public Tenancy(RunFolder folder, Plan plan) {
        this.folder = folder;
        this.plan = plan;
        this.folderKey = folderKey();
        this.planVersion = Optional.empty();
    }

    /** It looks at two files' attributes, and reads the plan only if that has been written again, as each shard does. */
    public synchronized Optional<Loss> loss() {
        if (!loss.equals(Optional.of(Loss.GONE)) && !folderKey().equals(folderKey)) {
            loss = Optional.of(Loss.GONE);
        }
        Optional<List<Object>> version = attributes(folder.planFile())
                .map(file -> List.of(file.lastModifiedTime(), file.size(), String.valueOf(file.fileKey())));
        if (loss.isEmpty() && !version.equals(planVersion)) {
            planVersion = version;
            loss = version.isEmpty()
                    ? Optional.of(Loss.GONE)
                    : Optional.of(Loss.TAKEN_OVER).filter(taken -> folder.holdsOtherPlanThan(plan));
        }
        return loss;
    }

    public boolean isGone() {
        return loss().equals(Optional.of(Loss.GONE));
    }

    /** Throws what the user must be told, if it is lost. */
    public void require() {
        loss().ifPresent(how -> {
            String message = how == Loss.GONE
                    ? folder.path()
                            + " was moved or deleted during the run, which has stopped; go on with `smallbatch run` and the folder's new name"
                    : "another experiment has taken over " + folder.path()
                            + ", so this run has stopped and leaves the tables to it; its trials are kept, and the same command goes on from them";
            throw new UncheckedIOException(message, new IOException());
        });
    }

    private Optional<Object> folderKey() {
        return attributes(folder.path().toAbsolutePath()).map(attributes -> String.valueOf(attributes.fileKey()));
    }

    private static Optional<BasicFileAttributes> attributes(Path path) {
        try {
            return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
