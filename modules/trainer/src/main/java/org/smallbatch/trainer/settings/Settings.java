package org.smallbatch.trainer.settings;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** At most one value for each setting. Once resolved, it holds every setting that its trial uses and no other. */
public final class Settings {
    public static final Settings EMPTY =
            new Settings(new Choice<?>[KnownSettings.all().size()]);

    private final @Nullable Choice<?>[] choices;

    private Settings(@Nullable Choice<?>[] choices) {
        this.choices = choices;
    }

    public Settings with(Choice<?>... changes) {
        return with(List.of(changes));
    }

    public Settings with(Collection<? extends Choice<?>> changes) {
        @Nullable Choice<?>[] changed = choices.clone();
        for (Choice<?> choice : changes) {
            changed[choice.setting().ordinal()] = choice;
        }
        return new Settings(changed);
    }

    /** From stored names and values, as {@link #texts()} gives them. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Settings ofTexts(Map<String, String> texts) {
        return EMPTY.with(texts.entrySet().stream()
                .map(entry -> KnownSettings.stored(entry.getKey()).parse(entry.getValue(), Path.of("")))
                .toList());
    }

    /** Completes a trial's stored settings with those that did not yet exist, at their neutral values. */
    public Settings withNeutrals() {
        Settings whole = this;
        for (Setting<?> setting : KnownSettings.all()) {
            if (choice(setting).isEmpty() && setting.scope().covers(whole)) {
                whole = whole.with(setting.neutral(whole).stream().toList());
            }
        }
        return whole;
    }

    public Settings without(Setting<?> setting) {
        @Nullable Choice<?>[] changed = choices.clone();
        changed[setting.ordinal()] = null;
        return new Settings(changed);
    }

    /** The value of a setting that resolved settings always have. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new IllegalStateException(setting + " has no value"));
    }

    public boolean has(Setting<?> setting) {
        return find(setting).isPresent();
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return choice(setting).flatMap(Choice::value);
    }

    @SuppressWarnings("unchecked") // A choice is only ever stored under its own setting.
    public <T> Optional<Choice<T>> choice(Setting<T> setting) {
        return Optional.ofNullable((Choice<T>) choices[setting.ordinal()]);
    }

    /** A setting's value as text; empty if it has none. */
    public <T> Optional<String> text(Setting<T> setting) {
        return find(setting).map(setting::format);
    }

    /** In the order of {@link KnownSettings#all()}. */
    public List<Choice<?>> choices() {
        return Arrays.stream(choices).filter(Objects::nonNull).toList();
    }

    /** Names and values, for storing. */
    @JsonValue
    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        choices().forEach(choice -> texts.put(choice.setting().name(), choice.text()));
        return texts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && Arrays.equals(choices, settings.choices);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(choices);
    }

    @Override
    public String toString() {
        return choices().toString();
    }
}
