package org.ibscope.reach.internal.multicast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.reach.internal.multicast.Rack.broadcast;
import static org.ibscope.reach.internal.multicast.Rack.passing;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.ibscope.routing.Trace;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MulticastTest {
    private static final int GBPS_10 = 3, GBPS_40 = 7;

    /** The switch forwards nothing to its port 2. */
    private final MulticastCheck check = new MulticastCheck(new Paths() {
        @Override
        public HostPaths among(Collection<Port> hosts, Snapshot snapshot, @Nullable MadSession session, Basis basis) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Trace trace(Port from, Port to, Snapshot snapshot, @Nullable MadSession session) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean withholds(Port exit, int mlid, Snapshot snapshot) {
            return exit.number() == 2;
        }
    });

    private static Rack two() {
        return new Rack().host(4, 4, 0xffff).host(4, 4, 0xffff);
    }

    private List<String> findings(Snapshot snapshot) {
        return check.run(snapshot).stream()
                .map(finding -> finding.severity().name() + " " + finding.message())
                .toList();
    }

    @Test
    void onlyMembersBelowTheGroupsRateOrMtuAreNamed() {
        List<String> found =
                findings(two().host(1, 4, 0x7fff).host(4, 3, 0xffff).host(1, 3).with(broadcast(0x7fff, GBPS_40)));
        assertThat(found).hasSize(2);
        assertThat(found.get(0)).startsWith("WARNING h4 port 1").endsWith("has MTU 1024");
        assertThat(found.get(1)).startsWith("WARNING h3 port 1").endsWith("runs at 10 Gb/s");
    }

    @Test
    void aHiddenPartitionIsNeitherJudgedNorSaidToLackAGroup() {
        Snapshot snapshot = two().host(4, 4, 0x7fff, 0x8001).with(broadcast(0x7fff, GBPS_10));
        assertThat(findings(snapshot)).isEmpty();
        assertThat(check.coverage(snapshot).share()).isEqualTo("2 of 3 ports");
        assertThat(check.coverage(snapshot).isWhole()).isFalse();
        assertThat(findings(new Rack().host(4, 4, 0xffff, 0x0001).with(broadcast(0x7fff, GBPS_10))))
                .containsExactly("INFO There is no IPoIB broadcast group in partition 0x0001");
    }

    @Test
    void noAnswerIsNoFinding() {
        Snapshot silent = two().with().with(Groups.class, new Groups(List.of(), "no answer"));
        assertThat(findings(silent)).isEmpty();
        assertThat(check.reasonToSkip(silent)).contains("there is no subnet manager to ask");
        assertThat(check.coverage(silent).isWhole()).isFalse();
        assertThat(new GroupComparison().compare(two().with(broadcast(0x7fff, GBPS_10)), silent))
                .isEmpty();
    }

    @Test
    void aTreeMustReachEachMemberUnlessItIsTheOnlyOne() {
        assertThat(findings(two().with(
                                broadcast(0x7fff, GBPS_10),
                                passing(1, GBPS_10, new Guid(2)),
                                passing(2, GBPS_10, new Guid(1), new Guid(2)))))
                .singleElement()
                .asString()
                .contains("h2", "has joined multicast 0xc002, but");
    }

    @Test
    void nineOfTenLidsAreNearlyAll() {
        Group[] groups = IntStream.range(0, 9)
                .mapToObj(i -> i == 0 ? broadcast(0x7fff, GBPS_10) : passing(i, GBPS_10))
                .toArray(Group[]::new);
        assertThat(findings(two().with(groups))).containsExactly("WARNING 9 of 10 multicast LIDs are in use");
        groups[8] = groups[7];
        assertThat(findings(two().with(groups))).isEmpty();
    }

    @Test
    void onlyLastingGroupsThatBothSidesCouldSeeAreCompared() {
        Snapshot before = new Rack()
                .host(4, 4, 0xffff, 1, 2, 3)
                .with(
                        broadcast(0x7fff, GBPS_10),
                        broadcast(1, GBPS_10),
                        broadcast(3, GBPS_10),
                        passing(1, GBPS_10),
                        passing(2, GBPS_10));
        Snapshot after = new Rack()
                .host(4, 4, 0xffff, 1, 2, 4)
                .with(
                        broadcast(0x7fff, GBPS_40),
                        broadcast(2, GBPS_10),
                        broadcast(4, GBPS_10),
                        passing(2, GBPS_40),
                        passing(3, GBPS_40));
        assertThat(new GroupComparison().compare(before, after).orElseThrow().changes())
                .map(change -> change.type() + " " + change.details().get("partition"))
                .containsExactly(
                        "multicast-group-changed 0x7fff",
                        "multicast-group-removed 0x0001",
                        "multicast-group-added 0x0002");
    }

    @Test
    void aSnapshotKeepsTheGroups() {
        Snapshot snapshot = two().with(broadcast(5, GBPS_40), passing(1, GBPS_10, new Guid(-2)));
        GroupCollector collector = new GroupCollector(new org.ibscope.sa.internal.SaClient());
        JsonInput saved = JsonInput.parse(
                Path.of("saved"), collector.save(snapshot).orElseThrow().line());
        assertThat(collector.restore(Snapshot.of(snapshot.fabric()), saved).get(Groups.class))
                .isEqualTo(snapshot.get(Groups.class));
    }
}
