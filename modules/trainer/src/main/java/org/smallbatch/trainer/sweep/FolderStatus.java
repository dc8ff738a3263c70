package org.smallbatch.trainer.sweep;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.smallbatch.base.Phrases;
import org.smallbatch.base.Units;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.result.Outcome;
import org.smallbatch.trainer.result.TrialRecord;
import org.smallbatch.trainer.storage.Announcements;
import org.smallbatch.trainer.storage.EarlierExperiments;
import org.smallbatch.trainer.storage.RunFolder;
import org.smallbatch.trainer.storage.TrialFolder;

/** What a run folder says of its sweep, whether or not one is at work in it. */
public record FolderStatus(
        RunFolder folder, Plan plan, TrialCounts counts, List<String> running, Map<PlannedTrial, String> failures) {
    private static final int MAX_LISTED = 20;

    public static FolderStatus of(RunFolder folder) {
        Plan plan = folder.plan();
        Contests contests = new Contests(plan, Shard.ALL, folder);
        List<PlannedTrial> trials = contests.asked();
        TrialCounts counts = TrialCounts.untouched(
                trials.size(), contests.underWay(contests.all()).size());
        List<String> running = new ArrayList<>();
        Map<PlannedTrial, String> failures = new LinkedHashMap<>();
        for (PlannedTrial trial : trials) {
            TrialFolder stored = folder.trial(trial.id());
            if (stored.isRunning()) {
                running.add(trial.description() + progress(stored));
                continue;
            }
            Optional<Outcome> outcome = stored.record()
                    .filter(record ->
                            record.outcome() instanceof Outcome.Failed || Agenda.isComplete(trial, record, stored))
                    .map(TrialRecord::outcome);
            counts = outcome.map(counts::with).orElse(counts);
            if (outcome.orElse(null) instanceof Outcome.Failed failed) {
                failures.put(trial, failed.cause());
            }
        }
        Optional<Duration> timeLeft = running.isEmpty() ? Optional.empty() : new Announcements(folder).timeLeft();
        return new FolderStatus(folder, plan, counts.with(running.size(), timeLeft), running, failures);
    }

    private static String progress(TrialFolder stored) {
        return stored.step().map(step -> ", step " + Phrases.number(step)).orElse("")
                + Streams.findLast(stored.curve().stream())
                        .map(latest -> String.format(Locale.ROOT, ", dev %.2f", latest.dev()))
                        .orElse("");
    }

    public String text() {
        List<String> lines = new ArrayList<>(List.of(plan.title()));
        lines.add(String.format(
                Locale.ROOT,
                "%s: %,d done, %,d diverged, %,d failed, %,d running, %,d left%s",
                Phrases.count(counts.trials(), "trial"),
                counts.done(),
                counts.diverged(),
                counts.failed(),
                counts.running(),
                counts.left(),
                counts.likelyMore()));
        running.stream().limit(MAX_LISTED).forEach(trial -> lines.add("running: " + trial));
        failures.entrySet().stream()
                .limit(MAX_LISTED)
                .forEach(failure -> lines.add("failed: " + failure.getKey().description() + ": " + failure.getValue()));
        if (counts.running() > 0) {
            lines.add("time to go: "
                    + counts.timeLeft().map(left -> "about " + Units.time(left)).orElse("not known yet"));
        } else if (counts.left() + counts.failed() > 0) {
            lines.add("nothing is running; to go on: smallbatch run "
                    + Phrases.shellWord(folder.path().toString()));
            lines.add("last run as: " + plan.command());
        }
        new EarlierExperiments(folder).described().forEach(kept -> lines.add("earlier experiment: " + kept));
        return String.join("\n", lines) + "\n";
    }
}
