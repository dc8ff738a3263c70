package org.smallbatch.trainer.experiment;

import static org.smallbatch.trainer.settings.KnownSettings.DATASET;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.LR_SCALING;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Names;
import org.smallbatch.trainer.settings.RateScaling;
import org.smallbatch.trainer.settings.Setting;

/**
 * What the user asked for, before it is expanded into trials.
 *
 * @param name of its file, if it came from one
 * @param published a CSV of published values for the report to set beside ours
 */
public record Experiment(
        Optional<String> name,
        Optional<String> title,
        Block block,
        int repeats,
        List<Variant> variants,
        List<Exclusion> exclusions,
        Optional<Path> published) {
    /** Planning takes time and memory in step with this. */
    public static final int MAX_TRIALS = 100_000;

    public static final Experiment EMPTY =
            new Experiment(Optional.empty(), Optional.empty(), Block.EMPTY, 1, List.of(), List.of(), Optional.empty());

    /** A value of the variant axis. Its block overrides the experiment's. */
    public record Variant(String name, Block block) {
        /** The one of the names that was meant, in any letter case. */
        static String name(String typed, List<String> names, Function<String, InputException> fault) {
            return names.stream()
                    .filter(typed::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> fault.apply("no variant is named '" + typed + "'; "
                            + (names.isEmpty()
                                    ? "this experiment has none"
                                    : "the nearest is " + Names.nearest(typed, names))));
        }
    }

    /** The last mention wins: this one replaces any other, in the variants too. */
    public Experiment with(Mention mention) {
        List<Setting<?>> replaced = new ArrayList<>(rivals(mention));
        Block top = block.without(replaced).overriddenBy(new Block(List.of(mention)));
        replaced.add(mention.setting());
        List<Variant> rest = variants.stream()
                .map(variant -> new Variant(variant.name(), variant.block().without(replaced)))
                .toList();
        return new Experiment(name, title, top, repeats, rest, exclusions, published);
    }

    /** Changes each mention of a setting, and makes one at the top for the cells that have none. */
    Experiment changing(Setting<?> setting, Function<Optional<Mention>, Mention> change) {
        UnaryOperator<Block> changed =
                before -> before.overriddenBy(new Block(List.of(change.apply(before.of(setting)))));
        boolean inAll = !variants.isEmpty()
                && variants.stream()
                        .allMatch(variant -> variant.block().of(setting).isPresent());
        return new Experiment(
                name,
                title,
                inAll ? block : changed.apply(block),
                repeats,
                variants.stream()
                        .map(variant -> variant.block().of(setting).isEmpty()
                                ? variant
                                : new Variant(variant.name(), changed.apply(variant.block())))
                        .toList(),
                exclusions,
                published);
    }

    /** The experiment file's own way of naming the data, when the mention names it the other way. */
    private List<Setting<?>> rivals(Mention mention) {
        List<Setting<?>> rivals = KnownSettings.shown().stream()
                .filter(setting -> mention.setting().equals(DATASET)
                        ? setting.equals(TRAIN_FILE) || setting.scope().needsOwnFiles()
                        : mention.setting().equals(TRAIN_FILE) && setting.equals(DATASET))
                .toList();
        return rivals.stream()
                .filter(rival ->
                        block.of(rival).filter(said -> !said.origin().isEmpty()).isPresent())
                .toList();
    }

    /** Gives way to any mention of the setting, in the variants too. */
    public Experiment withDefault(Choice<?> choice) {
        Block top = new Block(List.of(new Mention.Fixed(choice, ""))).overriddenBy(block);
        return new Experiment(name, title, top, repeats, variants, exclusions, published);
    }

    /** At the top or in any variant. */
    public boolean mentions(Setting<?> setting) {
        return block.of(setting).isPresent()
                || variants.stream()
                        .anyMatch(variant -> variant.block().of(setting).isPresent());
    }

    public boolean namesRate() {
        return mentions(LEARNING_RATE) || mentions(LR_SCALING);
    }

    /** Leaves out the other variants, and what the exclusions say of them. Those kept still run the same trials. */
    Experiment withOnlyVariants(List<String> kept) {
        Experiment fewer = new Experiment(
                name,
                title,
                block,
                repeats,
                variants.stream()
                        .filter(variant -> kept.contains(variant.name()))
                        .toList(),
                exclusions.stream()
                        .flatMap(exclusion -> exclusion.within(kept).stream())
                        .toList(),
                published);
        return namesRate() && !fewer.namesRate() ? fewer.withDefault(LR_SCALING.is(RateScaling.NONE)) : fewer;
    }

    public Experiment withRepeats(int count) {
        return new Experiment(name, title, block, count, variants, exclusions, published);
    }

    public Experiment withTitle(String text) {
        return new Experiment(name, Optional.of(text), block, repeats, variants, exclusions, published);
    }

    public Experiment withPublished(Optional<Path> file) {
        return new Experiment(name, title, block, repeats, variants, exclusions, file);
    }
}
