package org.smallbatch.engine.dl4j;

import java.io.PrintStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** SameDiff prints a line for each operation that it differentiates, on the stream that holds our results. */
final class Quietly {
    private Quietly() {}

    /** Drops the lines that this thread prints meanwhile, and no other's. */
    static synchronized void run(Runnable noisy) {
        PrintStream results = System.out;
        Thread own = Thread.currentThread();
        System.setOut(new PrintStream(results, true, Charset.defaultCharset()) {
            @Override
            public void println(@Nullable String line) {
                if (!Thread.currentThread().equals(own)) {
                    results.println(line);
                }
            }
        });
        try {
            noisy.run();
        } finally {
            System.setOut(results);
        }
    }
}
