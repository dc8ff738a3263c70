package org.smallbatch.trainer.settings;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.smallbatch.base.InputException;

/** One setting: its name, values, default and reach. {@link KnownSettings} holds them all. */
public final class Setting<T> {
    static final String NONE = "none";

    private final int ordinal;
    private final String name;
    private final String meaning;
    private final Domain<T> domain;
    // The rest is set while KnownSettings is initialised, and never again.
    private final Map<Scope, Function<Settings, T>> defaults = new LinkedHashMap<>();
    private Optional<Function<Settings, T>> neutral = Optional.empty();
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
        defaults.put(Scope.EVERY_TRIAL, trial -> value);
        return whenUnset(format(value));
    }

    /** It overrides those declared before it. */
    @CanIgnoreReturnValue
    Setting<T> byDefault(Scope among, T value) {
        return byDefault(among, format(value), trial -> value);
    }

    @CanIgnoreReturnValue
    Setting<T> byDefault(Scope among, String note, Function<Settings, T> value) {
        defaults.put(among, value);
        return whenUnset((defaultNote.isEmpty() ? "" : defaultNote + "; ") + note + " for " + among.description());
    }

    /** The value that acts as before the setting existed. It is the default, and stays out of a trial's id. */
    @CanIgnoreReturnValue
    Setting<T> neutralAt(T value) {
        return byDefault(value).neutralBy(trial -> value);
    }

    @CanIgnoreReturnValue
    Setting<T> neutralBy(Function<Settings, T> value) {
        neutral = Optional.of(value);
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

    Optional<Choice<T>> defaultFor(Settings trial) {
        return defaults.keySet().stream()
                .filter(among -> among.covers(trial))
                .reduce((earlier, later) -> later)
                .map(defaults::get)
                .map(value -> is(value.apply(trial)));
    }

    /** Its default, if that is the same for all data and every model. */
    public Optional<Choice<T>> soleDefault() {
        if (defaults.isEmpty()) {
            return takesNone ? Optional.of(new Choice<>(this, Optional.empty())) : Optional.empty();
        }
        return defaults.keySet().equals(Set.of(Scope.EVERY_TRIAL)) ? defaultFor(Settings.EMPTY) : Optional.empty();
    }

    public Optional<Choice<T>> neutral(Settings trial) {
        return neutral.map(value -> is(value.apply(trial)));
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
