package org.ibscope.jobs.internal.pairs;

import org.jspecify.annotations.Nullable;

/**
 * One test of two ends, as a file names them.
 *
 * @param bandwidth for one direction; NaN if the file has none
 * @param isGbps false if the unit is not known, so that the bandwidth can only be compared with others
 * @param passed the file's own verdict, if it has one
 */
public record PairResult(
        int line,
        String from,
        String to,
        double bandwidth,
        boolean isGbps,
        @Nullable Boolean passed) {
    boolean wasRun() {
        return passed != null || !Double.isNaN(bandwidth);
    }

    @Override
    public String toString() {
        return from + " to " + to + " (line " + line + ")";
    }
}
