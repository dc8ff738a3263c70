package org.smallbatch.trainer.experiment;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;

/**
 * Cells to leave out: those that meet every condition.
 *
 * @param variants any of these; empty for every variant
 * @param conditions for each setting, any of its values
 */
public record Exclusion(List<String> variants, List<Mention.Swept> conditions) {

    public boolean matches(Optional<String> variant, Settings given) {
        return (variants.isEmpty() || variant.filter(variants::contains).isPresent())
                && conditions.stream()
                        .allMatch(condition -> given.choice(condition.setting())
                                .filter(condition.values()::contains)
                                .isPresent());
    }

    /** Empty if it speaks only of other variants. */
    Optional<Exclusion> within(List<String> kept) {
        List<String> left = variants.stream().filter(kept::contains).toList();
        return left.isEmpty() && !variants.isEmpty() ? Optional.empty() : Optional.of(new Exclusion(left, conditions));
    }

    /** Whether some block sweeps or fixes it. */
    static boolean canName(Setting<?> setting, Block top, List<Experiment.Variant> variants) {
        return Stream.concat(Stream.of(top), variants.stream().map(Experiment.Variant::block))
                .flatMap(block -> block.of(setting).stream())
                .anyMatch(mention -> mention instanceof Mention.Swept || mention instanceof Mention.Fixed);
    }

    /** Such as "variant=scaled rate and batch_size=35". */
    public String text() {
        Stream<String> named = variants.isEmpty() ? Stream.empty() : Stream.of("variant=" + String.join(",", variants));
        Stream<String> valued = conditions.stream()
                .map(condition -> condition.values().stream()
                        .map(Choice::text)
                        .collect(joining(",", condition.setting() + "=", "")));
        return Stream.concat(named, valued).collect(joining(" and "));
    }
}
