package org.ibscope.health.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Counters;
import org.ibscope.health.internal.cabling.Wiring;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;

class SnapshotDiffTest {
    private static SnapshotDiff to(Wiring now) {
        return new SnapshotDiff(Snapshot.of(Wiring.tree().build()), Snapshot.of(now.build()));
    }

    private static SnapshotDiff counted(long before, long after) {
        Wiring tree = Wiring.tree();
        LongFunction<Snapshot> at = value -> Snapshot.of(tree.build())
                .with(
                        Counters.class,
                        new Counters(
                                Map.of(),
                                Map.of(
                                        tree.id("leaf0", 1),
                                        CounterValues.of(
                                                Map.of(Counter.SYMBOL_ERRORS, value, Counter.XMIT_WAIT, value),
                                                value == 65535 ? Set.of(Counter.SYMBOL_ERRORS) : Set.of(),
                                                0))));
        return new SnapshotDiff(at.apply(before), at.apply(after));
    }

    private static void expect(SnapshotDiff diff, int status, String summary, String line) {
        assertThat(diff.lines(true).get(0)).isEqualTo(summary);
        assertThat(String.join("\n", diff.lines(true))).contains(line);
        assertThat(diff.exitStatus()).isEqualTo(status);
    }

    @Test
    void whatWentMovedOrSlowedFails() {
        expect(to(Wiring.tree().remove("leaf1")), 1, "1 went.", "leaf1, with 4 other nodes and 8 cables");
        expect(to(Wiring.tree().cable("leaf0", 7, "node1 mlx5_0", 1)), 1, "1 moved.", "on leaf0, from port 2 to 7");
        expect(to(Wiring.tree().rate("leaf0", 11, "2xHDR")), 1, "1 slowed.", "from 4xHDR to 2xHDR");
        expect(
                to(Wiring.tree().replace("node0 mlx5_0", "other mlx5_0")),
                1,
                "1 went, 1 came.",
                "other mlx5_0, with the cable");
    }

    @Test
    void whatCameOrWasReplacedDoesNot() {
        expect(to(Wiring.tree()), 0, "No changes.", "Errors are not compared");
        expect(to(Wiring.tree().cable("leaf0", 20, "leaf1", 20)), 0, "1 came.", "the cable leaf0 port 20");
        expect(
                to(Wiring.tree().replace("leaf0", "leaf0").rate("leaf1", 1, "4xNDR")),
                0,
                "1 replaced, 1 faster.",
                "to 4xNDR");
    }

    @Test
    void whatIsUnreadIsNotGone() {
        expect(to(Wiring.tree().silence("leaf0", 1)), 3, "No changes in what was read.", "leaf0 port 1: silent");
    }

    @Test
    void countersThatWereClearedOrAreSaturatedAreSaidSo() {
        expect(counted(5, 5), 0, "No changes.", "");
        expect(counted(5, 9), 1, "1 grew.", "leaf0 port 1: SymbolErrorCounter +4, from 5 to 9");
        expect(counted(5, 0), 0, "1 cleared.", "was 5 and has been cleared");
        expect(counted(5, 2), 1, "1 grew.", "cleared; it counted 2 since");
        expect(counted(5, 65535), 1, "1 grew.", "saturated");
        expect(counted(65535, 65535), 0, "1 saturated.", "is still 65535");
    }
}
