package org.smallbatch.trainer.result;

import java.util.Objects;

/**
 * What a trial ran on.
 *
 * @param hardware as its engine describes it
 */
public record Provenance(String smallbatch, String java, String system, String hardware) {

    public static Provenance here(String hardware) {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        return new Provenance(version(), Runtime.version().toString(), system, hardware);
    }

    /** This program's version, from its jar. */
    public static String version() {
        return Objects.requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
