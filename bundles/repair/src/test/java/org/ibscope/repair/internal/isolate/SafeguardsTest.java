package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.repair.internal.isolate.SmallTree.host;
import static org.ibscope.repair.internal.isolate.SmallTree.leaf;
import static org.ibscope.repair.internal.isolate.SmallTree.spine;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.repair.internal.impact.CrossingTraffic;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.repair.internal.impact.ImpactReport;
import org.ibscope.repair.internal.impact.Outage;
import org.ibscope.repair.internal.impact.RunningJobs;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SafeguardsTest {
    private final SmallTree tree = new SmallTree();
    private RunningJobs running = new RunningJobs(List.of(), null);
    private @Nullable String lastFarEnd;
    private String shown = "";

    private void run(String... hosts) {
        running = new RunningJobs(List.of(new JobHosts(List.of(hosts), "4711", null)), null);
    }

    private Safeguards isolating(PortId id) {
        Snapshot snapshot = Snapshot.of(tree.builder.build());
        Port port = requireNonNull(snapshot.fabric().port(id));
        ImpactReport report = new ImpactReport(
                Impact.of(snapshot, Outage.of(port)),
                new CrossingTraffic(Set.of(), "somehow", List.of(), running.all() == null ? null : List.of()),
                running,
                snapshot.gaps(),
                true);
        StringWriter text = new StringWriter();
        report.print(new PrintWriter(text));
        shown = text.toString();
        return Safeguards.of(report, snapshot, port, false, lastFarEnd);
    }

    @Test
    void theAdapterOfARunningJobIsADanger() {
        run("GPU21.cluster.org", "gpu31");
        assertThat(isolating(leaf(2, 1)).dangers()).singleElement().asString().contains("gpu21 mlx5_0", "job 4711");
        assertThat(isolating(leaf(2, 3)).allow()).isTrue();
        assertThat(isolating(leaf(2, 33)).allow()).isTrue();
    }

    @Test
    void soIsOneOfSeveralAdaptersOfItsHost() {
        tree.node(host(31)).description("gpu21 mlx5_1");
        run("gpu21");
        assertThat(isolating(leaf(3, 1)).dangers()).singleElement().asString().contains("gpu21 mlx5_1");
    }

    @Test
    void soIsAnAdapterWhoseLinkIsDownJustNow() {
        tree.node(leaf(2, 9)).port(9);
        lastFarEnd = "gpu29 mlx5_0";
        run("gpu29", "gpu21");
        assertThat(isolating(leaf(2, 9)).dangers()).singleElement().asString().contains("gpu29");
    }

    @Test
    void aSilentSlurmMattersOnlyForAHostsCable() {
        running = new RunningJobs(null, "squeue failed: no controller");
        assertThat(isolating(leaf(2, 1)).unknowns()).singleElement().asString().contains("gpu21", "no controller");
        assertThat(isolating(leaf(2, 33)).allow()).isTrue();
        assertThat(shown).contains("Whether a job uses it is not known");
    }

    @Test
    void aSiteWithoutSlurmNeedsNoForce() {
        running = RunningJobs.NO_BATCH_SYSTEM;
        assertThat(isolating(leaf(2, 1)).allow()).isTrue();
        assertThat(shown).contains("Whether a job uses it is not known");
    }

    @Test
    void anAdapterWithoutANameMayBeAnyJobs() {
        tree.node(host(21)).description("MT4129 ConnectX7 Mellanox Technologies");
        assertThat(isolating(leaf(2, 1)).allow()).isTrue();
        run("gpu31");
        assertThat(isolating(leaf(2, 1)).unknowns()).singleElement().asString().contains("does not name its host");
        assertThat(shown).doesNotContain("No running job");
    }

    @Test
    void soMayAllIfSlurmHasOtherNamesForTheHosts() {
        run("cn21");
        assertThat(isolating(leaf(2, 1)).unknowns()).singleElement().asString().contains("--node-name-map");
        assertThat(shown).doesNotContain("No running job");
    }

    @Test
    void theTwinInTheCageIsNamedWithItsJob() {
        run("gpu22");
        assertThat(isolating(leaf(2, 1)).allow()).isTrue();
        assertThat(shown).containsPattern("leaf2 port 1 shares cage 1 with port 2.*gpu22.*job 4711");
        isolating(leaf(2, 3));
        assertThat(shown).doesNotContain("cage");
    }

    @Test
    void anUplinkThatIsNotActiveIsNoSpare() {
        tree.state(leaf(2, 35), PortInfo.ACTIVE - 2, 0);
        tree.state(spine(2, 4), PortInfo.ACTIVE - 2, 0);
        assertThat(isolating(leaf(2, 33)).dangers()).contains("it would cut off leaf2");
    }

    @Test
    void nothingIsCalledSafeInAFabricThatWasReadInPart() {
        tree.builder.gap(new Gap(List.of(spine(1, 2)), "no answer", ""));
        assertThat(isolating(leaf(2, 33)).unknowns()).hasSize(1);
        assertThat(shown).doesNotContain("Nothing is cut off").contains("could not be read");
    }
}
