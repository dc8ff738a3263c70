package org.smallbatch.model.engine;

import java.util.function.LongToDoubleFunction;
import org.smallbatch.data.Batches;
import org.smallbatch.model.Dropout;

/**
 * A run of steps for one slot. All of a slot's batches come from the same examples. No two slots share their
 * {@code batches}, which a device may draw in threads of its own.
 *
 * @param rate the learning rate at each step
 */
public record Work(Slot slot, Batches batches, LongToDoubleFunction rate, Dropout dropout, long firstStep, int steps) {}
