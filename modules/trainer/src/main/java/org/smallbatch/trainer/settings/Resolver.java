package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.EMBEDDING_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;
import static org.smallbatch.trainer.settings.KnownSettings.EPOCHS;
import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.METRIC;
import static org.smallbatch.trainer.settings.KnownSettings.MODEL;
import static org.smallbatch.trainer.settings.KnownSettings.NETWORK_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.STEPS;
import static org.smallbatch.trainer.settings.KnownSettings.TASK;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.Task;
import org.smallbatch.data.text.TextRules;
import org.smallbatch.model.engine.Engines;

/**
 * Completes the user's settings for one body of data: fills in defaults and drops what its model cannot use.
 *
 * @param hasSpans whether the data is tagged with spans
 * @param folded whether the data has no test split
 * @param vectorSize the size of the pretrained vectors, if any
 */
public record Resolver(TextRules rules, boolean hasSpans, boolean folded, Optional<Integer> vectorSize) {

    public Settings resolve(Settings given) {
        Architecture model = given.find(MODEL)
                .orElse(
                        given.has(NETWORK_FILE)
                                ? Architecture.OWN
                                : Architecture.forTask(rules.task()).get(0));
        refuseMismatches(given, model);
        Settings resolved = given.with(TASK.is(rules.task()), MODEL.is(model), TOKENIZER.is(rules.tokenizer()))
                .with(vectorSize.map(EMBEDDING_SIZE::is).stream().toList());
        if (rules.task() == Task.TAGGING && !hasSpans && !given.has(METRIC)) {
            resolved = resolved.with(METRIC.is(Metric.ACCURACY));
        }
        resolved = folded ? withDefault(resolved, FOLDS) : resolved.without(FOLDS);
        for (Setting<?> setting : KnownSettings.all()) {
            resolved = setting.scope().covers(resolved) ? withDefault(resolved, setting) : resolved.without(setting);
        }
        return resolved.has(STEPS) ? resolved.without(EPOCHS) : resolved;
    }

    private static <T> Settings withDefault(Settings trial, Setting<T> setting) {
        return trial.choice(setting)
                .or(() -> setting.defaultFor(trial))
                .map(trial::with)
                .orElse(trial);
    }

    private void refuseMismatches(Settings given, Architecture model) {
        String task = Phrases.name(rules.task()).replace('_', ' ');
        // A name that is ours but not installed is the machine's fault, and gets its own message.
        List<String> engines = Engines.names();
        if (given.find(ENGINE).filter(engine -> !engines.contains(engine)).isPresent()) {
            throw new UnsuitableSetting(
                    ENGINE, "engine must be " + ENGINE.expects() + ", not '" + given.get(ENGINE) + "'");
        }
        if (given.find(TASK).orElse(rules.task()) != rules.task()) {
            throw new UnsuitableSetting(TASK, "this data is for " + task + "; leave task out");
        }
        List<Architecture> suited = Architecture.forTask(rules.task());
        if (!suited.contains(model)) {
            throw new UnsuitableSetting(
                    MODEL,
                    "model=%s does not suit this data, which is for %s; use model=%s or leave it out%s"
                            .formatted(
                                    Phrases.name(model),
                                    task,
                                    suited.stream()
                                            .filter(other -> other != Architecture.OWN)
                                            .map(Phrases::name)
                                            .collect(Collectors.joining(",")),
                                    model == Architecture.LSTM
                                                    && given.has(TRAIN_FILE)
                                                    && rules.task() == Task.CLASSIFICATION
                                            ? ". To read the texts as running text, set task=language_modelling"
                                            : ""));
        }
        if (model == Architecture.OWN && !given.has(NETWORK_FILE)) {
            throw new UnsuitableSetting(MODEL, "model=own needs a network_file");
        }
        if (given.find(METRIC)
                .filter(metric -> !metric.suits(rules.task(), hasSpans))
                .isPresent()) {
            throw new UnsuitableSetting(
                    METRIC,
                    "metric=%s does not suit this data, which is for %s; leave metric out"
                            .formatted(
                                    Phrases.name(given.get(METRIC)),
                                    rules.task() == Task.TAGGING && !hasSpans ? "tagging single words" : task));
        }
        if (rules.task() == Task.LANGUAGE_MODELLING && given.find(BATCH_SIZE).orElse(null) instanceof BatchSize.Full) {
            throw new UnsuitableSetting(
                    BATCH_SIZE,
                    "batch_size=full is not for a language model, whose batch is a number of windows; give a number");
        }
        Optional<Integer> size = given.find(EMBEDDING_SIZE);
        if (size.isPresent() && vectorSize.isPresent() && !size.equals(vectorSize)) {
            throw new UnsuitableSetting(
                    EMBEDDING_SIZE,
                    "embedding_size=%s differs from the embeddings, which have %s numbers a word; leave it out"
                            .formatted(size.get(), vectorSize.get()));
        }
    }
}
