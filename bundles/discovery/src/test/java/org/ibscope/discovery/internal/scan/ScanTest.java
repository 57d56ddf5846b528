package org.ibscope.discovery.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.discovery.PortProbe;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest {
    /** Two spines over two leaves, a dual-port host, a router and a loopback cable. */
    private static final String TREE =
            "h1:1-s1:1 s1:2-h2:1 s1:5-s3:1 s1:6-s4:1 s2:5-s3:2 s2:6-s4:2 s2:1-h3:1 s2:2-h2:2 s2:3-r1:1 s2:8-s2:9";

    private static final PortProbe FDR10 = new PortProbe() {
        @Override
        public Layout<?> layout() {
            return MlnxExtPortInfo.LAYOUT;
        }

        @Override
        public boolean appliesTo(Data<NodeInfo> node, LinkSettings port) {
            return port.active().speed() == LinkSpeed.QDR;
        }
    };

    private SimFixture sim;
    private Fabric model;
    private int bothEndsFor = Integer.MAX_VALUE;

    private Fabric scan(String cables, String... faults) {
        return scan(cables, fixture -> fixture.plant(faults));
    }

    private Fabric scan(String cables, Consumer<SimFixture> prepare) {
        model = SimFixture.fabric(cables);
        try (SimFixture fixture = new SimFixture(model)) {
            sim = fixture;
            prepare.accept(fixture);
            return Scan.run(
                    fixture.open(), ScanPlan.whole(true, status -> {}).oneEndAfter(bothEndsFor), List.of(FDR10), false);
        }
    }

    private static List<String> cables(Fabric fabric) {
        return fabric.links().stream()
                .map(link -> link + " " + link.rate() + " " + link.b().guid())
                .sorted()
                .toList();
    }

    /** In the fabric's own order, which is that of the output. */
    private static List<String> ends(Fabric fabric) {
        return fabric.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .map(port -> port + " " + port.peer() + " " + port.rate())
                .toList();
    }

    private static List<String> gaps(Fabric fabric) {
        return fabric.gaps().stream().map(fabric::describe).toList();
    }

    private void assertWhole(Fabric found) {
        assertThat(gaps(found)).isEmpty();
        assertThat(cables(found)).isEqualTo(cables(model));
    }

    @Property(seed = "1", tries = 40)
    void findsAnyConnectedFabricAtAnyRate(@ForAll long seed) {
        Random random = new Random(seed);
        int[] used = new int[2 + random.nextInt(12)];
        StringJoiner cables = new StringJoiner(" ").add("h:1-s0:12");
        for (int i = 1; i < used.length * 4; i++) {
            int from = i < used.length ? i : random.nextInt(used.length);
            int to = i < used.length ? i - 1 - random.nextInt(Math.min(i, 3)) : random.nextInt(used.length);
            if (used[from] < 10 && used[to] < 10) {
                String far = i >= used.length && random.nextBoolean()
                        ? "h" + i + ":" + (1 + random.nextInt(2))
                        : "s" + to + ":" + ++used[to];
                cables.add("s" + from + ":" + ++used[from] + "-" + far + "="
                        + LinkRate.of(
                                List.of(LinkWidth.values()).get(random.nextInt(5)),
                                List.of(LinkSpeed.values()).get(random.nextInt(9))));
            }
        }
        assertWhole(scan(cables.toString()));
        assertThat(sim.asked).doesNotHaveDuplicates();

        Fabric readTwice = scan(cables.toString());
        bothEndsFor = random.nextInt(4);
        Fabric readOnce = scan(cables.toString());
        bothEndsFor = Integer.MAX_VALUE;
        assertThat(gaps(readOnce)).isEmpty();
        assertThat(ends(readOnce)).isEqualTo(ends(readTwice));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sm off", "attach s2 0", "attach h2 2", "attach r1 1", "lmc 3", "busy s3 4"})
    void findsTheSameFabricFromAnywhere(String setting) {
        assertWhole(scan(TREE, setting));
    }

    @Test
    void findsPortsAbove127AndHostsBackToBack() {
        assertWhole(scan("h1:1-swide:128 swide:254-s2:1 s2:2-h2:1"));
        assertWhole(scan("h1:2-h2:1"));
    }

    @Test
    void asksEachQuestionOnceAndEachCableFromOneEnd() {
        assertWhole(scan("h1:1-s1:1 s1:2-s2:1 s1:3-s2:2 s1:4-s2:3 s2:4-h2:1"));
        int perSwitch = 2 + 13;
        int perHost = 2;
        assertThat(sim.asked).hasSize(1 + model.links().size() + 2 * perSwitch + 2 * perHost);
    }

    @Test
    void aCableBetweenSwitchesCanBeReadAtOneEnd() {
        String cables = "h1:1-s1:1 s1:2-s2:1=4xHDR s1:3-s2:2=2xEDR s1:4-s2:3=4xQDR s2:4-h2:1";
        scan(cables);
        int both = sim.asked.size();
        bothEndsFor = 0;
        assertWhole(scan(cables));
        assertThat(sim.asked).as("the probed cable is still read at both").hasSize(both - 2);
    }

    @Test
    void readingOneEndMissesNothingInSilence() {
        bothEndsFor = 0;
        assertWhole(scan(TREE, "loss switches 10"));
        assertThat(gaps(scan(TREE, "dead s3"))).hasSize(2);
    }

    @Test
    void aDeadHostIsNamedByTheSwitchPortThatItHangsOn() {
        Fabric found = scan(TREE, "dead h3");
        assertThat(gaps(found))
                .singleElement()
                .asString()
                .startsWith("s2 port 1: the link is up")
                .contains("No answer to NodeInfo from 0,1,");
        assertThat(found.links()).hasSize(model.links().size() - 1);
    }

    @Test
    void goesRoundADeadSwitch() {
        Fabric found = scan(TREE, "dead s3");
        assertThat(found.gaps().stream().map(gap -> found.name(gap.ports().get(0))))
                .containsExactly("s1 port 5", "s2 port 5");
        assertThat(found.nodes()).hasSize(model.nodes().size() - 1);
    }

    @Test
    void aNodeThatFailsOnOneRouteIsReadByAnother() {
        // Once s2 has been found through a spine, that spine stops passing anything on.
        AtomicReference<String> firstRoute = new AtomicReference<>();
        Fabric found = scan(
                TREE,
                fixture -> fixture.beforeSend = request -> {
                    if (request.matches("10 0 0,1,[56],2")) {
                        firstRoute.compareAndSet(null, request.substring(5));
                    }
                    boolean blocked = firstRoute.get() != null && request.contains(" " + firstRoute.get());
                    fixture.plant("loss s2 " + (blocked ? 100 : 0));
                });
        assertThat(firstRoute.get()).isNotNull();
        assertWhole(found);
    }

    @Test
    void aNodeThatAnswersOnlyInPartIsOneGap() {
        Fabric found = scan(
                TREE,
                fixture -> fixture.beforeSend =
                        request -> fixture.plant((request.startsWith("11 ") ? "alive" : "dead") + " h3"));
        assertThat(gaps(found))
                .singleElement()
                .asString()
                .startsWith("s2 port 1, 0x")
                .contains("only in part", "and 1 more");
    }

    @Test
    void ridesOutLoss() {
        assertWhole(scan(TREE, "loss switches 10"));
    }

    @Test
    void aProbeThatIsIgnoredLeavesNoGap() {
        Fabric found = scan(
                "h1:1-s1:1=4xFDR10",
                fixture -> fixture.beforeSend = request -> Stream.of(" h1", " s1")
                        .forEach(node -> fixture.plant((request.startsWith("ff90") ? "dead" : "alive") + node)));
        assertThat(found.complete()).isTrue();
        assertThat(found.links().get(0).rate()).hasToString("4xQDR");
    }

    @Test
    void aCablePulledDuringTheScanInventsNothing() {
        Fabric found = scan(
                TREE,
                fixture -> fixture.beforeSend = request -> {
                    if (request.equals("11 0 0,1,2")) {
                        fixture.plant("pull s1 2");
                    }
                });
        assertThat(gaps(found)).isEmpty();
        assertThat(cables(model))
                .containsAll(cables(found))
                .hasSize(found.links().size() + 1);
    }

    @Test
    void twoHostsWithOneGuidAreAskedAgainAndThenReported() {
        Fabric found = scan("h1:1-s1:1 s1:2-h2:1 s1:3-h3:1", fixture -> fixture.tamper = sameGuid(4, 3));
        assertThat(gaps(found))
                .singleElement()
                .asString()
                .contains("s1 port 2", "s1 port 3", "more than one node answers with the GUID 0x0000000000000003");
        assertThat(Collections.frequency(sim.asked, "11 0 0,1,2")).isEqualTo(2);
    }

    private static Consumer<byte[]> sameGuid(int of, int as) {
        return mad -> {
            if (MadHeader.ATTRIBUTE.read(mad) == NodeInfo.LAYOUT.id() && mad[64 + 19] == of) {
                mad[64 + 19] = (byte) as;
            }
        };
    }

    @Test
    void twoSwitchesWithOneGuidAreFoundThoughTheirUplinksAreInDifferentPorts() {
        Fabric found =
                scan("h1:1-s1:1 s1:2-s2:7 s1:3-s3:8 s2:1-h2:1 s3:1-h3:1", fixture -> fixture.tamper = sameGuid(4, 3));
        assertThat(gaps(found))
                .isNotEmpty()
                .allMatch(gap -> gap.contains("more than one node answers with the GUID 0x0000000000000003"));
    }

    @Test
    void aDuplicateSwitchDoesNotGetItsNeighboursAccused() {
        Fabric found = scan(
                "h1:1-s1:1 s1:2-s2:3 s1:3-s3:3 s2:1-s4:1 s2:2-s4:2 s3:1-s4:3",
                fixture -> fixture.tamper = sameGuid(4, 3));
        assertThat(gaps(found)).isNotEmpty().allMatch(gap -> gap.contains("the GUID 0x0000000000000003"));
    }

    @Test
    void aNodeInfoThatMakesNoSenseIsAGap() {
        Fabric found = scan(
                "h1:1-s1:1 s1:2-h2:1",
                fixture -> fixture.tamper = mad -> {
                    if (MadHeader.ATTRIBUTE.read(mad) == NodeInfo.LAYOUT.id() && mad[64 + 19] == 3) {
                        mad[64 + 36] = 99;
                    }
                });
        assertThat(gaps(found)).singleElement().asString().contains("s1 port 2", "makes no sense");
    }

    @Test
    void aLocalPortWithNoLinkIsNoWholeFabric() {
        assertThat(gaps(scan(TREE, "pull h1 1")))
                .singleElement()
                .asString()
                .contains("h1 port 1: the local port has no link");
    }

    @Test
    void whatLiesBeyond63HopsIsAGap() {
        Fabric found = scan("h1:1-s1:1 "
                + IntStream.range(1, 66)
                        .mapToObj(i -> "s" + i + ":2-s" + (i + 1) + ":1")
                        .collect(Collectors.joining(" ")));
        assertThat(gaps(found)).singleElement().asString().contains("s63 port 2", "63 hops");
    }
}
