package org.ibscope.jobs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

class AbsentHostsTest {
    private static List<RememberedCable> memoryOf(Wiring wiring) {
        return RememberedCable.ofService(Snapshot.of(wiring.build())).toList();
    }

    private static Report check(JobPaths job, Fabric fabric, Finding... findings) {
        return new Report(
                        Snapshot.of(fabric),
                        List.of(Outcome.of(
                                "some", Coverage.ofCables(fabric, cable -> Evidence.JUDGED), List.of(findings))))
                .within(job);
    }

    private static Wiring withDead(Wiring wiring, int leaf) {
        wiring.remove("leaf" + leaf);
        IntStream.range(0, 4).forEach(spine -> wiring.silence("spine" + spine, leaf + 1));
        return wiring;
    }

    @Test
    void theVerdictCountsTheCablesThatWereJudged() {
        Fabric fabric = Wiring.tree().build();
        assertThat(check(TestJobs.of("node[0,4]", fabric), fabric).verdict())
                .isEqualTo("No faults found in 10 cables on these hosts' paths");
    }

    @Test
    void aHostWithAllLinksDownIsOneErrorThatComesFirst() {
        Wiring pod = Wiring.rails(2, 2);
        List<RememberedCable> memory = memoryOf(pod);
        Fabric fabric = pod.pull("leaf0", 4).pull("leaf1", 4).build();
        Report report = check(
                TestJobs.of("gpu[2-3]", fabric, memory),
                fabric,
                new Finding(Severity.WARNING, "one rail is down", "", List.of(pod.id("leaf0", 4))),
                new Finding(Severity.ERROR, "a neighbour", "", List.of(pod.id("leaf0", 3))));
        assertThat(report.entries())
                .extracting(entry -> entry.finding().message())
                .containsExactly("gpu3: its 2 links are down, at leaf0 port 4, leaf1 port 4", "a neighbour");
        assertThat(report.exitStatus()).isEqualTo(1);
    }

    @Test
    void theGuidOfAnAdapterWithoutALinkIsAbsent() {
        Wiring pod = Wiring.rails(2, 2);
        List<RememberedCable> memory = memoryOf(pod);
        String guid = pod.id("gpu3 mlx5_1", 1).node().toString();
        Fabric fabric = pod.pull("leaf1", 4).build();
        assertThat(TestJobs.of("gpu2," + guid, fabric, memory).absentHosts())
                .extracting(Finding::message)
                .containsExactly("gpu3:mlx5_1: its link is down, at leaf1 port 4");
        assertThat(TestJobs.of("gpu2," + guid, fabric).absentHosts().get(0).message())
                .startsWith(guid + ": no link in the fabric");
    }

    @Test
    void moreUnknownNamesThanASubnetHoldsAreRefused() {
        assertThatThrownBy(() -> TestJobs.of("node[1-199999]", Wiring.tree().build()))
                .hasMessageContaining("than a subnet can hold, from 'node16' on");
    }

    @Test
    void hostsBehindADeadLeafShareAnErrorThatNamesIt() {
        Fabric fabric = withDead(Wiring.tree(), 1).build();
        Report report = check(TestJobs.of("node[4-5]", fabric, memoryOf(Wiring.tree())), fabric);
        assertThat(report.entries())
                .singleElement()
                .matches(
                        entry -> entry.finding().message().equals("node[4-5]: cut off, since leaf1 cannot be reached"));
        assertThat(report.snapshot().gaps()).hasSize(4);
        assertThat(report.verdict()).isEqualTo("1 error for these hosts, with no cable to judge");
        assertThat(check(TestJobs.of("node[0-1]", fabric), fabric).exitStatus()).isZero();
    }

    @Test
    void aRailBehindADeadLeafIsNotPassedOver() {
        Fabric fabric = withDead(Wiring.rails(2, 2), 1).build();
        assertThat(check(TestJobs.of("gpu[0-1]", fabric), fabric).exitStatus()).isEqualTo(3);
        assertThat(check(TestJobs.of("gpu[8-9]", fabric), fabric).exitStatus()).isZero();
    }

    @Test
    void withNoMemoryALikelyNameIsAnAbsentHost() {
        Fabric fabric = Wiring.tree().pull("leaf0", 2).build();
        for (String hosts : List.of("node1", "node[0-1]", "NODE1.example.org", "node100", "login1", "node0,login")) {
            JobPaths job = TestJobs.of(hosts, fabric);
            assertThat(job.absentHosts())
                    .singleElement()
                    .matches(finding -> finding.advice().contains("the nearest is"));
            assertThat(check(job, fabric).exitStatus()).isEqualTo(1);
            assertThat(job.narrow(Snapshot.of(fabric)).complete()).isFalse();
        }
    }

    @Test
    void aTypingErrorGetsItsHint() {
        Fabric fabric = Wiring.tree()
                .cable("leaf0", 7, "gpu007 mlx5_0", 1)
                .silence("leaf0", 8)
                .build();
        Map.of("nde1", "node1", "node0,ndoe2", "node2", "gpu7", "gpu007", "gpu0007", "gpu007", "node003", "node")
                .forEach((typed, meant) -> assertThatThrownBy(() -> TestJobs.of(typed, fabric))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining("the nearest is " + meant));
        assertThatThrownBy(() -> TestJobs.of("nonsense", Wiring.tree().build())).isInstanceOf(InputException.class);
    }

    @Test
    void aRememberedNameIsNoTypingError() {
        Wiring tree = Wiring.tree().cable("leaf0", 7, "mode1 mlx5_0", 1);
        List<RememberedCable> memory = memoryOf(tree);
        assertThat(TestJobs.of("mode1", tree.silence("leaf0", 7).build(), memory)
                        .absentHosts())
                .extracting(Finding::message)
                .containsExactly("mode1: does not answer at leaf0 port 7");
    }

    @Test
    void aHostThatHasLostOnlyItsNameIsFoundByItsGuid() {
        Wiring tree = Wiring.tree();
        Guid adapter = tree.id("node1 mlx5_0", 1).node();
        FabricBuilder booting = new FabricBuilder();
        booting.node(tree.id("leaf0", 0).node(), NodeType.SWITCH, 4).description("leaf0");
        booting.node(adapter, NodeType.CA, 1).description("MT4123 ConnectX6 Mellanox Technologies");
        booting.connect(tree.id("leaf0", 2), new PortId(adapter, 1));
        JobPaths job = TestJobs.of("node1", booting.build(), memoryOf(tree));
        assertThat(job.absentHosts()).isEmpty();
        assertThat(job.adapters()).containsEntry(adapter, "node1");
    }

    @Test
    void anAdapterThatIsInSightWithoutItsCableIsUnreadAndNotAbsent() {
        PortId own = new PortId(new Guid(1), 1);
        for (List<PortId> place : List.of(List.of(own), List.<PortId>of())) {
            FabricBuilder alone = new FabricBuilder().origin(own);
            alone.node(own.node(), NodeType.CA, 1).description("mgmt01 mlx5_0").port(1);
            alone.gap(new Gap(place, "no answer", ""));
            Fabric fabric = alone.build();
            JobPaths job = TestJobs.of("mgmt01", fabric);
            assertThat(job.absentHosts()).isEmpty();
            assertThat(check(job, fabric).exitStatus()).isEqualTo(3);
        }
    }
}
