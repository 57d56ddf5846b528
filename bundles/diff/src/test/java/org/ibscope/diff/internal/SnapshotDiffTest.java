package org.ibscope.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.whiteboard.Whiteboard;
import org.junit.jupiter.api.Test;

class SnapshotDiffTest {
    private static SnapshotDiff to(Wiring now) {
        return new SnapshotDiff(Snapshot.of(Wiring.tree().build()), Snapshot.of(now.build()));
    }

    private static SnapshotDiff counted(long before, long after) {
        return new SnapshotDiff(
                counting(Map.of(Counter.SYMBOL_ERRORS, before, Counter.XMIT_WAIT, before)),
                counting(Map.of(Counter.SYMBOL_ERRORS, after, Counter.XMIT_WAIT, after)));
    }

    /** One port has these counts, or with none was not read. The others have no errors. */
    private static Snapshot counting(Map<Counter, Long> counts) {
        Wiring tree = Wiring.tree();
        Map<PortId, CounterValues> read = new HashMap<>();
        tree.build()
                .links()
                .forEach(link -> link.ends()
                        .forEach(end ->
                                read.put(end.id(), CounterValues.of(Map.of(Counter.SYMBOL_ERRORS, 0L), Set.of(), 0))));
        read.compute(
                tree.id("leaf0", 1),
                (port, quiet) -> counts.isEmpty()
                        ? null
                        : CounterValues.of(
                                counts, counts.containsValue(65535L) ? Set.of(Counter.SYMBOL_ERRORS) : Set.of(), 0));
        return Snapshot.of(tree.build()).with(Counters.class, new Counters(Map.of(), read));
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
        expect(
                to(Wiring.tree()),
                0,
                "No changes in what both sides have.",
                "Compared: 32 cables and the rates of 32 of 32 cables.");
        expect(to(Wiring.tree().cable("leaf0", 20, "leaf1", 20)), 0, "1 came.", "the cable leaf0 port 20");
        expect(
                to(Wiring.tree().replace("leaf0", "leaf0").rate("leaf1", 1, "4xNDR")),
                0,
                "1 replaced, 1 faster.",
                "to 4xNDR");
    }

    @Test
    void measurementsChangeOnlyBeyondTheirTolerance() {
        Wiring tree = Wiring.tree();
        PortId leaf = tree.id("leaf0", 0);
        Quantity heat = Quantity.gauge("heat", "celsius", "").withLabels("chip").withTolerance(5);
        Quantity release = Quantity.text("release", "");
        Snapshot bare = Snapshot.of(tree.build());
        Snapshot old =
                bare.withMeasurements(List.of(heat.at(leaf, 40, "a"), heat.at(leaf, 40, "b"), release.at(leaf, "1.2")));
        SnapshotDiff diff = new SnapshotDiff(
                old,
                bare.withMeasurements(
                        List.of(heat.at(leaf, 45, "a"), heat.at(leaf, 34.5, "b"), release.at(leaf, "1.3"))));
        expect(diff, 0, "2 changed.", "leaf0: heat (chip b) from 40 °C to 34.5 °C");
        expect(diff, 0, "2 changed.", "leaf0: release from 1.2 to 1.3");
        expect(new SnapshotDiff(bare, old), 0, "No changes in what both sides have.", "errors, heat and release");
    }

    @Test
    void aTextWithoutDiffIsNotCompared() {
        Wiring tree = Wiring.tree();
        PortId leaf = tree.id("leaf0", 0);
        Quantity clock = Quantity.text("clock", "").withoutDiff();
        Snapshot bare = Snapshot.of(tree.build());
        expect(
                new SnapshotDiff(
                        bare.withMeasurements(List.of(clock.at(leaf, "10:00"))),
                        bare.withMeasurements(List.of(clock.at(leaf, "10:05")))),
                0,
                "No changes in what both sides have.",
                "");
    }

    @Test
    void aLidThatChangedIsListedButNoneIsNoChange() {
        IntFunction<Snapshot> withLid = lid -> {
            FabricBuilder fabric = new FabricBuilder();
            fabric.node(new Guid(1), NodeType.CA, 1).description("host").port(1).lid(new Lid(lid), 0);
            return Snapshot.of(fabric.build());
        };
        expect(new SnapshotDiff(withLid.apply(4), withLid.apply(9)), 3, "1 changed.", "host port 1: LID from 4 to 9");
        expect(new SnapshotDiff(withLid.apply(0), withLid.apply(9)), 3, "Nothing could be compared.", "");
    }

    /** Each of leaf0's neighbours has counted some falls, and the one at port 1 its own number. */
    private static Snapshot withLeaf(long traffic, long falls, long fallsAtFirst) {
        Wiring tree = Wiring.tree();
        Fabric fabric = tree.build();
        PortId first = tree.id("leaf0", 1);
        Map<PortId, CounterValues> read = new HashMap<>();
        for (Link link : fabric.links()) {
            for (Port end : link.ends()) {
                PortId far = link.a().equals(end) ? link.b().id() : link.a().id();
                read.put(
                        end.id(),
                        CounterValues.of(
                                Map.of(
                                        Counter.XMIT_DATA, end.id().node().equals(first.node()) ? traffic : 9000L,
                                        Counter.LINK_DOWNED,
                                                far.equals(first)
                                                        ? fallsAtFirst
                                                        : far.node().equals(first.node()) ? falls : 0L),
                                Set.of(),
                                0));
            }
        }
        return Snapshot.of(fabric).with(Counters.class, new Counters(Map.of(), read));
    }

    @Test
    void aRebootExcusesOneFallOfEachOfItsCables() {
        Snapshot old = withLeaf(9000, 0, 0);
        expect(new SnapshotDiff(old, withLeaf(10, 1, 1)), 0, "1 rebooted.", "leaf0: its counters were cleared");
        expect(new SnapshotDiff(old, withLeaf(10, 1, 2)), 1, "1 grew, 1 rebooted.", "LinkDownedCounter +2");
        // A person has cleared the counters, and one cable fell.
        expect(new SnapshotDiff(old, withLeaf(10, 0, 1)), 1, "1 grew.", "LinkDownedCounter +1");
        // The switch has counted none of the falls, so it has begun again.
        expect(new SnapshotDiff(old, withLeaf(9000, 1, 1)), 0, "1 rebooted.", "leaf0: its counters were cleared");
        Snapshot flapped = counting(withLeaf(9000, 1, 1), Wiring.tree().id("leaf0", 1), Counter.LINK_DOWNED, 1);
        expect(new SnapshotDiff(old, flapped), 1, "9 grew.", "LinkDownedCounter +1");
    }

    private static Snapshot counting(Snapshot snapshot, PortId port, Counter counter, long value) {
        Map<PortId, CounterValues> read =
                new HashMap<>(snapshot.get(Counters.class).orElseThrow().latest());
        CounterValues own = Objects.requireNonNull(read.get(port));
        Map<Counter, Long> values = new HashMap<>(Map.of(counter, value));
        for (Counter each : Counter.values()) {
            own.get(each).ifPresent(total -> values.putIfAbsent(each, total));
        }
        read.put(port, CounterValues.of(values, Set.of(), 0));
        return Snapshot.of(snapshot.fabric()).with(Counters.class, new Counters(Map.of(), read));
    }

    private static SnapshotDiff growing(Snapshot now, PortId port, Counter counter) {
        return new SnapshotDiff(counting(withLeaf(9000, 0, 0), port, counter, 0), counting(now, port, counter, 30));
    }

    @Test
    void aRebootExcusesThePacketsThatItCostAndNoOtherErrors() {
        Wiring tree = Wiring.tree();
        PortId own = tree.id("leaf0", 1), elsewhere = tree.id("leaf1", 1);
        Snapshot rebooted = withLeaf(10, 1, 1);
        expect(growing(rebooted, own, Counter.XMIT_DISCARDS), 0, "1 changed, 1 rebooted.", "(PortXmitDiscards +30)");
        expect(growing(rebooted, elsewhere, Counter.RCV_RELAY_ERRORS), 0, "1 changed, 1 rebooted.", "during a reboot");
        expect(growing(rebooted, elsewhere, Counter.XMIT_DISCARDS), 1, "1 grew, 1 rebooted.", "PortXmitDiscards +30");
        expect(growing(rebooted, own, Counter.RCV_ERRORS), 1, "1 grew, 1 rebooted.", "PortRcvErrors +30");
        expect(growing(withLeaf(9000, 0, 0), elsewhere, Counter.RCV_RELAY_ERRORS), 1, "1 grew.", "+30");
    }

    private static SnapshotDiff compared(Supplier<Optional<Comparison.Result>> result) {
        Comparison comparison = new Comparison() {
            @Override
            public String id() {
                return "colours";
            }

            @Override
            public Set<String> needs() {
                return Set.of();
            }

            @Override
            public Optional<Result> compare(Snapshot before, Snapshot after) {
                return result.get();
            }
        };
        Snapshot both = withLeaf(0, 0, 0);
        return new SnapshotDiff(
                both,
                both,
                RegisteredComparison.all(Whiteboard.of(List.of(comparison), RegisteredComparison.Declaration::of)
                        .now()));
    }

    private static SnapshotDiff compared(Evidence evidence, Comparison.Change... changes) {
        return compared(() -> Optional.of(new Comparison.Result(List.of(changes), Coverage.ofSubnet(evidence))));
    }

    @Test
    void aComparisonGivesChangesAndCoverage() {
        expect(compared(Evidence.JUDGED), 0, "No changes.", "the colours of 1 of 1 subnet");
        expect(
                compared(Evidence.JUDGED, new Comparison.Change("painted", true, "red", List.of(), Map.of())),
                1,
                "1 drifted.",
                "drifted   red");
        expect(
                compared(Evidence.JUDGED, new Comparison.Change("painted", false, "red", List.of(), Map.of())),
                0,
                "1 changed.",
                "changed   red");
        String partly = "No changes in the part that could be compared.";
        expect(compared(Evidence.missing("it is dark", "")), 3, partly, "UNPROVEN colours: it is dark");
        expect(compared(Optional::empty), 0, "No changes in what both sides have.", "has none: colours");
        expect(
                compared(() -> {
                    throw new IllegalStateException("no paint");
                }),
                3,
                partly,
                "no paint");
    }

    @Test
    void whatIsUnreadIsNotGone() {
        expect(to(Wiring.tree().silence("leaf0", 1)), 3, "No changes in what was read.", "leaf0 port 1: silent");
    }

    @Test
    void countersThatWereClearedOrAreSaturatedAreSaidSo() {
        expect(counted(5, 5), 0, "No changes.", "");
        expect(counted(5, 9), 1, "1 grew.", "leaf0 port 1: SymbolErrorCounter +4, from 5 to 9");
        expect(counted(5, 0), 3, "1 cleared.", "was 5 and has been cleared");
        expect(counted(5, 2), 1, "1 grew.", "cleared; it counted 2 since");
        expect(counted(5, 65535), 1, "1 grew.", "saturated");
        expect(counted(65535, 65535), 3, "1 saturated.", "is still 65535");
    }

    @Test
    void countersThatOneSideLacksAreNoProofOfQuiet() {
        Snapshot whole = counting(Map.of(Counter.SYMBOL_ERRORS, 5L, Counter.XMIT_DATA, 9000L));
        Snapshot topology = Snapshot.of(whole.fabric());
        String partly = "No changes in the part that could be compared.";
        expect(
                new SnapshotDiff(whole, counting(Map.of())),
                3,
                partly,
                "UNPROVEN errors: leaf0 port 1: the new side has no counters");
        expect(new SnapshotDiff(counting(Map.of()), whole), 3, partly, "the errors of 63 of 64 ports");
        expect(new SnapshotDiff(whole, counting(Map.of(Counter.XMIT_DATA, 9000L))), 3, partly, "lacks a counter");
        expect(
                new SnapshotDiff(whole, counting(Map.of(Counter.SYMBOL_ERRORS, 5L, Counter.XMIT_DATA, 10L))),
                3,
                partly,
                "cleared in between");
        expect(new SnapshotDiff(whole, topology.takenAt(Instant.EPOCH)), 3, partly, "64 ports");
        expect(new SnapshotDiff(whole, topology), 0, "No changes in what both sides have.", "Not compared");
        expect(new SnapshotDiff(topology.takenAt(Instant.EPOCH), whole), 3, partly, "the old side has no counters");
        expect(new SnapshotDiff(topology, whole), 0, "No changes in what both sides have.", "Not compared");
    }

    @Test
    void aValueThatOneSideLacksIsUnprovenUnlessItsPartWasReplaced() {
        Wiring tree = Wiring.tree();
        PortId port = tree.id("leaf0", 1);
        Quantity light = Quantity.gauge("light", "dbm", ""), serial = Quantity.text("serial", "");
        Snapshot bare = Snapshot.of(tree.build())
                .takenAt(Instant.EPOCH)
                .with(
                        Counters.class,
                        counting(Map.of(Counter.SYMBOL_ERRORS, 0L))
                                .get(Counters.class)
                                .orElseThrow());
        Snapshot optical = bare.withMeasurements(List.of(light.at(port, 1.0), serial.at(port, "A")));
        Snapshot unread = bare.withMeasurements(List.of(serial.at(port, "A")));
        expect(
                new SnapshotDiff(optical, unread),
                3,
                "No changes in the part that could be compared.",
                "UNPROVEN light: leaf0 port 1: the new side lacks it");
        expect(new SnapshotDiff(optical, bare.withMeasurements(List.of(serial.at(port, "B")))), 0, "1 changed.", "");
        // A later release measures more.
        expect(new SnapshotDiff(unread, optical), 0, "No changes in what both sides have.", "light");
    }
}
