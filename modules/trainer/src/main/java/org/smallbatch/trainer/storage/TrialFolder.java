package org.smallbatch.trainer.storage;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.settings.Settings;

/** One trial's files. Whoever writes to them holds its lock. */
public record TrialFolder(Path path) {
    private static final int RECORD_BYTES = 8000;
    private static final int EVALUATION_BYTES = 250;
    private static final int MAX_RESERVED_BYTES = 1 << 20;

    public Path checkpoint() {
        return path.resolve("checkpoint");
    }

    public Path model() {
        return path.resolve("model.safetensors");
    }

    /** Empty if the trial has not ended. A record that is damaged, or another trial's, counts as none, so that the trial is run again. */
    public Optional<TrialRecord> record() {
        Path file = path.resolve("trial.json");
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(Files.readString(file), TrialRecord.class))
                    .filter(record -> path.endsWith(record.id().toString()));
        } catch (JacksonException | CharacterCodingException damaged) {
            return Optional.empty();
        } catch (IOException e) {
            throw AtomicFile.fault("read", file, e);
        }
    }

    /** Empty if it is missing or damaged: scores do not depend on it. */
    public List<Evaluation> curve() {
        try {
            return CurveFile.read(path.resolve("curve.csv"));
        } catch (IOException | UncheckedIOException | IllegalArgumentException missingOrDamaged) {
            return List.of();
        }
    }

    /** Shows how far a running trial has come: its step, and its curve, of which so many points were shown before. */
    public void show(long step, List<Evaluation> curve, int shown) throws IOException {
        Files.writeString(stepFile(), String.valueOf(step));
        if (curve.size() > shown) {
            CurveFile.extend(path.resolve("curve.csv"), curve, shown);
        }
    }

    /** As last shown. */
    public Optional<Long> step() {
        try {
            return Optional.of(Long.parseLong(Files.readString(stepFile())));
        } catch (IOException | NumberFormatException notYet) {
            return Optional.empty();
        }
    }

    /** Its suffix has it cleared away with the lock. */
    private Path stepFile() {
        return path.resolve(".step" + AtomicFile.PARTIAL_SUFFIX);
    }

    /** Takes the disk space for {@link #write} before training, so that a disk that fills meanwhile costs no scores. */
    public void reserve(Settings settings, double evaluations) {
        AtomicFile.reserve(
                path.resolve("trial.json"),
                RECORD_BYTES + 2 * Json.text(settings).length());
        AtomicFile.reserve(
                path.resolve("curve.csv"), (int) Math.min(MAX_RESERVED_BYTES, (evaluations + 2) * EVALUATION_BYTES));
    }

    /** Clears away reserved space, and what a killed writer left. */
    public void clearPartials() {
        try (DirectoryStream<Path> partials = Files.newDirectoryStream(path, "*" + AtomicFile.PARTIAL_SUFFIX)) {
            for (Path partial : partials) {
                Files.delete(partial);
            }
        } catch (IOException onlySpaceIsLost) {
            // The next holder of the lock tries again.
        }
    }

    /** The record goes last, since its presence is what says that the trial has ended. */
    public void write(TrialRecord record, List<Evaluation> curve) {
        if (!curve.isEmpty()) {
            CurveFile.write(path.resolve("curve.csv"), curve);
        }
        AtomicFile.writeReserved(
                path.resolve("trial.json"),
                out -> Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, record));
    }

    /** Takes the lock unless somebody has it, and clears away what a killed writer left. */
    public Optional<TrialLock> tryLock() {
        try {
            Optional<TrialLock> lock = TrialLock.tryAcquire(path);
            if (lock.isPresent()) {
                clearPartials();
            }
            return lock;
        } catch (IOException e) {
            throw AtomicFile.fault("lock", path, e);
        }
    }

    public boolean isRunning() {
        try {
            return TrialLock.isHeld(path);
        } catch (IOException e) {
            throw AtomicFile.fault("read", path, e);
        }
    }
}
