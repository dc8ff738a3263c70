package org.smallbatch.trainer.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smallbatch.base.InputException;
import org.smallbatch.model.engine.Engine;

/**
 * Jobs that share devices: the cores, or one engine's cards.
 *
 * @param devices a card's index for each worker; all 0 for cores
 */
public record Lane(List<Job> jobs, List<Integer> devices, boolean onCards) {
    /** Starts each engine that the jobs name, so one that cannot run here is refused now. */
    public static List<Lane> of(List<Job> jobs, Optional<Integer> mostWorkers, List<Integer> cardsPicked) {
        List<Engine> engines = enginesOf(jobs);
        List<Engine> onCores = engines.stream()
                .filter(engine -> engine.hardware().cards().isEmpty())
                .toList();
        List<Lane> lanes = new ArrayList<>();
        for (Engine engine : engines) {
            if (!onCores.contains(engine)) {
                lanes.add(new Lane(jobsOf(List.of(engine), jobs), cards(engine, cardsPicked), true));
            }
        }
        if (lanes.isEmpty() && !engines.isEmpty() && !cardsPicked.isEmpty()) {
            throw new InputException("--devices picks graphics cards, but engine "
                    + engines.get(0).name() + " runs on the processor; use --workers, or engine=gpu");
        }
        if (!onCores.isEmpty()) {
            List<Job> own = jobsOf(onCores, jobs);
            int workers =
                    Math.min(own.size(), mostWorkers.orElse(Runtime.getRuntime().availableProcessors()));
            lanes.add(new Lane(own, Collections.nCopies(workers, 0), false));
        }
        return lanes;
    }

    public List<Engine> engines() {
        return enginesOf(jobs);
    }

    private static List<Engine> enginesOf(List<Job> jobs) {
        return jobs.stream().map(job -> job.requirements().engine()).distinct().toList();
    }

    private static List<Job> jobsOf(List<Engine> engines, List<Job> jobs) {
        return jobs.stream()
                .filter(job -> engines.contains(job.requirements().engine()))
                .toList();
    }

    private static List<Integer> cards(Engine engine, List<Integer> picked) {
        List<String> names = engine.hardware().cards();
        List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
        for (int card : picked) {
            if (!all.contains(card)) {
                throw new InputException("engine " + engine.name() + " has no device " + card + "; it has "
                        + all.stream()
                                .map(index -> index + " (" + names.get(index) + ")")
                                .collect(Collectors.joining(", ")));
            }
        }
        return picked.isEmpty() ? all : picked;
    }
}
