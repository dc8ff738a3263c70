package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.Declared.BATCH_SIZE;
import static org.smallbatch.trainer.settings.Declared.DEV_FILE;
import static org.smallbatch.trainer.settings.Declared.EMBEDDING_SIZE;
import static org.smallbatch.trainer.settings.Declared.ENGINE;
import static org.smallbatch.trainer.settings.Declared.EPOCHS;
import static org.smallbatch.trainer.settings.Declared.METRIC;
import static org.smallbatch.trainer.settings.Declared.MODEL;
import static org.smallbatch.trainer.settings.Declared.STEPS;
import static org.smallbatch.trainer.settings.Declared.TOKENIZER;
import static org.smallbatch.trainer.settings.Declared.TRAIN_FILE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.TextRules;
import org.smallbatch.model.engine.Engines;

/**
 * Completes the user's settings for one body of data: fills in defaults and drops what its model cannot use.
 *
 * @param folded whether the data has no test split
 * @param vectorSize the size of the pretrained vectors, if any
 */
public record Resolver(TextRules rules, boolean folded, Optional<Integer> vectorSize) {

    public Settings resolve(Settings given) {
        Model model = Model.forTask(rules.task());
        refuseMismatches(given, model);
        List<Choice<?>> choices = new ArrayList<>();
        for (Setting<?> setting : Declared.all()) {
            if (uses(given, setting)) {
                valueOf(setting, given, model).ifPresent(choices::add);
            }
        }
        choices.add(MODEL.is(model));
        choices.add(TOKENIZER.is(rules.tokenizer()));
        vectorSize.ifPresent(size -> choices.add(EMBEDDING_SIZE.is(size)));
        Settings resolved = Settings.EMPTY.with(choices);
        return resolved.find(STEPS).isPresent() ? resolved.without(EPOCHS) : resolved;
    }

    public boolean uses(Settings given, Setting<?> setting) {
        return setting.scope()
                .covers(
                        Model.forTask(rules.task()),
                        given.find(TRAIN_FILE).isPresent(),
                        folded,
                        given.find(DEV_FILE).isPresent());
    }

    private static <T> Optional<Choice<T>> valueOf(Setting<T> setting, Settings given, Model model) {
        return given.choice(setting)
                .or(() -> setting.defaultFor(model, given.find(TRAIN_FILE).isPresent()));
    }

    private void refuseMismatches(Settings given, Model model) {
        String name = Phrases.name(model);
        // A name that is ours but not installed is the machine's fault, and gets its own message.
        List<String> engines = Engines.names();
        if (given.find(ENGINE).filter(engine -> !engines.contains(engine)).isPresent()) {
            throw new UnsuitableSetting(
                    ENGINE, "engine must be " + ENGINE.expects() + ", not '" + given.get(ENGINE) + "'");
        }
        if (given.find(MODEL).orElse(model) != model) {
            throw new UnsuitableSetting(
                    MODEL,
                    "model=%s does not suit this data, which is for %s; use model=%s or leave it out"
                            .formatted(
                                    Phrases.name(given.get(MODEL)),
                                    Phrases.name(rules.task()).replace('_', ' '),
                                    name));
        }
        if (given.find(METRIC).filter(metric -> metric.model() != model).isPresent()) {
            throw new UnsuitableSetting(
                    METRIC,
                    "metric=%s is for %s, but this data trains %s; leave metric out"
                            .formatted(
                                    Phrases.name(given.get(METRIC)),
                                    Phrases.name(given.get(METRIC).model()),
                                    name));
        }
        if (model == Model.LSTM && given.find(BATCH_SIZE).orElse(null) instanceof BatchSize.Full) {
            throw new UnsuitableSetting(
                    BATCH_SIZE, "batch_size=full is not for lstm, whose batch is a number of streams; give a number");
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
