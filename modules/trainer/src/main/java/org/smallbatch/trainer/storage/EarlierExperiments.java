package org.smallbatch.trainer.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.base.OutputFolder;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.RunResults;

/** The experiments that a run folder held before its present one, each with its report, in earlier/1, earlier/2 and so on. */
public record EarlierExperiments(RunFolder folder) {
    static final String FOLDER = "earlier";

    private static final String KEY = ".key";

    /** Whether putting this plan in the stored one's place would take a finished or running trial out of the tables. */
    public boolean wouldDropResults(Plan plan) {
        if (!folder.holdsPlan()) {
            return false;
        }
        Set<TrialId> staying = plan.trials().stream().map(PlannedTrial::id).collect(Collectors.toSet());
        try {
            RunResults stored = folder.results();
            return stored.trials().stream()
                    .map(PlannedTrial::id)
                    .filter(id -> !staying.contains(id))
                    .anyMatch(id -> stored.record(id).isPresent()
                            || folder.trial(id).isRunning()
                            || Files.exists(folder.trial(id).checkpoint()));
        } catch (InputException damaged) {
            return !staying.containsAll(folder.storedTrials());
        }
    }

    /** Copies the present experiment and its report, and returns the line that says where to. */
    public String keep(List<String> reportFiles) {
        try {
            Optional<Path> asRun = Stream.of(folder.path().resolve(RunFolder.AS_RUN), folder.experimentFile())
                    .filter(Files::exists)
                    .findFirst();
            byte[] experiment = asRun.isPresent() ? Files.readAllBytes(asRun.get()) : new byte[0];
            String key = keyOf(experiment);
            Path kept = placeFor(key);
            OutputFolder files = new OutputFolder(kept, note -> {});
            files.write(RunFolder.EXPERIMENT, experiment);
            files.write(KEY, key);
            for (String name : Stream.concat(Stream.of(RunFolder.PUBLISHED), reportFiles.stream())
                    .toList()) {
                if (Files.isRegularFile(folder.path().resolve(name))) {
                    files.write(name, Files.readAllBytes(folder.path().resolve(name)));
                }
            }
            return "the earlier experiment and its report are kept in " + describe(kept);
        } catch (IOException e) {
            throw AtomicFile.fault("keep the earlier experiment of", folder.path(), e);
        }
    }

    /** A line for each, the oldest first. */
    public List<String> described() {
        return kept().stream().map(EarlierExperiments::describe).toList();
    }

    private static String describe(Path kept) {
        return kept + "; to bring them back: smallbatch run " + Phrases.shellWord(kept.toString());
    }

    /** One experiment gives other trials once its data has changed. */
    private String keyOf(byte[] experiment) {
        try {
            return DigestUtils.sha256Hex(DigestUtils.sha256Hex(experiment)
                    + folder.plan().trials().stream().map(PlannedTrial::id).toList());
        } catch (InputException damaged) {
            return UUID.randomUUID().toString();
        }
    }

    /** Going back and forth between two experiments adds no more. */
    private Path placeFor(String key) throws IOException {
        for (Path kept : kept()) {
            if (Files.exists(kept.resolve(KEY))
                    && Files.readString(kept.resolve(KEY)).equals(key)) {
                return kept;
            }
        }
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> folder.path().resolve(FOLDER).resolve(String.valueOf(number)))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }

    private List<Path> kept() {
        Path all = folder.path().resolve(FOLDER);
        return Arrays.stream(Objects.requireNonNullElse(all.toFile().list(), new String[0]))
                .filter(name -> name.matches("\\d{1,9}"))
                .sorted(Comparator.comparingInt(Integer::parseInt))
                .map(all::resolve)
                .filter(kept -> Files.isRegularFile(kept.resolve(RunFolder.EXPERIMENT)))
                .toList();
    }
}
