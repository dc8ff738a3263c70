package org.smallbatch.trainer.experiment;

import com.google.common.io.MoreFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.smallbatch.base.InputException;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.trainer.experiment.Experiment.Variant;
import org.smallbatch.trainer.experiment.YamlNode.Entry;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;

/** Reads an experiment from YAML. */
public final class ExperimentFile {
    static final int MAX_CHARACTERS = 1_000_000;

    /** Text copied from a web page has no-break spaces where YAML needs plain ones: to indent, and after punctuation. */
    private static final Pattern SPACING = Pattern.compile("(?m)(?<=^|[:,-])[ \\u00a0]+");

    private final Path base;

    private final UnaryOperator<Path> locate;

    private ExperimentFile(Path base, UnaryOperator<Path> locate) {
        this.locate = locate;
        this.base = base;
    }

    /** A folder means its experiment.yaml. */
    public static Path in(Path fileOrFolder) {
        Path inside = fileOrFolder.resolve("experiment.yaml");
        if (Files.isDirectory(fileOrFolder) && !Files.exists(inside)) {
            throw new InputException(
                    fileOrFolder + " is a folder with no experiment.yaml; give an experiment file or a run folder");
        }
        return Files.isDirectory(fileOrFolder) ? inside : fileOrFolder;
    }

    public static Experiment read(Path fileOrFolder) {
        return read(in(fileOrFolder), UnaryOperator.identity());
    }

    /** With {@code locate} to say where each file that it names is now. */
    public static Experiment read(Path file, UnaryOperator<Path> locate) {
        YamlNode root = YamlNode.parse(
                        plainlySpaced(TextLines.whole(file, MAX_CHARACTERS, "an experiment file")),
                        line -> file + (line > 0 ? ", line " + line : "") + ": ")
                .orElseThrow(
                        () -> new InputException(file + " is empty; it needs at least 'settings: {dataset: demo}'"));
        return new ExperimentFile(file.toAbsolutePath().resolveSibling(""), locate)
                .experiment(MoreFiles.getNameWithoutExtension(file), root);
    }

    private static String plainlySpaced(String text) {
        return SPACING.matcher(text)
                .replaceAll(spaces -> " ".repeat(spaces.group().length()));
    }

    private Experiment experiment(String name, YamlNode root) {
        BlockReader block = new BlockReader(base, locate);
        Experiment extras = Experiment.EMPTY;
        List<Variant> variants = List.of();
        List<YamlNode> excluded = List.of();
        for (Entry entry : root.entries()) {
            refuseLooseSetting(entry);
            String key =
                    entry.keyAmong("title", "settings", "sweep", "tune", "repeats", "variants", "exclude", "published");
            YamlNode value = entry.value();
            switch (key) {
                case "settings", "sweep", "tune" -> block.read(key, value);
                case "variants" ->
                    variants = value.entries().stream().map(this::variant).toList();
                case "exclude" -> excluded = value.isBlank() ? List.of() : value.items();
                default -> extras = withExtra(extras, key, value);
            }
        }
        List<Variant> named = variants;
        List<Exclusion> exclusions = excluded.stream()
                .map(item -> exclusion(item, block.block(), named))
                .toList();
        return new Experiment(
                Optional.of(name),
                extras.title(),
                block.block(),
                extras.repeats(),
                variants,
                exclusions,
                extras.published().map(locate));
    }

    private Experiment withExtra(Experiment experiment, String key, YamlNode value) {
        String text = value.text();
        return value.located(() -> Overrides.extra(experiment, key, text, base).orElseThrow());
    }

    private Variant variant(Entry variant) {
        BlockReader block = new BlockReader(base, locate);
        for (Entry entry : variant.value().entries()) {
            refuseLooseSetting(entry);
            block.read(entry.keyAmong("settings", "sweep", "tune"), entry.value());
        }
        return new Variant(variant.key().text(), block.block());
    }

    private static void refuseLooseSetting(Entry entry) {
        String key = entry.key().text();
        if (KnownSettings.shown().stream().anyMatch(setting -> setting.name().equalsIgnoreCase(key))) {
            throw entry.key().fault(key + " is a setting; put it, indented, under settings, sweep or tune");
        }
    }

    private Exclusion exclusion(YamlNode item, Block top, List<Variant> variants) {
        List<String> names = variants.stream().map(Variant::name).toList();
        List<String> excludedVariants = List.of();
        List<Mention.Swept> conditions = new ArrayList<>();
        if (item.entries().isEmpty()) {
            throw item.fault("an empty exclusion would leave out every cell");
        }
        for (Entry entry : item.entries()) {
            if (entry.key().text().equalsIgnoreCase("variant")) {
                excludedVariants = entry.value().items().stream()
                        .map(name -> Experiment.Variant.name(name.text(), names, name::fault))
                        .toList();
                continue;
            }
            Setting<?> setting = BlockReader.setting(entry);
            if (!Exclusion.canName(setting, top, variants)) {
                throw entry.key().fault("exclude names " + setting + ", which the experiment neither sweeps nor sets");
            }
            conditions.add(new BlockReader(base, locate).swept(setting, entry.value()));
        }
        return new Exclusion(excludedVariants, conditions);
    }
}
