package org.ibscope.history.internal;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;

/** A sweep for the recorder, from values that a test or the benchmark gives. */
record MadeUpSweep(Snapshot snapshot, List<OpenFinding> open, Map<String, String> options, Instant ended, long scans)
        implements SweepResult {
    MadeUpSweep(Snapshot snapshot, List<OpenFinding> open, Map<String, String> options, Instant ended) {
        this(snapshot, open, options, ended, 1);
    }

    @Override
    public Map<String, List<Finding>> findings() {
        return Map.of();
    }

    @Override
    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    @Override
    public long sweeps() {
        return 1;
    }
}
