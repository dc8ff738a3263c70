package org.smallbatch.trainer.experiment;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Setting;

/** The command line's {@code key=a}, {@code key=a,b}, {@code key=[a,b]}, {@code tune.key=a,b}, {@code key+=a,b} and {@code variant=a,b}. */
public final class Overrides {
    private static final Path WORKING_FOLDER = Path.of("");
    private static final String TUNE = "tune.";
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[]{0,200}])");

    private Overrides() {}

    public static Experiment apply(Experiment experiment, List<String> overrides) {
        Experiment changed = experiment;
        for (String override : overrides) {
            changed = apply(changed, override);
        }
        return changed;
    }

    private static Experiment apply(Experiment experiment, String override) {
        int equals = override.indexOf('=');
        if (equals < 1) {
            throw new InputException("'" + override
                    + "' is not key=value; write no spaces round = or after commas, and put an experiment file first");
        }
        String key = override.substring(0, equals).strip().toLowerCase(Locale.ROOT);
        String text = override.substring(equals + 1).strip();
        if (key.endsWith("+")) {
            return adding(experiment, key.substring(0, key.length() - 1).strip(), text);
        }
        if (key.equals("variant") || key.equals("variants")) {
            return experiment.withOnlyVariants(variantsNamed(experiment, text));
        }
        return extra(experiment, key, text, WORKING_FOLDER).orElseGet(() -> experiment.with(mention(key, text)));
    }

    private static Experiment adding(Experiment experiment, String key, String text) {
        if (key.equals("repeats")) {
            return experiment.withRepeats(count(key, String.valueOf(experiment.repeats() + count(key, text))));
        }
        Mention more = mention(key, text);
        return experiment.changing(more.setting(), before -> joined(before, more));
    }

    /** Where nothing was said, the default is what has been run so far. */
    private static Mention joined(Optional<Mention> before, Mention more) {
        Setting<?> setting = more.setting();
        List<Choice<?>> earlier = before.map(Mention::values)
                .orElseGet(() ->
                        setting.soleDefault().<List<Choice<?>>>map(List::of).orElse(List.of()));
        if (earlier.isEmpty() || more.values().isEmpty()) {
            throw new InputException("+= adds to a list of values, and this experiment has none for " + setting
                    + "; name them all, as in " + (more instanceof Mention.Tuned ? TUNE : "") + setting + "=a,b");
        }
        List<Choice<?>> values = Stream.concat(earlier.stream(), more.values().stream())
                .distinct()
                .toList();
        return more instanceof Mention.Tuned || before.orElse(null) instanceof Mention.Tuned
                ? new Mention.Tuned(setting, values, "")
                : new Mention.Swept(setting, values, "");
    }

    private static List<String> variantsNamed(Experiment experiment, String text) {
        List<String> known =
                experiment.variants().stream().map(Experiment.Variant::name).toList();
        // A name may hold a comma.
        List<String> asked = known.stream().anyMatch(text::equalsIgnoreCase)
                ? List.of(text)
                : Splitter.on(',').trimResults().splitToList(text);
        return asked.stream()
                .map(typed -> Experiment.Variant.name(typed, known, InputException::new))
                .toList();
    }

    /** Applies a key that belongs to the experiment as a whole. Empty if it is no such key. */
    static Optional<Experiment> extra(Experiment experiment, String key, String text, Path base) {
        return switch (key) {
            case "repeats" -> Optional.of(experiment.withRepeats(count(key, text)));
            case "title" -> Optional.of(text.isEmpty() ? experiment : experiment.withTitle(text));
            case "published" ->
                Optional.of(experiment.withPublished(Optional.of(text)
                        .filter(file -> !file.equalsIgnoreCase("none"))
                        .map(file -> base.resolve(file).toAbsolutePath().normalize())));
            default -> Optional.empty();
        };
    }

    static int count(String name, String text) {
        return Numbers.whole(text, 1, Experiment.MAX_TRIALS)
                .orElseThrow(() -> new InputException(String.format(
                        Locale.ROOT,
                        "%s must be a whole number from 1 to %,d, not '%s'",
                        name,
                        Experiment.MAX_TRIALS,
                        text)))
                .intValue();
    }

    private static Mention mention(String key, String text) {
        boolean tuned = key.startsWith(TUNE);
        Setting<?> setting = KnownSettings.named(tuned ? key.substring(TUNE.length()) : key);
        if (Mention.Searched.isSpelled(setting, text)) {
            return new Mention.Searched("");
        }
        if (tuned && text.startsWith("{")) {
            return new BlockReader(WORKING_FOLDER, UnaryOperator.identity())
                    .tuned(setting, YamlNode.parse(text, line -> "").orElseThrow());
        }
        if (text.startsWith("[") && text.endsWith("]") && !setting.equals(KnownSettings.FILTER_WIDTHS)) {
            throw new InputException(setting + " takes no list; to try several values, leave the brackets out: " + key
                    + "=" + text.substring(1, text.length() - 1));
        }
        List<String> texts = new File(text).isFile()
                ? List.of(text)
                : Splitter.on(COMMA_OUTSIDE_BRACKETS).splitToList(text);
        List<Choice<?>> values = texts.stream()
                .<Choice<?>>map(value -> setting.parse(value, WORKING_FOLDER))
                .distinct()
                .toList();
        if (tuned) {
            return new Mention.Tuned(setting, values, "");
        }
        return texts.size() == 1 ? new Mention.Fixed(values.get(0), "") : new Mention.Swept(setting, values, "");
    }
}
