package org.smallbatch.cli;

import static org.smallbatch.trainer.settings.KnownSettings.ENGINE;

import java.util.List;
import org.smallbatch.base.InputException;
import org.smallbatch.model.engine.Engines;
import picocli.CommandLine.Option;

/** The options of a command that goes through the engines. */
final class EngineOptions {
    @Option(names = "--engine", split = ",", paramLabel = "NAME", description = "Default: all.")
    private List<String> named = List.of();

    @Option(names = "--cuda", description = "Put engine dl4j on ND4J's CUDA backend.")
    @SuppressWarnings("UnusedVariable") // The launcher acts on it.
    private boolean cuda;

    boolean areNamed() {
        return !named.isEmpty();
    }

    /** Some may not be installed. */
    List<String> names() {
        return areNamed() ? named.stream().map(EngineOptions::known).distinct().toList() : Engines.names();
    }

    private static String known(String name) {
        return Engines.names().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InputException("--engine must be " + ENGINE.expects() + ", not '" + name + "'"));
    }
}
