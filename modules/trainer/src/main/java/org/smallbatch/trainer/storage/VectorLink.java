package org.smallbatch.trainer.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.data.vectors.WordVectors;
import org.smallbatch.model.Update;
import org.smallbatch.trainer.result.Evaluation;
import org.smallbatch.trainer.settings.Schedule;
import org.smallbatch.trainer.trial.TrialSetup;

/**
 * Where a model finds the vectors of words outside its vocabulary.
 *
 * @param table the name of a {@link VectorTable} in the model's run folder
 * @param scale what training made of a vector that no example touched
 */
public record VectorLink(String table, boolean anyCase, double scale) {
    /** For the weights after {@code step}, of a trial with this curve. */
    static VectorLink of(WordVectors vectors, TrialSetup setup, List<Evaluation> curve, long step) {
        return new VectorLink(VectorTable.nameOf(vectors), vectors.anyCase(), decayed(setup, curve, step));
    }

    /** Weight decay shrinks the vectors of test words too, so its steps are replayed on a weight of 1. */
    private static double decayed(TrialSetup setup, List<Evaluation> curve, long lastStep) {
        Update update = setup.workload().update();
        if (update.weightDecay() == 0 || update.freezeEmbeddings()) {
            return 1;
        }
        Schedule schedule = setup.schedule();
        double decoupled = update.weightDecay() - update.coupledDecay();
        double[] moments = new double[2];
        double weight = 1;
        long step = 0;
        for (Evaluation evaluation : curve) {
            double unscheduled = evaluation.learningRate() / schedule.factor(evaluation.step() - 1);
            for (; step < Math.min(evaluation.step(), lastStep); step++) {
                weight -= unscheduled
                        * schedule.factor(step)
                        * (decoupled * weight + update.rule().move(moments, update.coupledDecay() * weight, step));
            }
        }
        return weight;
    }

    /** For the model in {@code RUN/trials/ID}. */
    VectorTable open(Path model, int size) throws IOException {
        Path run = model.toRealPath().resolveSibling("../..").normalize();
        Path file = new RunFolder(run).vectors().resolve(table);
        if (!Files.isRegularFile(file)) {
            throw new InputException(model + " is parted from its word vectors, which are vectors/" + table
                    + " in its run folder. Use it there, or make a file that holds both with `smallbatch export RUN"
                    + " --format safetensors --out FILE`. If the run folder lacks them, run the experiment again,"
                    + " which writes them anew and reuses finished trials");
        }
        return VectorTable.open(file, size, anyCase);
    }
}
