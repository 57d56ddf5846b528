package org.ibscope.whiteboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private static final Duration OWN = Duration.ofSeconds(30);

    private static Snapshot hosts(int count) {
        FabricBuilder fabric = new FabricBuilder();
        for (int guid = 1; guid <= count; guid++) {
            fabric.node(new Guid(guid), NodeType.CA, 1);
        }
        return Snapshot.of(fabric.build());
    }

    @Test
    void aLargeFabricGetsMoreTime() {
        assertThat(Deadline.forSizeOf(hosts(100), OWN)).isEqualTo(OWN);
        assertThat(Deadline.forSizeOf(hosts(8000), OWN)).hasSeconds(90);
    }

    @Test
    void theUsersTimeHoldsAtAnySize() {
        Snapshot asked = hosts(8000).withSettings(Settings.NONE.with("deadline", List.of("5")));
        assertThat(Deadline.forSizeOf(asked, OWN)).hasSeconds(5);
    }
}
