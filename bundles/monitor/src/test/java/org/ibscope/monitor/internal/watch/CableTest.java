package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;
import org.junit.jupiter.api.Test;

class CableTest {
    @Test
    void flappingEndsOnlyOnceAScanHasToldWhetherTheLinkIsDown() {
        Cable cable = new Cable(
                new CableHistory.End(new PortId(new Guid(1), 1), "s1", true),
                new CableHistory.End(new PortId(new Guid(2), 1), "h1", false));
        Duration hold = Duration.ofSeconds(1);
        long later = Duration.ofSeconds(5).toNanos();
        cable.fall(3, 1);
        assertThat(cable.hasStoppedFlapping(hold, later)).isFalse();

        cable.absentSince = 2;
        assertThat(cable.hasStoppedFlapping(hold, later)).isTrue();

        cable.absentSince = 0;
        cable.isDown = false;
        assertThat(cable.hasStoppedFlapping(hold, later)).isTrue();
    }
}
