package org.smallbatch.trainer.card;

import com.google.common.hash.Hashing;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.AtomicFile;

/**
 * The cards that have passed the check, as one small file each.
 *
 * @param folder absent for a user with no home, whose cards are checked every time
 */
record Passes(Optional<Path> folder) {

    static Passes inCacheOf(Map<String, String> environment) {
        return new Passes(Optional.ofNullable(environment.get("SMALLBATCH_CACHE"))
                .filter(name -> !name.isEmpty())
                .map(Path::of)
                .or(() -> absolute(environment.getOrDefault("XDG_CACHE_HOME", ""))
                        .or(() -> absolute(environment.getOrDefault("HOME", System.getProperty("user.home")))
                                .map(home -> home.resolve(".cache")))
                        .map(caches -> caches.resolve("smallbatch")))
                .map(cache -> cache.resolve("cards")));
    }

    /** Java calls the home of a user with no account "?". */
    private static Optional<Path> absolute(String name) {
        return name.startsWith("?")
                ? Optional.empty()
                : Optional.of(Path.of(name)).filter(Path::isAbsolute);
    }

    boolean holds(Card card) {
        return file(card).filter(Files::isRegularFile).isPresent();
    }

    void record(Card card, boolean passed) {
        try {
            file(card).ifPresent(passed ? file -> AtomicFile.write(file, identity(card)) : AtomicFile::delete);
        } catch (UncheckedIOException unwritable) {
            // The card is checked again next time.
        }
    }

    /** A release with other probes checks again. */
    private Optional<Path> file(Card card) {
        String key = identity(card) + Probes.ALL + Gap.TOLERANCE;
        return folder.map(cards -> cards.resolve(
                Hashing.sha256().hashString(key, StandardCharsets.UTF_8).toString()));
    }

    /** The label has the index, so that a sound card does not vouch for a faulty twin. */
    private static String identity(Card card) {
        return "engine " + card.engine().name() + ", " + card.label() + ", "
                + card.engine().hardware().description() + "\n";
    }
}
