package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Report;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.sim.internal.QuietContext;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class LocalPortCollectorTest {
    private static LocalDevice device(String name, String linkLayer, int state, long guid) {
        LocalPort port = new LocalPort(
                name,
                1,
                linkLayer,
                state,
                PortInfo.LINK_UP,
                400,
                false,
                new Lid(1),
                0,
                new Lid(1),
                0,
                0,
                new Gid(Gid.DEFAULT_PREFIX, new Guid(guid)),
                List.of(),
                null);
        return new LocalDevice(name, NodeType.CA, "", "", "", new Guid(guid), new Guid(guid), List.of(port));
    }

    @Test
    void namesTheActivePortsThatTheScanDidNotMeetAlsoFromASnapshot() {
        try (SimFixture sim = new SimFixture(SimFixture.fabric("s1:1-h1:1 s1:2-h2:1"))) {
            MadSession session = sim.open();
            Snapshot scanned = Snapshot.of(new Scanner().scan(session, false, status -> {}));
            Collector collector = new LocalPortCollector(() -> List.of(
                    device("met", "InfiniBand", PortInfo.ACTIVE, 0x301),
                    device("storage", "InfiniBand", PortInfo.ACTIVE, 0x999),
                    device("sameGuid", "InfiniBand", PortInfo.ACTIVE, 0x999),
                    device("down", "InfiniBand", PortInfo.DOWN, 0x998),
                    device("roce", "Ethernet", PortInfo.ACTIVE, 0x997)));
            Snapshot collected = collector.collect(scanned, new QuietContext(session));
            assertThat(collected.notes())
                    .singleElement()
                    .asString()
                    .contains("other Active port, storage port 1.", "-C storage -P 1");
            assertThat(collected.complete()).isTrue();
            Snapshot restored = collector.restore(
                    scanned,
                    JsonInput.parse(
                            Path.of("saved"),
                            collector.save(collected).orElseThrow().line()));
            assertThat(restored.notes()).isEqualTo(collected.notes());
            assertThat(new Report(restored, List.of()).verdict()).endsWith("seen from sim0 port 1");
        }
    }
}
