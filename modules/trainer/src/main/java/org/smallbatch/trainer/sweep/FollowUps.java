package org.smallbatch.trainer.sweep;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.smallbatch.trainer.job.Job;
import org.smallbatch.trainer.plan.DataCache;
import org.smallbatch.trainer.plan.PlannedTrial;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.storage.RunFolder;

/** What the end of a trial leads to while a sweep runs: the next rate to try, and the models to keep. Not thread-safe. */
final class FollowUps {
    /**
     * @param asked trials that are new to the sweep
     * @param reopened winners that are done but have no model, since they lost in another experiment or kept none
     * @param foregone the likely jobs of the searches that have ended
     */
    record Change(List<Job> asked, List<Job> reopened, List<Job> foregone) {}

    private final RunFolder folder;
    private final Contests contests;
    private final ProvisionalModels models;
    private final Function<PlannedTrial, Job> asJob;
    private final Set<TrialId> known = new HashSet<>();
    private final Set<TrialId> open = new HashSet<>();
    /** A trial has one go at its model in a run, since the disk may be full. */
    private final Set<TrialId> trained = new HashSet<>();

    private final ListMultimap<TrialId, Job> likely;

    FollowUps(Agenda agenda, RunFolder folder, DataCache cache) {
        this.folder = folder;
        this.contests = new Contests(agenda.plan(), agenda.shard(), folder);
        this.models = new ProvisionalModels(folder, contests);
        this.asJob = Job.maker(cache);
        this.likely = ArrayListMultimap.create(
                Multimaps.index(agenda.likely(), job -> job.trial().id()));
        agenda.trials().forEach(trial -> known.add(trial.id()));
        agenda.jobs().forEach(job -> open.add(job.trial().id()));
        models.tidy(agenda.trials(), contests.all());
    }

    /** @param trainedHere false if it was found complete */
    Change after(Job job, boolean trainedHere) {
        TrialId id = job.trial().id();
        open.remove(id);
        if (trainedHere) {
            trained.add(id);
        }
        Collection<PlannedTrial> wanted = contests.askedBeside(id);
        List<Job> asked = new ArrayList<>();
        List<Job> reopened = new ArrayList<>();
        for (PlannedTrial trial : wanted) {
            if (known.add(trial.id())) {
                open.add(trial.id());
                asked.add(asJob.apply(trial));
            } else if (lacksModel(trial) && open.add(trial.id())) {
                reopened.add(asJob.apply(trial));
            }
        }
        models.tidy(wanted, contests.of(id));
        return new Change(asked, reopened, foregone(contests.of(id)));
    }

    private boolean lacksModel(PlannedTrial trial) {
        return trial.owesModel()
                && !trained.contains(trial.id())
                && Agenda.complete(trial, folder.trial(trial.id())).isEmpty();
    }

    private List<Job> foregone(List<Contest> some) {
        Set<TrialId> underWay =
                contests.underWay(some).stream().map(PlannedTrial::id).collect(Collectors.toSet());
        return some.stream()
                .flatMap(contest -> contest.cell().ladders().stream().map(ladder -> contest.id(ladder.start())))
                .filter(start -> !underWay.contains(start))
                .flatMap(start -> likely.removeAll(start).stream())
                .toList();
    }
}
