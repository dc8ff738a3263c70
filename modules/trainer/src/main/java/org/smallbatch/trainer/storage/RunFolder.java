package org.smallbatch.trainer.storage;

import static org.smallbatch.trainer.settings.KnownSettings.FORMAT;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.result.TrialRecord;

/** The folder of one experiment. It keeps every trial ever run in it; the plan says which of them count now. */
public record RunFolder(Path path) {
    /** Raise it with any change that an earlier release could misread, and keep reading the earlier ones. */
    public static final int FORMAT = 2;

    static final String EXPERIMENT = "experiment.yaml";
    /** A copy of the experiment, which stays as it was run when the user edits the other. */
    static final String AS_RUN = ".experiment-as-run";

    static final String PUBLISHED = "published.csv";

    /** What release 0.1.0 wrote, with no list of it. */
    private static final Pattern UNLISTED = Pattern.compile(
            "experiment\\.yaml|(results|summary|comparisons|published)\\.csv|table\\.(md|tex)|report\\.html|plots/.*\\.svg");

    private record Version(int format) {}

    /** The run folder whose present or earlier experiment this file is. */
    public static Optional<RunFolder> homeOf(Path file) {
        Path folder = Objects.requireNonNullElse(file.getParent(), Path.of("."));
        boolean earlier = folder.toAbsolutePath().normalize().resolveSibling("").endsWith(EarlierExperiments.FOLDER);
        return Stream.of(folder.resolve("../..").normalize(), folder)
                .skip(earlier ? 0 : 1)
                .map(path -> new RunFolder(path.toString().isEmpty() ? Path.of(".") : path))
                .filter(run -> file.endsWith(EXPERIMENT) && run.holdsPlan())
                .findFirst();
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
            return StoredPlan.read(planFile());
        } catch (JacksonException e) {
            throw new InputException(
                    planFile() + " is damaged; run the experiment again, which rewrites it and reuses finished trials",
                    e);
        } catch (IOException e) {
            throw AtomicFile.fault("read", planFile(), e);
        }
    }

    /**
     * Refuses a place where a run must not write.
     *
     * @param reportFiles the names that a report may have
     */
    public void checkUsable(Predicate<String> reportFiles) {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new InputException(path + " is a file; give a folder for the run");
        }
        refuseLaterFormat();
        OutputFolder files = new OutputFolder(path, note -> {});
        if (Files.exists(planFile())
                && storedFormat().isEmpty()
                && storedTrials().isEmpty()
                && !files.hasList()) {
            throw new InputException(planFile()
                    + " was not written by smallbatch, and would be replaced; move it, or give --out another folder");
        }
        Predicate<String> written = reportFiles.or(List.of(EXPERIMENT, PUBLISHED)::contains);
        files.refuseForeign(
                isUnlisted(files) ? written.and(UNLISTED.asMatchPredicate().negate()) : written);
    }

    /** Its experiment and its report, which are written beside whatever else the user keeps here. */
    public OutputFolder files(Predicate<String> reportFiles, Consumer<String> notes) {
        OutputFolder files = new OutputFolder(path, notes);
        if (isUnlisted(files)) {
            files.adopt(files.present(
                    UNLISTED.asMatchPredicate().and(reportFiles.or(List.of(EXPERIMENT, PUBLISHED)::contains))));
        }
        return files;
    }

    private boolean isUnlisted(OutputFolder files) {
        return holdsPlan() && !files.hasList();
    }

    /** Whether the stored plan, and so any report made from it, is of other trials than this one. */
    public boolean holdsOtherPlanThan(Plan plan) {
        try {
            return holdsPlan() && !plan().hasTrialsOf(plan);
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
    public void begin(
            OutputFolder files, Plan plan, Map<TrialId, Splits> splits, String experiment, Optional<Path> published) {
        files.write(EXPERIMENT, experiment);
        AtomicFile.write(path.resolve(AS_RUN), out -> out.write(experiment.getBytes(StandardCharsets.UTF_8)));
        AtomicFile.write(planFile(), out -> Json.MAPPER.writeValue(out, StoredPlan.of(plan, splits)));
        try {
            if (published.isPresent()) {
                files.write(PUBLISHED, Files.readAllBytes(published.get()));
            } else {
                files.delete(PUBLISHED);
            }
        } catch (IOException e) {
            throw AtomicFile.fault("read", published.orElseThrow(), e);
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
                new BaselineFile(this).read(),
                Optional.of(publishedFile()).filter(Files::exists));
    }

    /** Holds, under their ids, the last checkpoints that ended trials left unasked. */
    public Path spareCheckpoints() {
        return path.resolve("checkpoints");
    }

    public Path spareCheckpoint(TrialId id) {
        return spareCheckpoints().resolve(id.toString());
    }

    /** The trial's own checkpoint if it has one, and otherwise where its spare one would be. */
    public Path lastCheckpoint(TrialId id) {
        return Files.exists(trial(id).checkpoint()) ? trial(id).checkpoint() : spareCheckpoint(id);
    }

    /** The pretrained vectors that its models share. */
    public Path vectors() {
        return path.resolve("vectors");
    }

    public Path experimentFile() {
        return path.resolve(EXPERIMENT);
    }

    public Path resultsFile() {
        return path.resolve("results.csv");
    }

    Path planFile() {
        return path.resolve("plan.json");
    }

    public Path publishedFile() {
        return path.resolve(PUBLISHED);
    }
}
