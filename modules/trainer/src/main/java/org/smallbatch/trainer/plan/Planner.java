package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;
import static org.smallbatch.trainer.settings.KnownSettings.SEED;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.trainer.experiment.Block;
import org.smallbatch.trainer.experiment.Exclusion;
import org.smallbatch.trainer.experiment.Experiment;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.settings.UnsuitableSetting;

/** Expands an experiment into a plan, and refuses before any training what could not be trained. */
public final class Planner {
    /** One variant, or the whole experiment if it has none. */
    private record Arm(Optional<String> variant, Block block) {
        boolean searches() {
            return !block.all(Mention.Searched.class).isEmpty();
        }
    }

    private final Experiment experiment;
    private final DataCache cache;
    private final List<Arm> arms;
    private final List<Setting<?>> swept;
    private final Set<Setting<?>> used = new HashSet<>();
    private final Set<Checksum> checksums = new LinkedHashSet<>();

    private Planner(Experiment experiment, DataCache cache) {
        this.experiment = experiment;
        this.cache = cache;
        this.arms = experiment.variants().isEmpty()
                ? List.of(new Arm(Optional.empty(), experiment.block()))
                : experiment.variants().stream()
                        .map(variant -> new Arm(
                                Optional.of(variant.name()), experiment.block().overriddenBy(variant.block())))
                        .toList();
        this.swept = arms.stream()
                .flatMap(arm -> arm.block().all(Mention.Swept.class).stream())
                .<Setting<?>>map(Mention::setting)
                .distinct()
                .toList();
    }

    public static Plan plan(Experiment experiment, DataCache cache, String command) {
        return new Planner(experiment, cache).plan(command);
    }

    private Plan plan(String command) {
        refuseTooManyTrials();
        Map<List<String>, Cell> cells = new LinkedHashMap<>();
        Set<Exclusion> idle = new LinkedHashSet<>(experiment.exclusions());
        for (Arm arm : arms) {
            Settings fixed = arm.block().fixed();
            for (List<Choice<?>> point : ParameterSpaces.grid(arm.block().all(Mention.Swept.class).stream()
                    .map(Mention.Swept::values)
                    .toList())) {
                Settings given = fixed.with(point);
                List<Exclusion> met = experiment.exclusions().stream()
                        .filter(exclusion -> exclusion.matches(arm.variant(), given))
                        .toList();
                met.forEach(idle::remove);
                if (met.isEmpty()) {
                    Cell cell = cell(arm, given);
                    // Cells that differ only in a setting that their model cannot use are one cell.
                    cells.putIfAbsent(cell.coordinates(), cell);
                }
            }
        }
        if (cells.isEmpty()) {
            throw new InputException("exclude leaves no cell to run");
        }
        List<Cell> table = List.copyOf(cells.values());
        refuseUnusedSettings(table);
        idle.forEach(
                exclusion -> cache.warn("no cell sets " + exclusion.text() + ", so that exclusion leaves nothing out"));
        warnOfOverriddenEpochs(table);
        List<Axis> axes = axes(table);
        return new Plan(
                experiment.title().orElseGet(() -> Titles.of(axes, table)),
                command,
                axes,
                experiment.repeats(),
                table,
                List.copyOf(checksums));
    }

    private void refuseTooManyTrials() {
        double trials = 0;
        for (Arm arm : arms) {
            double candidates = ParameterSpaces.samples(arm.block().all(Mention.Sampled.class));
            for (Mention.Swept axis : arm.block().all(Mention.Swept.class)) {
                candidates *= axis.values().size();
            }
            for (Mention.Tuned tuned : arm.block().all(Mention.Tuned.class)) {
                candidates *= tuned.values().size();
            }
            trials += candidates * (arm.searches() ? Rates.TYPICAL_TRIALS : 1) * experiment.repeats();
        }
        if (trials > Experiment.MAX_TRIALS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the grid has %,.0f trials and the limit is %,d; use fewer values or repeats, or split the experiment",
                    trials,
                    Experiment.MAX_TRIALS));
        }
    }

    private Cell cell(Arm arm, Settings given) {
        List<Mention> tunedMentions = arm.block().mentions().stream()
                .filter(mention -> !(mention instanceof Mention.Fixed || mention instanceof Mention.Swept))
                .toList();
        TuningChecks.refuseLuck(tunedMentions);
        List<Settings> points = tunedPoints(arm.block(), given.find(SEED).orElse(0L)).stream()
                .map(point -> resolved(arm.block(), given.with(point)))
                .distinct()
                .toList();
        List<Candidate> candidates = points.stream()
                .flatMap(point -> arm.searches() ? rungs(point) : Stream.of(point))
                .map(settings -> new Candidate(settings, TrialIds.of(settings, cache, experiment.repeats())))
                .toList();
        List<Tuning> tunings = tunedMentions.stream()
                .map(mention -> tuning(mention, candidates))
                .filter(tuning -> !tuning.values().isEmpty())
                .toList();
        if (candidates.stream()
                        .map(candidate -> candidate.settings().get(KnownSettings.METRIC))
                        .distinct()
                        .count()
                > 1) {
            throw new InputException("tune would choose between scores of different metrics; sweep "
                    + tunings.get(0).setting() + " instead");
        }
        TuningChecks.requireOneDev(tunedMentions, candidates, cache);
        List<String> coordinates = new ArrayList<>();
        for (Setting<?> setting : swept) {
            boolean tuned = tunings.stream().anyMatch(tuning -> tuning.setting().equals(setting));
            coordinates.add(
                    tuned
                            ? Axis.TUNED
                            : candidates.get(0).settings().text(setting).orElse(Axis.UNUSED));
        }
        arm.variant().ifPresent(coordinates::add);
        return new Cell(List.copyOf(coordinates), arm.variant(), tunings, candidates, arm.searches() ? Rates.RUNGS : 1);
    }

    private Stream<Settings> rungs(Settings point) {
        used.add(LEARNING_RATE);
        int batchSize = point.get(BATCH_SIZE).within(cache.shape(point).examples());
        return Rates.ladder(point, batchSize).stream().map(rate -> point.with(LEARNING_RATE.is(rate)));
    }

    private static List<List<Choice<?>>> tunedPoints(Block block, long seed) {
        List<Mention.Tuned> lists = block.all(Mention.Tuned.class);
        List<Mention.Sampled> ranges = block.all(Mention.Sampled.class);
        List<List<Choice<?>>> listed = lists.isEmpty()
                ? List.of(List.of())
                : ParameterSpaces.grid(lists.stream().map(Mention.Tuned::values).toList());
        if (ranges.isEmpty()) {
            return listed;
        }
        List<List<Choice<?>>> points = new ArrayList<>();
        for (List<Choice<?>> drawn : ParameterSpaces.random(ranges, seed)) {
            for (List<Choice<?>> fromLists : listed) {
                List<Choice<?>> point = new ArrayList<>(fromLists);
                point.addAll(drawn);
                points.add(point);
            }
        }
        return points;
    }

    private static Tuning tuning(Mention mention, List<Candidate> candidates) {
        List<String> values = new ArrayList<>(candidates.stream()
                .flatMap(candidate -> candidate.settings().choice(mention.setting()).stream())
                .map(Choice::text)
                .distinct()
                .toList());
        if (!(mention instanceof Mention.Tuned)) {
            values.sort(Comparator.comparingDouble(Double::parseDouble));
        }
        return new Tuning(mention.setting(), List.copyOf(values));
    }

    private Settings resolved(Block block, Settings given) {
        try {
            Settings settings = cache.resolve(given);
            given.choices().stream()
                    .map(Choice::setting)
                    .filter(setting -> setting.scope().covers(settings))
                    .forEach(used::add);
            cache.checkFit(settings, experiment.repeats());
            checksums.addAll(cache.checksums(settings));
            return settings;
        } catch (UnsuitableSetting e) {
            throw new InputException(block.of(e.setting()).map(Mention::origin).orElse("") + e.getMessage(), e);
        }
    }

    /** A sweep over datasets may hold a setting for just one of their models, but not one that none can use. */
    private void refuseUnusedSettings(List<Cell> cells) {
        for (Arm arm : arms) {
            boolean planned = cells.stream().anyMatch(cell -> cell.variant().equals(arm.variant()));
            for (Mention mention : arm.block().mentions()) {
                if (planned && !used.contains(mention.setting())) {
                    throw new InputException(
                            "%s%s is only for %s, so no trial of this experiment can use it; leave it out"
                                    .formatted(
                                            mention.origin(),
                                            mention.setting(),
                                            mention.setting().scope().description()));
                }
            }
        }
    }

    private void warnOfOverriddenEpochs(List<Cell> cells) {
        if (used.contains(KnownSettings.EPOCHS)
                && cells.stream()
                        .flatMap(cell -> cell.candidates().stream())
                        .allMatch(candidate ->
                                candidate.settings().find(KnownSettings.STEPS).isPresent())) {
            cache.warn("steps overrides epochs in every trial; for epochs to count, set steps=none");
        }
    }

    private List<Axis> axes(List<Cell> cells) {
        List<String> names = new ArrayList<>(swept.stream().map(Setting::name).toList());
        if (!experiment.variants().isEmpty()) {
            names.add(Axis.VARIANT);
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Axis(
                        names.get(i),
                        cells.stream()
                                .map(cell -> cell.coordinates().get(i))
                                .distinct()
                                .toList()))
                .toList();
    }
}
