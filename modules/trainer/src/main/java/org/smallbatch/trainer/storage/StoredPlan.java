package org.smallbatch.trainer.storage;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonMappingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.Candidate;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.plan.Tuning;
import org.smallbatch.trainer.result.Splits;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Settings;

/**
 * The content of plan.json, from which a folder is read with no data at hand.
 *
 * @param common the settings that all candidates share, which are left out of each
 * @param splits absent from the plans of release 0.1.0
 */
record StoredPlan(
        int format,
        String title,
        String command,
        List<Checksum> checksums,
        int repeats,
        List<Axis> axes,
        Settings common,
        List<StoredCell> cells,
        Optional<List<StoredSplits>> splits) {

    record StoredCell(
            List<String> coordinates,
            Optional<String> variant,
            List<StoredTuning> tunings,
            List<Candidate> candidates,
            Optional<Integer> rungs) {}

    record StoredTuning(String setting, List<String> values) {}

    record StoredSplits(Splits scoredOn, List<TrialId> trials) {}

    /** A plan that is JSON but makes no sense is as damaged as one that is not. */
    static StoredPlan read(Path file) throws IOException {
        StoredPlan stored = Json.MAPPER.readValue(file.toFile(), StoredPlan.class);
        try {
            Plan plan = stored.plan();
            checkState(stored.splitsByTrial()
                    .keySet()
                    .containsAll(plan.trials().stream().map(PlannedTrial::id).toList()));
            checkState(plan.repeats() > 0 && !plan.cells().isEmpty());
            for (Cell cell : plan.cells()) {
                checkState(cell.candidates().size() % cell.rungs() == 0
                        && cell.first().settings().has(KnownSettings.METRIC));
                checkState(cell.coordinates().size() == plan.axes().size()
                        && IntStream.range(0, plan.axes().size())
                                .allMatch(i -> plan.axes()
                                        .get(i)
                                        .values()
                                        .contains(cell.coordinates().get(i))));
            }
            return stored;
        } catch (RuntimeException senseless) {
            throw new JsonMappingException(null, "it is no plan", senseless);
        }
    }

    static StoredPlan of(Plan plan, Map<TrialId, Splits> splits) {
        List<Choice<?>> shared = new ArrayList<>(
                plan.cells().get(0).candidates().get(0).settings().choices());
        for (Cell cell : plan.cells()) {
            for (Candidate candidate : cell.candidates()) {
                shared.removeIf(choice -> !choice.equals(
                        candidate.settings().choice(choice.setting()).orElse(null)));
            }
        }
        Set<Choice<?>> common = new HashSet<>(shared);
        List<StoredCell> cells = plan.cells().stream()
                .map(cell -> new StoredCell(
                        cell.coordinates(),
                        cell.variant(),
                        cell.tunings().stream()
                                .map(tuning -> new StoredTuning(tuning.setting().name(), tuning.values()))
                                .toList(),
                        cell.candidates().stream()
                                .map(candidate -> less(candidate, common))
                                .toList(),
                        Optional.of(cell.rungs())))
                .toList();
        return new StoredPlan(
                RunFolder.FORMAT,
                plan.title(),
                plan.command(),
                plan.checksums(),
                plan.repeats(),
                plan.axes(),
                Settings.EMPTY.with(shared),
                cells,
                Optional.of(grouped(splits)));
    }

    private static List<StoredSplits> grouped(Map<TrialId, Splits> splits) {
        Map<Splits, List<TrialId>> trials = new LinkedHashMap<>();
        splits.forEach((id, scoredOn) ->
                trials.computeIfAbsent(scoredOn, first -> new ArrayList<>()).add(id));
        return trials.entrySet().stream()
                .map(group -> new StoredSplits(group.getKey(), group.getValue()))
                .toList();
    }

    private static Candidate less(Candidate candidate, Set<Choice<?>> common) {
        List<Choice<?>> own = candidate.settings().choices().stream()
                .filter(choice -> !common.contains(choice))
                .toList();
        return new Candidate(Settings.EMPTY.with(own), candidate.trials());
    }

    Plan plan() {
        return new Plan(
                title, command, axes, repeats, cells.stream().map(this::cell).toList(), checksums);
    }

    Map<TrialId, Splits> splitsByTrial() {
        return splits.isEmpty() ? DerivedSplits.of(plan()) : recordedSplits();
    }

    Map<TrialId, Splits> recordedSplits() {
        Map<TrialId, Splits> byTrial = new HashMap<>();
        splits.orElse(List.of()).forEach(group -> group.trials().forEach(id -> byTrial.put(id, group.scoredOn())));
        return byTrial;
    }

    private Cell cell(StoredCell cell) {
        return new Cell(
                cell.coordinates(),
                cell.variant(),
                cell.tunings().stream()
                        .map(tuning -> new Tuning(KnownSettings.named(tuning.setting()), tuning.values()))
                        .toList(),
                cell.candidates().stream()
                        .map(own -> new Candidate(
                                common.with(own.settings().choices()).withNeutrals(), own.trials()))
                        .toList(),
                cell.rungs().orElse(1));
    }
}
