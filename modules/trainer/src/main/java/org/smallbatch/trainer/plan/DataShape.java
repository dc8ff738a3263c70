package org.smallbatch.trainer.plan;

import static org.smallbatch.trainer.settings.KnownSettings.BATCH_SIZE;
import static org.smallbatch.trainer.settings.KnownSettings.BPTT;

import org.smallbatch.data.Examples;
import org.smallbatch.data.Task;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.model.Network;
import org.smallbatch.model.engine.Workload;
import org.smallbatch.trainer.settings.Settings;
import org.smallbatch.trainer.settings.Workloads;

/**
 * The sizes of one repeat's data, from which a trial's network and cost follow.
 *
 * @param vocabularyBytes at most what its words take in a model's header
 * @param labels that a network chooses from
 * @param sentences in train
 * @param tokens in train
 * @param longest sentence of any split
 */
public record DataShape(
        Task task,
        int vocabulary,
        long vocabularyBytes,
        int labels,
        int sentences,
        int tokens,
        int longest,
        int devTokens,
        int testTokens) {

    public static DataShape of(Dataset data) {
        Examples train = data.train();
        int longest = Math.max(
                train.longest(), Math.max(data.dev().longest(), data.test().longest()));
        return new DataShape(
                train.task(),
                data.vocabulary().size(),
                data.vocabulary().words().stream()
                        .mapToLong(DataShape::headerBytes)
                        .sum(),
                data.outputs(),
                train.sentences(),
                train.tokens().length,
                longest,
                data.dev().tokens().length,
                data.test().tokens().length);
    }

    /** A word stands in JSON within JSON, with its quotes and its comma. */
    private static long headerBytes(String word) {
        long bytes = 5;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            bytes +=
                    c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c) ? 7 : c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
        }
        return bytes;
    }

    /** In train: tokens for a language model, otherwise sentences. */
    public int examples() {
        return task == Task.LANGUAGE_MODELLING ? tokens : sentences;
    }

    /** A batch that is larger than train is all of it. */
    public Workload workload(Settings settings) {
        Network network = Workloads.network(settings, vocabulary, labels);
        int batchSize = Math.min(examples(), settings.get(BATCH_SIZE).within(examples()));
        int longestRow = settings.find(BPTT)
                .map(window -> Math.min(window, network.carriesState() ? tokens / batchSize : tokens))
                .orElse(longest);
        return new Workload(
                network, Workloads.update(settings, network.lossDivisor(batchSize, longestRow)), batchSize, longestRow);
    }
}
