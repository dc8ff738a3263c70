package org.smallbatch.trainer.plan;

import java.util.List;
import org.smallbatch.trainer.settings.Setting;

/**
 * A setting that a cell tunes.
 *
 * @param values the texts of the values tried: as listed or, from a range or a ladder, in rising order
 */
public record Tuning(Setting<?> setting, List<String> values) {}
