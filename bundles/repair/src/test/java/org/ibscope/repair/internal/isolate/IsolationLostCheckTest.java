package org.ibscope.repair.internal.isolate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.junit.jupiter.api.Test;

class IsolationLostCheckTest {
    private static final Isolation CABLE = new Isolation(
            new Isolation.End(SmallTree.leaf(1, 33), "leaf1", null), null, null, "anna", Instant.EPOCH, "flaps", null);

    private static Status status(List<Isolation> out, List<Isolation> enabled, List<Isolation> unread) {
        Snapshot snapshot = Snapshot.of(new SmallTree().builder.build())
                .with(
                        IsolationCollector.Reading.class,
                        new IsolationCollector.Reading(Instant.EPOCH, out, enabled, unread));
        Check check = new IsolationLostCheck();
        // As the runner does.
        Coverage coverage = check.coverage(snapshot).waiving(CABLE::isAt, "isolated");
        return Status.of(!check.run(snapshot).isEmpty(), coverage, true);
    }

    @Test
    void onlyAPortThatToldItsStatePasses() {
        assertThat(status(List.of(CABLE), List.of(), List.of())).isEqualTo(Status.PASSED);
        assertThat(status(List.of(), List.of(CABLE), List.of())).isEqualTo(Status.FAILED);
        assertThat(status(List.of(CABLE), List.of(), List.of(CABLE))).isEqualTo(Status.UNPROVEN);
    }

    @Test
    void anEmptyRecordPasses() {
        assertThat(status(List.of(), List.of(), List.of())).isEqualTo(Status.PASSED);
    }
}
