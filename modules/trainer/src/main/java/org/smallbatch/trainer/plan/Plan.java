package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.KEEP_MODELS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.smallbatch.base.Checksum;
import org.smallbatch.trainer.settings.KeepModels;

/**
 * An experiment, expanded: the table's cells and the trials behind each.
 *
 * @param command the shell command that made it
 * @param axes in the experiment's order; the variants come last
 * @param checksums of all the data that its trials read
 */
public record Plan(
        String title, String command, List<Axis> axes, int repeats, List<Cell> cells, List<Checksum> checksums) {

    /**
     * Each distinct trial once: repeat 0 of every cell, then repeat 1, so that an early stop leaves a whole table. Every
     * rung of a ladder is here, though a search asks for only a few.
     */
    public List<PlannedTrial> trials() {
        Map<TrialId, PlannedTrial> trials = new LinkedHashMap<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Cell cell : cells) {
                for (Candidate candidate : cell.candidates()) {
                    PlannedTrial trial = trial(cell, candidate, repeat);
                    trials.merge(trial.id(), trial, PlannedTrial::alsoServing);
                }
            }
        }
        return List.copyOf(trials.values());
    }

    private PlannedTrial trial(Cell cell, Candidate candidate, int repeat) {
        KeepModels keep = candidate.settings().get(KEEP_MODELS);
        boolean owesModel = cell.rateChoice() == RateChoice.SHARED ? keep.keeps(repeat) : keep == KeepModels.ALL;
        return new PlannedTrial(
                candidate.trials().get(repeat), repeat, candidate.settings(), label(cell, candidate), owesModel);
    }

    private String label(Cell cell, Candidate candidate) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < axes.size(); i++) {
            String name = axes.get(i).name();
            if (cell.tunings().stream()
                    .noneMatch(tuning -> tuning.setting().name().equals(name))) {
                parts.add(name + "=" + cell.coordinates().get(i));
            }
        }
        cell.tunings()
                .forEach(tuning -> candidate
                        .settings()
                        .choice(tuning.setting())
                        .ifPresent(choice -> parts.add(choice.toString())));
        return String.join(" ", parts);
    }

    /** Whether the two make the same table, however they were asked for. */
    public boolean hasTrialsOf(Plan other) {
        return cells.equals(other.cells);
    }
}
