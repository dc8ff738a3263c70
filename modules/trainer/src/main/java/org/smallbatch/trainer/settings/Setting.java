package org.smallbatch.trainer.settings;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;

/** One setting: its name, values, default and reach. {@link Declared} holds them all. */
public final class Setting<T> {
    static final String NONE = "none";

    private final int ordinal;
    private final String name;
    private final String meaning;
    private final Domain<T> domain;
    // The rest is set while Declared is initialised, and never again.
    private final Map<Model, Choice<T>> defaults = new EnumMap<>(Model.class);
    private final Map<Model, Choice<T>> ownFileDefaults = new EnumMap<>(Model.class);
    private Optional<Choice<T>> neutral = Optional.empty();
    private String defaultNote = "";
    private Scope scope = Scope.EVERY_TRIAL;
    private boolean takesNone;
    private boolean changesResults = true;

    Setting(int ordinal, String name, Domain<T> domain, String meaning) {
        this.ordinal = ordinal;
        this.name = name;
        this.domain = domain;
        this.meaning = meaning;
    }

    @CanIgnoreReturnValue
    Setting<T> byDefault(T value) {
        for (Model model : Model.values()) {
            byDefault(model, value);
        }
        defaultNote = format(value);
        return this;
    }

    @CanIgnoreReturnValue
    Setting<T> byDefault(Model model, T value) {
        defaults.put(model, is(value));
        defaultNote = defaults.entrySet().stream()
                .map(entry ->
                        Phrases.name(entry.getKey()) + " " + entry.getValue().text())
                .collect(Collectors.joining(", "));
        return this;
    }

    /** The value that acts as before the setting existed. It is the default, and stays out of a trial's id. */
    @CanIgnoreReturnValue
    Setting<T> neutralAt(T value) {
        neutral = Optional.of(is(value));
        return byDefault(value);
    }

    /** Benchmarks keep the other default. */
    @CanIgnoreReturnValue
    Setting<T> forOwnFiles(Model model, T value) {
        ownFileDefaults.put(model, is(value));
        return this;
    }

    /** For a default that is no fixed value, but follows from the data or from other settings. */
    @CanIgnoreReturnValue
    Setting<T> whenUnset(String note) {
        defaultNote = note;
        return this;
    }

    @CanIgnoreReturnValue
    Setting<T> orNone() {
        takesNone = true;
        defaultNote = NONE;
        return this;
    }

    @CanIgnoreReturnValue
    Setting<T> onlyFor(Scope scope) {
        this.scope = scope;
        return this;
    }

    /** It chooses what is written, so it is no part of a trial's identity. */
    @CanIgnoreReturnValue
    Setting<T> choosesOutputs() {
        changesResults = false;
        return this;
    }

    public Choice<T> is(T value) {
        return new Choice<>(this, Optional.of(value));
    }

    /** Reads a value as the user typed it. A path is relative to {@code base}. */
    public Choice<T> parse(String typed, Path base) {
        String text = typed.strip();
        if (takesNone && (text.equalsIgnoreCase(NONE) || text.equalsIgnoreCase("null") || text.equals("~"))) {
            return new Choice<>(this, Optional.empty());
        }
        try {
            Optional<T> value =
                    text.isEmpty() ? Optional.empty() : domain.parser().apply(text, base);
            if (value.isPresent()) {
                return new Choice<>(this, value);
            }
        } catch (IllegalArgumentException notAPathOrCharset) {
            throw new InputException(refusal(text), notAPathOrCharset);
        }
        throw new InputException(refusal(text));
    }

    private String refusal(String text) {
        String hint = text.matches("[\\d., ]*,[\\d., ]*")
                ? "; write a number with no commas, as 10000 or 0.5, and several in brackets under sweep"
                : "";
        return name + " must be " + expects() + (text.isEmpty() ? ", but has no value" : ", not '" + text + "'") + hint;
    }

    String format(T value) {
        return domain.formatter().apply(value);
    }

    Optional<Choice<T>> defaultFor(Model model, boolean ownFiles) {
        return Optional.ofNullable(
                ownFiles && ownFileDefaults.containsKey(model) ? ownFileDefaults.get(model) : defaults.get(model));
    }

    public Optional<Choice<T>> neutral() {
        return neutral;
    }

    int ordinal() {
        return ordinal;
    }

    public String name() {
        return name;
    }

    public String meaning() {
        return meaning;
    }

    public String expects() {
        return domain.expects() + (takesNone ? ", or " + NONE : "");
    }

    /** False for whole numbers, and for all that is no number. */
    public boolean takesFractions() {
        return domain.parser().apply("0.5", Path.of("")).isPresent();
    }

    public String defaultNote() {
        return defaultNote;
    }

    public Scope scope() {
        return scope;
    }

    public boolean changesResults() {
        return changesResults;
    }

    @Override
    public String toString() {
        return name;
    }
}
