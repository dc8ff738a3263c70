package org.smallbatch.trainer.result;

import static org.smallbatch.trainer.settings.KnownSettings.LEARNING_RATE;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.smallbatch.trainer.settings.Settings;

/**
 * The rates that one repeat of a cell has tried.
 *
 * @param trials the best ended trial at each rate, in rising order of the rate. Where other settings are tuned too and
 *     the repeat has chosen, only those that share the chosen values
 * @param edge empty if the chosen rate has a worse one on each side, if the rate is shared, or until one is chosen
 */
public record RatesTried(List<RunResults.Pick> trials, Optional<Edge> edge) {
    /** Where the chosen rate lies among those tried. */
    public enum Edge {
        LOWEST,
        HIGHEST
    }

    static RatesTried of(List<RunResults.Pick> ended, Optional<RunResults.Pick> chosen) {
        List<RunResults.Pick> alike = ended.stream()
                .filter(trial -> chosen.isEmpty() || others(trial).equals(others(chosen.get())))
                .toList();
        // A random search draws every setting afresh with each rate.
        List<RunResults.Pick> line = alike.size() > 1 ? alike : ended;
        List<RunResults.Pick> trials = List.copyOf(line.stream()
                .collect(Collectors.toMap(RunResults.Pick::rate, trial -> trial, RunResults.Pick::better, TreeMap::new))
                .values());
        return new RatesTried(trials, chosen.flatMap(pick -> edge(pick.rate(), trials)));
    }

    private static Settings others(RunResults.Pick trial) {
        return trial.candidate().settings().without(LEARNING_RATE);
    }

    private static Optional<Edge> edge(double rate, List<RunResults.Pick> trials) {
        if (trials.size() < 2) {
            return Optional.empty();
        }
        if (rate == trials.get(0).rate()) {
            return Optional.of(Edge.LOWEST);
        }
        return rate == trials.get(trials.size() - 1).rate() ? Optional.of(Edge.HIGHEST) : Optional.empty();
    }
}
