package org.smallbatch.report.plot;

/**
 * A drawn chart.
 *
 * @param place among those of its kind, from 0
 */
public record Plot(Kind kind, int place, String svg, byte[] pdf) {
    /** What a plot shows. The first of a kind is STEM.svg, the next STEM-2.svg, and so on. */
    public enum Kind {
        TEST("test", Topic.TEST),
        GAP("gap", Topic.GAP),
        DEV_BY_RATE("dev-by-rate", Topic.RATES),
        BEST_RATE("best-rate", Topic.RATES),
        STEPS_TO_TARGET("steps-to-target", Topic.TARGET),
        EXAMPLES_TO_TARGET("examples-to-target", Topic.TARGET),
        SECONDS_TO_TARGET("seconds-to-target", Topic.TARGET),
        TEST_LAST("test-last", Topic.OTHER_SCORES),
        TRAIN("train", Topic.OTHER_SCORES),
        CURVE_BY_EXAMPLES("curve-examples", Topic.CURVES),
        CURVE_BY_STEPS("curve-steps", Topic.CURVES),
        CURVE_BY_SECONDS("curve-seconds", Topic.CURVES),
        TRAIN_LOSS("curve-train-loss", Topic.CURVES),
        WEIGHT_NORM("weight-norm", Topic.DIAGNOSTICS),
        DISTANCE_FROM_INIT("distance-from-init", Topic.DIAGNOSTICS),
        NOISE_SCALE("noise-scale", Topic.DIAGNOSTICS),
        SHARPNESS("sharpness", Topic.DIAGNOSTICS);

        private final String stem;
        private final Topic topic;

        Kind(String stem, Topic topic) {
            this.stem = stem;
            this.topic = topic;
        }

        public Topic topic() {
            return topic;
        }

        /** In the run folder, and less its extension. */
        String file(int place) {
            return "plots/" + stem + (place == 0 ? "" : "-" + (place + 1));
        }
    }

    /** The part of the page that a plot stands in. */
    public enum Topic {
        TEST,
        GAP,
        RATES,
        TARGET,
        OTHER_SCORES,
        CURVES,
        DIAGNOSTICS
    }
}
