package org.smallbatch.engine.gpu;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.smallbatch.base.Randomness;
import org.smallbatch.data.Benchmark;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.Source;
import org.smallbatch.data.corpus.Corpus;
import org.smallbatch.data.split.Dataset;
import org.smallbatch.data.split.Preparation;
import org.smallbatch.data.split.UnknownWords;

/** The real datasets, for tests that are skipped without them. */
final class Benchmarks {
    static final String FOLDER_VARIABLE = "SMALLBATCH_DATA";

    private Benchmarks() {}

    static Dataset read(Benchmark benchmark) {
        var folder = new DataFolder(Path.of(System.getenv(FOLDER_VARIABLE)));
        Corpus corpus =
                Corpus.read(new Source.Named(benchmark), Optional.empty(), OptionalInt.empty(), folder, note -> {});
        return Dataset.prepare(
                corpus, Optional.empty(), new Preparation(new Randomness(1, 0), 10, 1, 0, UnknownWords.UNTRAINED));
    }
}
