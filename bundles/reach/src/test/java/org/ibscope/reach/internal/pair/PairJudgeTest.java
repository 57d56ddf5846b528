package org.ibscope.reach.internal.pair;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.reach.internal.multicast.Group;
import org.ibscope.reach.internal.multicast.Rack;
import org.ibscope.reach.internal.pair.Step.State;
import org.ibscope.reach.internal.pair.Step.Topic;
import org.ibscope.routing.Trace;
import org.junit.jupiter.api.Test;

class PairJudgeTest {
    private static final Trace ARRIVES = new Trace(Trace.End.ARRIVES, List.of(), "");

    /** Judges the second and the third host. */
    private static Verdict judge(Snapshot snapshot, Trace back) {
        Port a = requireNonNull(snapshot.fabric().port(new PortId(new Guid(2), 1)));
        Port b = requireNonNull(snapshot.fabric().port(new PortId(new Guid(3), 1)));
        return new PairJudge(a, b, snapshot, (from, to) -> from.equals(a) ? ARRIVES : back).judge();
    }

    private static Rack asker() {
        return new Rack().host(4, 4, 0xffff);
    }

    @Test
    void theRouteBackCountsToo() {
        Snapshot snapshot = asker().host(4, 4, 0xffff).host(4, 4, 0x7fff).with(Rack.broadcast(0x7fff, 3));
        assertThat(judge(snapshot, ARRIVES).ipoib()).isEqualTo(State.OK);
        Verdict lost = judge(snapshot, new Trace(Trace.End.LOST, List.of(), "no route"));
        assertThat(lost.rdma()).isEqualTo(State.FAILED);
        assertThat(lost.obstacle().orElseThrow().message()).isEqualTo("from h3 to h2: no route");
        assertThat(judge(snapshot, new Trace(Trace.End.UNREAD, List.of(), "silent"))
                        .rdma())
                .isEqualTo(State.UNKNOWN);
    }

    @Test
    void limitedMembersAreToldFromStrangers() {
        assertThat(judge(asker().host(4, 4, 0x7fff, 0x8001).host(4, 4, 0x7fff).with(), ARRIVES)
                        .obstacle()
                        .orElseThrow()
                        .message())
                .isEqualTo("both are only limited members of 0x7fff; only h2 is in 0x0001");
        assertThat(judge(asker().host(4, 4, 0x8001).host(4, 4, 0x8002).with(), ARRIVES)
                        .obstacle()
                        .orElseThrow()
                        .message())
                .startsWith("they share no partition");
    }

    @Test
    void ipoibNeedsTheDefaultPartition() {
        Verdict verdict =
                judge(asker().host(4, 4, 0x8001).host(4, 4, 0xffff, 0x8001).with(Rack.broadcast(1, 3)), ARRIVES);
        assertThat(verdict.rdma()).isEqualTo(State.OK);
        assertThat(verdict.obstacle().orElseThrow().topic()).isEqualTo(Topic.IPOIB);
        assertThat(verdict.ipoib()).isEqualTo(State.FAILED);
    }

    @Test
    void aSwitchPortThatEnforcesMustHaveTheirPartition() {
        Snapshot snapshot = asker().host(4, 4, 0x7fff, 0x8001)
                .host(4, 4, 0x7fff, 0x8001)
                .enforcing(3, 0x7fff)
                .with();
        assertThat(judge(snapshot, ARRIVES).obstacle().orElseThrow().message())
                .startsWith("leaf port 3 enforces partitions and lacks 0x0001");
    }

    @Test
    void whereBothKeysAreAllowedAFullKeyProvesNothingAboutGroups() {
        Group group = Rack.broadcast(1, 3);
        assertThat(judge(
                                asker().host(4, 4, 0x7fff, 1, 0x8001)
                                        .host(4, 4, 0x7fff, 1)
                                        .with(group),
                                ARRIVES)
                        .ipoib())
                .isEqualTo(State.OK);
        assertThat(judge(
                                asker().host(4, 4, 0x7fff, 1, 0x8001)
                                        .host(4, 4, 0x7fff, 0x8001)
                                        .with(group),
                                ARRIVES)
                        .ipoib())
                .isEqualTo(State.UNKNOWN);
        assertThat(judge(asker().host(4, 4, 0x7fff, 0xffff).host(4, 4, 0x7fff).with(), ARRIVES)
                        .ipoib())
                .isEqualTo(State.UNKNOWN);
    }
}
