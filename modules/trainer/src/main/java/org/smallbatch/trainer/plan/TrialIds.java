package org.smallbatch.trainer.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDINGS;
import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.data.split.PreparationRules;
import org.smallbatch.trainer.settings.BatchSize;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.settings.Settings;

/** Names trials, such that one name means one result. */
final class TrialIds {
    /** A fix that changes every result raises this. One that changes some data goes in {@link PreparationRules}. */
    private static final int REVISION = 1;

    private TrialIds() {}

    /** The id of each repeat of these resolved settings. */
    static List<TrialId> of(Settings settings, DataCache cache, int repeats) {
        String budget = settings.text(STEPS)
                .map(steps -> "s" + steps)
                .orElseGet(() -> "e" + settings.text(EPOCHS).orElseThrow());
        StringBuilder identity = new StringBuilder("revision " + REVISION + "\nbudget "
                + (Schedule.shapesEveryStep(settings) ? budget : budget.charAt(0)) + "\n");
        cache.checksums(settings).forEach(file -> identity.append(file.role() + " " + file.sha256() + "\n"));
        shaping(settings).forEach((name, text) -> identity.append(name + " " + text.length() + " " + text + "\n"));
        return IntStream.range(0, repeats)
                .mapToObj(repeat -> Hashing.sha256()
                        .hashString(identity + rules(settings, cache, repeat) + "repeat " + repeat, UTF_8))
                .map(hash -> new TrialId(hash.toString().substring(0, 16), budget))
                .toList();
    }

    /** Nothing for data that is prepared as it always was, whose trials so keep their names. */
    private static String rules(Settings settings, DataCache cache, int repeat) {
        return PreparationRules.of(
                        cache.corpus(settings), cache.vectors(settings), DataCache.preparation(settings, repeat))
                .stream()
                .sorted()
                .map(rule -> "rule " + rule + "\n")
                .collect(Collectors.joining());
    }

    private static Map<String, String> shaping(Settings settings) {
        // The budget stands beside the hash, the vectors are among the data, and the network is its text.
        Settings shaping = withRateScaled(settings)
                .without(EPOCHS)
                .without(STEPS)
                .without(EMBEDDINGS)
                .without(KnownSettings.NETWORK_FILE);
        Map<String, String> texts = new TreeMap<>();
        for (Choice<?> choice : shaping.choices()) {
            boolean neutral = choice.setting().neutral(settings).equals(Optional.of(choice));
            if (choice.setting().changesResults() && choice.value().isPresent() && !neutral) {
                texts.put(
                        choice.setting().name(),
                        choice.value().get() instanceof Path file ? kind(file) : choice.text());
            }
        }
        return texts;
    }

    /** So that a scaled rate and the same rate given outright are one trial, as they are at batch size 1. */
    private static Settings withRateScaled(Settings settings) {
        if (!(settings.get(BATCH_SIZE) instanceof BatchSize.Of size)) {
            return settings;
        }
        double rate = settings.get(LR_SCALING).scale(settings.get(LEARNING_RATE), size.examples());
        return settings.without(LR_SCALING).with(LEARNING_RATE.is(rate));
    }

    /** A file may move or be renamed, but its extension can decide how its bytes are read. */
    private static String kind(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return MoreFiles.getFileExtension(Path.of(name));
    }
}
