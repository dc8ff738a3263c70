package org.smallbatch.trainer.sweep;

import org.smallbatch.base.OutputFolder;
import org.smallbatch.trainer.result.RunResults;

/** The report, as far as a sweep must know of it to keep its files safe and current. */
public interface Reporter {
    /** Whether a report may write a file of this name, relative to the run folder. */
    boolean writes(String name);

    void write(RunResults results, OutputFolder files);
}
