package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.fabric.names.HostList;
import org.ibscope.health.Partitions;
import org.ibscope.mad.MadSession;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** h1, which runs the subnet manager, to h8 are on one leaf, and h9 to h16 on another. */
class PartitionsCheckTest {
    private static final String ALIKE = ", unlike the hosts that are named and cabled alike";

    private final SimFixture sim = new SimFixture(SimFixture.fabric(IntStream.range(0, 16)
            .mapToObj(i -> "h" + (i + 1) + ":1-s" + (i / 8 + 1) + ":" + (i % 8 + 1))
            .collect(Collectors.joining(" ", "", " s1:9-s2:9"))));
    private final PartitionCollector collector = new PartitionCollector();
    private final MadSession session = sim.open();

    @BeforeEach
    void limitTheDefaultPartition() {
        sim.plant("pkey all limited", "pkey h1 full");
    }

    @AfterEach
    void close() {
        sim.close();
    }

    private Snapshot scan() {
        return Snapshot.of(new Scanner().scan(session, false, status -> {}));
    }

    private CollectorContext context(Optional<Snapshot> previous) {
        return new CollectorContext(
                session, note -> {}, status -> {}, previous, new AtomicReference<>(), new AtomicLong());
    }

    private Snapshot read(Snapshot scanned) {
        return collector.collect(scanned, context(Optional.empty()));
    }

    private List<String> check(String... faults) {
        sim.plant(faults);
        return Scene.judge(new PartitionsCheck(), read(PartitionCollector.quickly(scan())));
    }

    private List<String> job(String hosts) {
        Snapshot snapshot = read(scan());
        Partitions partitions = snapshot.get(Partitions.class).orElseThrow();
        List<Port> ports = partitions.members(snapshot.fabric()).stream()
                .filter(port -> HostList.expand(hosts).contains(AdapterList.host(port)))
                .toList();
        return new SeparatedHosts(ports, partitions)
                .findings(Set.of()).stream().map(Finding::message).toList();
    }

    @Test
    void aHostThatLacksItsPeersPartitionIsFound() {
        assertThat(check("partition h[1-6,8-16] 1 full"))
                .containsExactly("warning h7: not in partition 0x0001" + ALIKE);
    }

    @Test
    void tenantsOfAnySizeAreNoFault() {
        assertThat(check("partition h[1-13] 1 full", "partition h[14-15] 2 full", "partition h16 3 full"))
                .isEmpty();
        assertThat(check("partition h2 2 full")).isEmpty();
    }

    @Test
    void aHostThatNoTenantHasIsHeldAgainstItsLeaf() {
        assertThat(check("partition h[1-8] 1 full", "partition h[9-11,13-16] 2 full"))
                .containsExactly("warning h12: not in partition 0x0002" + ALIKE);
    }

    @Test
    void aPoolOfFreeHostsIsNoFault() {
        assertThat(check("partition h[9-15] 2 full")).isEmpty();
    }

    @Test
    void aTenantsHostMayLackThePartitionThatAllTenantsShare() {
        assertThat(check("partition h[1-8] 1 full", "partition h[9-16] 2 full", "partition h[1-15] 3 limited"))
                .containsExactly("warning h16: not in partition 0x0003" + ALIKE);
    }

    @Test
    void managementHostsNeedNoTenantsPartition() {
        assertThat(check("pkey h2 full", "partition h[3-16] 1 full")).isEmpty();
        assertThat(check("pkey all full", "partition h2 1 full")).isEmpty();
    }

    @Test
    void aJobsOddHostIsTheSubjectThoughAManagementHostReachesIt() {
        sim.plant("partition h[1-6,8] 1 full");
        assertThat(job("h[1-8]")).containsExactly("h7 cannot talk to h[2-6,8]: not in their partition 0x0001");
        assertThat(job("h[1-6]")).isEmpty();
        assertThat(job("h7")).isEmpty();
    }

    @Test
    void limitedClientsAreADesignOnlyWithTheirServer() {
        assertThat(job("h[1-4]")).isEmpty();
        assertThat(job("h[2-4]"))
                .containsExactly("h[2-4] cannot talk to each other: they are only limited members of partition 0x7fff");
    }

    @Test
    void aPlainCheckOfSoundTablesAsksOnceAtEachEnd() {
        sim.plant("partition h[1-8] 1 full", "partition h[9-16] 2 full");
        Snapshot scanned = PartitionCollector.quickly(scan());
        sim.asked.clear();
        read(scanned);
        assertThat(sim.asked).hasSize(32);
    }

    @Test
    void aKeyBehindAnEmptyBlockIsReadBeforeTheHostIsBlamed() {
        // The switch port is made to agree with the host's first block, so only the host's peers raise a doubt.
        List<String> faults = new ArrayList<>();
        IntStream.range(0x100, 0x120).forEach(key -> faults.add("partition h7 " + key + " full"));
        faults.add("partition h[1-16] 1 full");
        sim.plant(faults.toArray(String[]::new));
        sim.tamper = mad -> {
            for (int at = 64; mad[17] == 0x16 && at < 128; at += 2) {
                if (mad[at] == (byte) 0x81) {
                    mad[at] = mad[at + 1] = 0;
                }
            }
        };
        assertThat(check()).singleElement().asString().endsWith("only the host is in partition 0x0001");
    }

    @Test
    void onlyViolationsThatGrowAreAFault() {
        sim.plant("counter h2 1 PkeyViolations=500", "counter h3 1 PkeyViolations=7", "partition h4 1 limited");
        Snapshot first = read(scan());
        assertThat(Scene.judge(new PartitionsCheck(), first)).isEmpty();
        sim.plant("counter h3 1 PkeyViolations=10", "counter h4 1 PkeyViolations=2");
        assertThat(Scene.judge(new PartitionsCheck(), collector.collectAgain(first, context(Optional.empty()))))
                .containsExactly(
                        "warning h3 port 1: P_Key violations grew by 3",
                        "info h4 port 1: P_Key violations grew by 2, as they may on a limited member");
    }

    @Test
    void serveSeesViolationsGrowAndStopWithoutAScan() {
        Fabric fabric = scan().fabric();
        Snapshot first = collector.collect(Snapshot.of(fabric), context(Optional.of(Snapshot.of(fabric))));
        sim.plant("counter h3 1 PkeyViolations=10");
        Snapshot second = collector.collect(Snapshot.of(fabric), context(Optional.of(first)));
        assertThat(Scene.judge(new PartitionsCheck(), second))
                .containsExactly("warning h3 port 1: P_Key violations grew by 10");
        assertThat(Scene.judge(
                        new PartitionsCheck(), collector.collect(Snapshot.of(fabric), context(Optional.of(second)))))
                .isEmpty();
    }
}
