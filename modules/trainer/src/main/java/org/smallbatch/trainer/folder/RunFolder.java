package org.smallbatch.trainer.folder;

import static org.smallbatch.trainer.settings.Declared.FORMAT;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;

/** The folder of one experiment. It keeps every trial ever run in it; the plan says which of them count now. */
public record RunFolder(Path path) {
    /** Raise it with any change that an earlier release could misread, and keep reading the earlier ones. */
    public static final int FORMAT = 2;

    private record Version(int format) {}

    /** The run folder whose own experiment this file is. */
    public static Optional<Path> homeOf(Path file) {
        return Optional.of(Objects.requireNonNullElse(file.getParent(), Path.of(".")))
                .filter(folder -> file.endsWith("experiment.yaml") && new RunFolder(folder).holdsPlan());
    }

    public TrialFolder trial(TrialId id) {
        return new TrialFolder(path.resolve("trials").resolve(id.toString()));
    }

    /** Every trial that was ever begun here, in the plan or not. */
    public List<TrialId> storedTrials() {
        Path trials = path.resolve("trials");
        if (!Files.isDirectory(trials)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(trials)) {
            return folders.flatMap(folder -> TrialId.parse(String.valueOf(folder.getFileName())).stream())
                    .toList();
        } catch (IOException e) {
            throw AtomicFile.fault("read", trials, e);
        }
    }

    public boolean holdsPlan() {
        return Files.isRegularFile(planFile());
    }

    /** The plan as last run. */
    public Plan plan() {
        return storedPlan().plan();
    }

    private StoredPlan storedPlan() {
        if (!holdsPlan()) {
            throw new InputException(
                    path + " is not a run folder: it has no plan.json. Give the folder that `run` wrote");
        }
        refuseLaterFormat();
        try {
            return Json.MAPPER.readValue(planFile().toFile(), StoredPlan.class);
        } catch (JacksonException e) {
            throw new InputException(
                    planFile() + " is damaged; run the experiment again, which rewrites it and reuses finished trials",
                    e);
        } catch (IOException e) {
            throw AtomicFile.fault("read", planFile(), e);
        }
    }

    /** Refuses a place where a run must not write. */
    public void checkUsable() {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new InputException(path + " is a file; give a folder for the run");
        }
        refuseLaterFormat();
        Optional<Path> replaced = Stream.of(experimentFile(), publishedFile(), planFile(), resultsFile())
                .filter(Files::exists)
                .findFirst();
        if (replaced.isPresent() && storedFormat().isEmpty() && storedTrials().isEmpty()) {
            throw new InputException(path + " is not a run folder, and a run would replace " + replaced.get()
                    + "; give --out a new folder");
        }
    }

    /** Whether the stored plan, and so any report made from it, is of other trials than this one. */
    public boolean holdsOtherPlanThan(Plan plan) {
        try {
            return holdsPlan() && !plan().cells().equals(plan.cells());
        } catch (InputException damaged) {
            return true;
        }
    }

    /** What the stored plan, if there is a sound one, records of its trials' data. */
    public Map<TrialId, Splits> recordedSplits() {
        try {
            return storedPlan().recordedSplits();
        } catch (InputException missingOrDamaged) {
            return Map.of();
        }
    }

    public boolean hasFormat(int format) {
        return storedFormat().equals(Optional.of(format));
    }

    private Optional<Integer> storedFormat() {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(planFile().toFile(), Version.class))
                    .map(Version::format);
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    private void refuseLaterFormat() {
        int format = storedFormat().orElse(FORMAT);
        if (format > FORMAT) {
            throw new InputException("%s has format %s and this release reads up to %s; upgrade smallbatch"
                    .formatted(path, format, FORMAT));
        }
    }

    /**
     * Makes this the current plan.
     *
     * @param experiment the text of experiment.yaml
     * @param published a file of published values to keep a copy of
     */
    public void begin(Plan plan, Map<TrialId, Splits> splits, String experiment, Optional<Path> published) {
        AtomicFile.write(planFile(), out -> Json.MAPPER.writeValue(out, StoredPlan.of(plan, splits)));
        AtomicFile.write(experimentFile(), experiment);
        if (published.isPresent()) {
            AtomicFile.write(publishedFile(), out -> Files.copy(published.get(), out));
        } else {
            AtomicFile.delete(publishedFile());
        }
    }

    /** What has ended so far of the stored plan. */
    public RunResults results() {
        StoredPlan stored = storedPlan();
        return results(stored.plan(), stored.splitsByTrial());
    }

    public RunResults results(Plan plan, Map<TrialId, Splits> splits) {
        Map<TrialId, TrialRecord> records = new HashMap<>();
        for (PlannedTrial trial : plan.trials()) {
            trial(trial.id()).record().ifPresent(record -> records.put(trial.id(), record));
        }
        return new RunResults(
                plan,
                splits,
                records,
                id -> trial(id).curve(),
                Map.of(),
                Optional.of(publishedFile()).filter(Files::exists));
    }

    /** Tells {@code status} when a running sweep expects to end, or that it no longer runs. */
    public void announceEnd(Optional<Duration> timeLeft) {
        if (timeLeft.isPresent()) {
            AtomicFile.write(endFile(), Instant.now().plus(timeLeft.get()) + "\n");
        } else {
            AtomicFile.delete(endFile());
        }
    }

    /** The time left as last announced. It means nothing unless a trial is running. */
    public Optional<Duration> timeLeft() {
        try {
            Duration left = Duration.between(
                    Instant.now(), Instant.parse(Files.readString(endFile()).strip()));
            return Optional.of(left.isNegative() ? Duration.ZERO : left);
        } catch (IOException | DateTimeException notAnnounced) {
            return Optional.empty();
        }
    }

    /** The pretrained vectors that its models share. */
    public Path vectors() {
        return path.resolve("vectors");
    }

    public Path experimentFile() {
        return path.resolve("experiment.yaml");
    }

    public Path resultsFile() {
        return path.resolve("results.csv");
    }

    private Path planFile() {
        return path.resolve("plan.json");
    }

    private Path publishedFile() {
        return path.resolve("published.csv");
    }

    private Path endFile() {
        return path.resolve(".expected-end");
    }
}
