package org.smallbatch.trainer.forecast;

import java.time.Duration;
import java.util.List;

/**
 * What the trials that are still to run will take, if each uses its whole budget from the start.
 *
 * @param busyTime summed over the cores and cards
 * @param notes advice, such as that a card would stand idle
 */
public record Estimate(
        Duration time, Duration busyTime, int trialsAtOnce, long memoryBytes, long diskBytes, List<String> notes) {}
