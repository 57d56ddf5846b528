package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.CounterValues;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;

class RateChecksTest {
    private final FabricBuilder fabric = new FabricBuilder();
    private final Map<Integer, FabricBuilder.NodeBuilder> switches = new HashMap<>();
    private int hosts;

    private static Data<PortInfo> info(String active, String enabled, String supported) {
        Data.Builder<PortInfo> info =
                PortInfo.LAYOUT.builder().set(PortInfo.CAPABILITY_MASK, PortInfo.HAS_EXTENDED_SPEEDS);
        rate(info, active, PortInfo.WIDTH_ACTIVE, PortInfo.EXT_SPEED_ACTIVE, false);
        rate(info, enabled, PortInfo.WIDTH_ENABLED, PortInfo.EXT_SPEED_ENABLED, true);
        rate(info, supported, PortInfo.WIDTH_SUPPORTED, PortInfo.EXT_SPEED_SUPPORTED, true);
        return info.build();
    }

    private static void rate(
            Data.Builder<PortInfo> info, String text, Field<PortInfo> width, Field<PortInfo> speed, boolean lowerToo) {
        LinkRate rate = LinkRate.parse(text);
        info.set(width, rate.widthCode() | (lowerToo ? 1 : 0))
                .set(speed, lowerToo ? rate.speedCode() * 2L - 1 : rate.speedCode());
    }

    /** Hangs hosts on a switch whose ports all take 4xHDR. */
    private void hosts(int count, int leaf, int device, String active, String enabled, String supported) {
        Data<PortInfo> switchPort = info(active, "4xHDR", "4xHDR");
        FabricBuilder.NodeBuilder node = switches.computeIfAbsent(
                leaf,
                unused -> fabric.node(new Guid(leaf), NodeType.SWITCH, 200).description("leaf" + leaf));
        node.port(0).info(switchPort);
        for (int i = 0; i < count; i++) {
            Guid guid = new Guid(1000 + ++hosts);
            fabric.node(NodeInfo.LAYOUT
                            .builder()
                            .set(NodeInfo.GUID, guid.value())
                            .set(NodeInfo.NODE_TYPE, 1)
                            .set(NodeInfo.NUM_PORTS, 1)
                            .set(NodeInfo.DEVICE_ID, device)
                            .build())
                    .description("host" + hosts)
                    .port(1)
                    .info(info(active, enabled, supported));
            node.port(hosts).info(switchPort);
            fabric.connect(new PortId(new Guid(leaf), hosts), new PortId(guid, 1));
        }
    }

    private void healthy(int count) {
        hosts(count, 1, 1, "4xHDR", "4xHDR", "4xHDR");
    }

    private List<String> findings() {
        Snapshot snapshot = Snapshot.of(fabric.build());
        return Stream.of(new LinkWidthCheck(), new LinkSpeedCheck())
                .flatMap(check -> check.run(snapshot).stream())
                .map(finding -> finding.severity() + " " + finding.message() + " / " + finding.advice())
                .toList();
    }

    @Test
    void aLinkBelowWhatBothEndsEnableIsReportedOnceEvenAlone() {
        hosts(1, 1, 1, "4xEDR", "4xHDR", "4xHDR");
        assertThat(findings())
                .singleElement()
                .asString()
                .startsWith("warning leaf1 port 1 <-> host1 port 1: runs at EDR, but both ends have HDR enabled");
    }

    @Test
    void aLinkSetBelowItsPeersNamesTheEndToChange() {
        healthy(5);
        hosts(1, 1, 1, "1xHDR", "1xHDR", "4xHDR");
        assertThat(findings())
                .singleElement()
                .asString()
                .contains("runs at 1x, below 5 of the 5", "enabled at host6 port 1");
    }

    @Test
    void olderAdaptersAndSplitPortsAreNoFault() {
        healthy(20);
        hosts(1, 1, 2, "4xEDR", "4xEDR", "4xEDR");
        hosts(2, 1, 1, "2xHDR", "2xHDR", "2xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aWholeLeafSetLowerIsDesign() {
        healthy(30);
        hosts(6, 2, 1, "2xEDR", "2xEDR", "4xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aFabricThatIsSlowEverywhereIsOneWarningUnlessThatIsExpected() {
        hosts(10, 1, 1, "4xEDR", "4xHDR", "4xHDR");
        assertThat(findings())
                .singleElement()
                .asString()
                .startsWith("warning 10 cables run at EDR")
                .contains("--expect-speed EDR");
        assertThat(Scene.judge(
                        new LinkSpeedCheck(),
                        Snapshot.of(fabric.build()).withSettings(Map.of("expect-speed", List.of("EDR")))))
                .isEmpty();
    }

    private List<String> withCablesFor(String speed) {
        Snapshot snapshot = Snapshot.of(fabric.build());
        return Scene.judge(
                new LinkSpeedCheck(),
                snapshot.withMeasurements(snapshot.fabric().links().stream()
                        .map(cable -> CableSerial.TOP_SPEED.at(cable.a().id(), speed))
                        .toList()));
    }

    @Test
    void theCablesRatingTellsDesignFromDecay() {
        hosts(10, 1, 1, "4xEDR", "4xHDR", "4xHDR");
        assertThat(withCablesFor("EDR")).singleElement().asString().startsWith("info ");
        assertThat(withCablesFor("HDR"))
                .singleElement()
                .asString()
                .startsWith("warning 10 cables run at EDR, though both ends and the cables can do more");
    }

    @Test
    void lostLanesAreEachAFaultWhereAnyPeerHasAll() {
        hosts(1, 2, 2, "4xHDR", "4xHDR", "4xHDR");
        hosts(4, 2, 2, "1xHDR", "4xHDR", "4xHDR");
        assertThat(findings()).hasSize(4).allMatch(finding -> finding.startsWith("warning"));
    }

    @Test
    void aLoneCableThatHasFallenBackIsAFaultWhateverItsEndsSay() {
        Snapshot snapshot = Snapshot.of(SimFixture.fabric("h1:1-h2:1=1xSDR"));
        assertThat(List.of(new LinkWidthCheck(), new LinkSpeedCheck()))
                .allSatisfy(check -> assertThat(Scene.judge(check, snapshot))
                        .singleElement()
                        .asString()
                        .startsWith("warning h1 port 1 <-> h2 port 1: runs at 1xSDR"));
    }

    @Test
    void twoCablesThatDifferShowNothing() {
        healthy(1);
        hosts(1, 1, 1, "4xFDR", "4xFDR", "4xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void withNoRateKnownTheyAreSkipped() {
        assertThat(new LinkSpeedCheck().reasonToSkip(Snapshot.of(fabric.build())))
                .hasValue("no cable's speed is known");
    }

    private static Wiring withStorage(int radix, int... ports) {
        Wiring wiring = Wiring.rails(2, 2).radix(radix);
        for (int port : ports) {
            wiring.cable("leaf0", port, "store" + (char) ('a' + port % 26) + " mlx5_0", 1)
                    .rate("leaf0", port, "2xHDR");
        }
        return wiring;
    }

    @Test
    void bothHalvesOfASplitPortAreByDesignButOneHalfAloneMayHaveLostLanes() {
        assertThat(withStorage(81, 41, 42, 44).judge(new LinkWidthCheck())).isEmpty();
        assertThat(withStorage(81, 41).judge(new LinkWidthCheck())).hasSize(1);
        assertThat(withStorage(41, 31, 32).judge(new LinkWidthCheck())).hasSize(2);
    }

    @Test
    void aWidthThatAllLikeHostsHaveIsADesignAndAnExceptionAmongThemIsNot() {
        Wiring wiring = Wiring.rails(1, 2);
        for (int host = 0; host < 40; host++) {
            wiring.cable("edge" + host % 2, host / 2 + 1, "cpu" + host + " mlx5_0", 1)
                    .rate("edge" + host % 2, host / 2 + 1, "2xHDR");
        }
        assertThat(wiring.judge(new LinkWidthCheck())).isEmpty();
        assertThat(wiring.rate("leaf1", 3, "2xHDR").judge(new LinkWidthCheck()))
                .containsExactly(
                        "leaf1 port 3 <-> gpu2 mlx5_1 port 1: runs at 2x, below 7 of the 7 other cables of similar hosts");
    }

    @Test
    void whatIsExpectedIsOneFindingBesideThoseOfCablesThatAreWorseStill() {
        Snapshot snapshot = Snapshot.of(Wiring.tree().rate("leaf0", 1, "4xFDR").build());
        assertThat(Scene.judge(
                        new LinkSpeedCheck(), snapshot.withSettings(Map.of(ExpectedRate.SPEED.name(), List.of("100")))))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("warning 31 of 32 cables run at HDR, below the expected NDR");
        assertThat(Scene.judge(
                        new LinkWidthCheck(), snapshot.withSettings(Map.of(ExpectedRate.WIDTH.name(), List.of("4X")))))
                .isEmpty();
        assertThatThrownBy(() -> ExpectedRate.speed("fast")).hasMessageContaining("--expect-speed takes one of SDR");
    }

    @Test
    void congestionBehindANarrowCableIsPartOfThatCablesFinding() {
        Wiring wiring = Wiring.tree().rate("leaf0", 1, "1xHDR");
        Function<Map<PortId, Map<Counter, Long>>, Snapshot> counting = counts -> {
            Map<PortId, CounterValues> before = new HashMap<>();
            Map<PortId, CounterValues> after = new HashMap<>();
            counts.forEach((port, gains) -> {
                before.put(port, CounterValues.of(Map.of(Counter.XMIT_WAIT, 0L, Counter.XMIT_DATA, 0L), Set.of(), 0));
                after.put(port, CounterValues.of(gains, Set.of(), 1_000_000_000));
            });
            return Snapshot.of(wiring.build()).with(Counters.class, new Counters(before, after));
        };
        Map<Counter, Long> waiting = Map.of(Counter.XMIT_WAIT, 5_000_000L);
        for (Map<Counter, Long> narrow : List.of(waiting, Map.of(Counter.XMIT_DATA, 1_500_000_000L))) {
            Snapshot snapshot = counting.apply(Map.of(wiring.id("leaf0", 1), narrow, wiring.id("spine0", 1), waiting));
            assertThat(new LinkWidthCheck().run(snapshot).get(0).explains()).contains("congestion");
            assertThat(new LinkWidthCheck().run(snapshot).get(0).ports())
                    .containsAll(new CongestionCheck().run(snapshot).get(0).ports());
            assertThat(Scene.judge(new LinkWidthCheck(), snapshot))
                    .singleElement()
                    .asString()
                    .contains("traffic backs up", "spine0 port 1");
            assertThat(new CongestionCheck().run(snapshot.withSettings(Map.of("only", List.of("congestion")))))
                    .singleElement()
                    .extracting(Finding::advice)
                    .asString()
                    .contains("leaf0 port 1", "causes this");
        }
        assertThat(Scene.judge(new CongestionCheck(), counting.apply(Map.of(wiring.id("spine0", 1), waiting))))
                .hasSize(1);
    }

    @Test
    void halfOfALeafsUplinksAreFaultsAndAllOfThemANote() {
        Wiring wiring = Wiring.tree(12, 48);
        IntStream.range(0, 48).forEach(i -> wiring.cable("leaf" + i / 4, 21 + i % 4, "spine" + i % 4, 21 + i / 4));
        IntStream.range(11, 15).forEach(port -> wiring.rate("leaf0", port, "4xEDR"));
        assertThat(wiring.judge(new LinkSpeedCheck())).hasSize(4);
        Wiring whole = Wiring.tree(12, 0);
        IntStream.range(11, 15).forEach(port -> whole.rate("leaf0", port, "4xEDR"));
        assertThat(Scene.judge(new LinkSpeedCheck(), Snapshot.of(whole.build())))
                .singleElement()
                .asString()
                .startsWith("info leaf0: all its cables");
    }
}
