package org.ibscope.history.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;

/** Records made-up sweeps in one file. */
final class OneSubnet {
    private final SubnetRecorder recorder;
    private final List<Event> events = new ArrayList<>();

    OneSubnet(Path file) {
        recorder = new SubnetRecorder(file);
    }

    void happened(List<Event> more) {
        events.addAll(more);
    }

    void swept(SweepResult sweep) {
        recorder.record(
                sweep,
                events,
                Duration.ofDays(Long.parseLong(sweep.option("history-days").orElse("30"))),
                1_000_000 * Long.parseLong(sweep.option("history-size").orElse("2000")));
        events.clear();
    }

    void close() {
        recorder.close();
    }
}
