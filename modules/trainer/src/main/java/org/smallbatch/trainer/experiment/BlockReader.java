package org.smallbatch.trainer.experiment;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.smallbatch.trainer.experiment.YamlNode.Entry;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Setting;

/** Gathers the {@code settings}, {@code sweep} and {@code tune} of an experiment or of one variant. */
final class BlockReader {
    private static final String RANGE_FORM =
            "a range reads {log_uniform: [0.001, 1], samples: 8}, or uniform in place of log_uniform";

    private final Path base;
    private final UnaryOperator<Path> locate;
    private final Map<Setting<?>, Mention> mentions = new LinkedHashMap<>();

    /** Paths are relative to {@code base}. */
    BlockReader(Path base, UnaryOperator<Path> locate) {
        this.locate = locate;
        this.base = base;
    }

    void read(String part, YamlNode content) {
        for (Entry entry : content.entries()) {
            Setting<?> setting = setting(entry);
            YamlNode value = entry.value();
            Mention mention = switch (isAuto(setting, value) ? "tune" : part) {
                case "settings" -> fixed(setting, value);
                case "sweep" -> swept(setting, value);
                default -> tuned(setting, value);
            };
            if (mentions.put(setting, mention) != null) {
                throw entry.key().fault(setting + " stands in two of settings, sweep and tune; keep one");
            }
        }
    }

    Block block() {
        return new Block(List.copyOf(mentions.values()));
    }

    static Setting<?> setting(Entry entry) {
        String name = entry.key().text();
        if (List.of("repeats", "title", "settings", "sweep", "tune", "variants", "exclude")
                .contains(name)) {
            throw entry.key().fault(name + " is not a setting; indent it less");
        }
        return entry.key().located(() -> KnownSettings.named(name));
    }

    private Mention fixed(Setting<?> setting, YamlNode value) {
        if (value.isList() && !setting.equals(KnownSettings.FILTER_WIDTHS)) {
            throw value.fault(setting + " takes one value under settings; to compare several, put it under sweep");
        }
        return new Mention.Fixed(choice(setting, value), value.origin());
    }

    Mention.Swept swept(Setting<?> setting, YamlNode values) {
        return new Mention.Swept(setting, choices(setting, values), values.origin());
    }

    private static boolean isAuto(Setting<?> setting, YamlNode value) {
        return setting.equals(KnownSettings.LEARNING_RATE)
                && !value.isMapping()
                && value.items().size() == 1
                && Mention.Searched.isSpelled(setting, value.items().get(0).text());
    }

    Mention tuned(Setting<?> setting, YamlNode values) {
        if (isAuto(setting, values)) {
            return new Mention.Searched(values.origin());
        }
        return values.isMapping()
                ? sampled(setting, values)
                : new Mention.Tuned(setting, choices(setting, values), values.origin());
    }

    private Mention sampled(Setting<?> setting, YamlNode range) {
        List<Double> bounds = List.of();
        boolean logarithmic = false;
        int samples = 0;
        for (Entry entry : range.entries()) {
            String key = entry.keyAmong("log_uniform", "uniform", "samples");
            if (key.equals("samples")) {
                samples = entry.value()
                        .located(() -> Overrides.count(key, entry.value().text()));
            } else {
                logarithmic = key.equals("log_uniform");
                bounds = entry.value().items().stream()
                        .map(bound -> bound(setting, bound))
                        .toList();
            }
        }
        if (range.entries().size() != 2 || bounds.size() != 2 || samples == 0) {
            throw range.fault(RANGE_FORM);
        }
        if (bounds.get(0) >= bounds.get(1) || (logarithmic && bounds.get(0) <= 0)) {
            throw range.fault("the range of " + setting + " must rise" + (logarithmic ? " and start above 0" : ""));
        }
        return new Mention.Sampled(setting, bounds.get(0), bounds.get(1), logarithmic, samples, range.origin());
    }

    private double bound(Setting<?> setting, YamlNode bound) {
        return Numbers.real(choice(setting, bound).text())
                .orElseThrow(() -> bound.fault("a range needs numbers; list the values of " + setting + " instead"));
    }

    private List<Choice<?>> choices(Setting<?> setting, YamlNode values) {
        if (values.items().isEmpty()) {
            throw values.fault(setting + " has no values");
        }
        if (!values.isList() && values.text().contains(",")) {
            throw values.fault(
                    "put the values of " + setting + " in brackets, with points for decimals: [" + values.text() + "]");
        }
        return values.items().stream()
                .<Choice<?>>map(value -> choice(setting, value))
                .distinct()
                .toList();
    }

    private Choice<?> choice(Setting<?> setting, YamlNode value) {
        String text = value.text();
        Choice<?> choice = value.located(() -> setting.parse(text, base));
        return choice.file()
                .<Choice<?>>map(file -> setting.parse(locate.apply(file).toString(), base))
                .orElse(choice);
    }
}
