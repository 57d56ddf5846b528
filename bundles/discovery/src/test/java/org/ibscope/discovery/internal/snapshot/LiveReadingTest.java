package org.ibscope.discovery.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;

class LiveReadingTest {

    private final List<String> notes = new ArrayList<>();
    private final Deque<Fabric> scans = new ArrayDeque<>();
    private int doubtfulReadings;

    private static Fabric fabric(boolean linked) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.SWITCH, 2)
                .description("leaf")
                .port(2)
                .info(PortInfo.LAYOUT
                        .builder()
                        .set(PortInfo.STATE, linked ? PortInfo.ACTIVE : 1)
                        .set(PortInfo.PHYSICAL_STATE, linked ? PortInfo.LINK_UP : 2)
                        .build());
        return fabric.build();
    }

    /** The first readings meet silence. Each scan finds the link as given. */
    private Snapshot take(int silentReadings, Boolean... linked) {
        Stream.of(linked).map(LiveReadingTest::fabric).forEach(scans::add);
        Collector probe = new Collector() {
            private int readings;

            @Override
            public String name() {
                return "probe";
            }

            @Override
            public Snapshot collect(Snapshot snapshot, Context context) {
                return readings++ < silentReadings ? snapshot.with(new Gap(List.of(), "silence", "")) : snapshot;
            }

            @Override
            public boolean doubtsScan(Snapshot snapshot) {
                return readings <= doubtfulReadings;
            }
        };
        CollectorRunner choice = new CollectorRegistry(List.of(probe)).choose(Needs.everything());
        Snapshot snapshot;
        try (SimFixture sim = new SimFixture(SimFixture.fabric("s1:1-h1:1"))) {
            CollectorContext context = new CollectorContext(sim.open(), notes::add, status -> {});
            snapshot = LiveReading.take(
                    choice.collect(Snapshot.of(scans.remove()), context),
                    scans::remove,
                    fabric -> choice.collect(Snapshot.of(fabric), context),
                    choice::doubtsScan,
                    notes::add);
        }
        assertThat(scans).isEmpty();
        return snapshot;
    }

    @Test
    void aWholeReadingNeedsOneScan() {
        assertThat(take(0, true).complete()).isTrue();
    }

    @Test
    void silenceThatAPulledCableExplainsIsReadAgain() {
        assertThat(take(1, true, false).complete()).isTrue();
        assertThat(notes).containsExactly("the link went up or down at leaf port 2; reading the fabric again");
    }

    @Test
    void silenceOnAnUnchangedFabricStands() {
        assertThat(take(1, true, true).gaps()).extracting(Gap::problem).containsExactly("silence");
    }

    @Test
    void aCableThatKeepsFlappingIsNamed() {
        assertThat(take(3, true, false, true, false).gaps().get(1).ports()).containsExactly(new PortId(new Guid(1), 2));
    }

    @Test
    void aCollectorsDoubtBringsASecondScanToo() {
        doubtfulReadings = 1;
        assertThat(take(0, true, false)
                        .fabric()
                        .port(new PortId(new Guid(1), 2))
                        .hasLink())
                .isFalse();
    }
}
