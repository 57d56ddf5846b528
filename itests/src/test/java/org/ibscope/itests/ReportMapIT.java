package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the report's map and its tables of ports show of a fabric. */
class ReportMapIT extends PageFixture {
    private Path faults(Stream<String> lines) throws IOException {
        return Files.write(Outcome.scratchFolder().resolve("faults"), lines.toList());
    }

    /** Four leaves with eight hosts each, and two cables to each of two spines. */
    private static TopologyText tree(IntBinaryOperator uplinkPort) {
        TopologyText fabric = new TopologyText();
        for (int leaf = 1; leaf <= 4; leaf++) {
            for (int host = 1; host <= 8; host++) {
                fabric.cable("leaf" + leaf, host, "host" + leaf + host + " mlx5_0", 1);
            }
            for (int uplink = 0; uplink < 4; uplink++) {
                int port = uplinkPort.applyAsInt(leaf, uplink);
                if (port > 0) {
                    fabric.cable("leaf" + leaf, port, "spine" + (1 + uplink / 2), 2 * leaf - 1 + uplink % 2);
                }
            }
        }
        return fabric;
    }

    private void open(TopologyText fabric) throws IOException {
        browser.open(
                report("check", "--from", fabric.write(Outcome.scratchFolder().resolve("fabric.topo"))));
    }

    @Test
    void aSilentSwitchIsDrawnAndMarkedAndItsNeighboursAreNot() throws IOException {
        browser.open(report(
                "--demo",
                "--timeout",
                20,
                "--faults",
                faults(Stream.of("dead leaf03")),
                "check",
                "--only",
                "unreachable"));
        MapPicture map = MapPicture.of(browser);
        assertThat(map.texts()).contains("does not answer");
        assertThat(map.at("Unknown switch").y()).isEqualTo(map.at("leaf01").y());
        assertThat(Stream.of("Unknown switch", "spine01", "spine02", "spine03", "spine04")
                        .filter(map::hasError))
                .containsExactly("Unknown switch");

        browser.find("spine01");
        assertThat(portRow(9)).contains("Unknown switch", "up, far end not read");
        assertThat(portRow(40)).contains("empty");
    }

    @Test
    void aPlannedSwitchThatIsAbsentIsDrawnWithItsHosts() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("plan.topo"),
                InProcess.ibscope("--demo", "ibnetdiscover").expect(0).out());
        Path pulled = faults(IntStream.rangeClosed(21, 36).mapToObj(port -> "pull leaf03 " + port));
        browser.open(report("--demo", "--faults", pulled, "check", "--only", "cabling", "--plan", plan));
        MapPicture map = MapPicture.of(browser);
        assertThat(map.texts()).contains("missing", "node033 mlx5_0");
        assertThat(map.at("leaf03").x())
                .isBetween(map.at("leaf02").x(), map.at("leaf04").x());
        assertThat(Stream.of("leaf03", "spine01", "spine02", "spine03", "spine04")
                        .filter(map::hasError))
                .containsExactly("leaf03");

        browser.find("leaf03");
        assertThat(browser.texts(".ib-facts td .ib-link")).hasSize(32);
        assertThat(browser.texts(".ib-about")).hasSize(1);
        browser.find("spine01");
        assertThat(portRow(9)).contains("leaf03 port 21", "missing", "empty");
    }

    @Test
    void aPlannedSwitchWithNoNeighbourThatWasReadIsMarkedToo() throws IOException {
        Path plan =
                Files.writeString(folder.resolve("plan.csv"), "leaf1,1,host1,1\nleaf9,7,host8,1\nleaf9,8,host9,1\n");
        Path net = new TopologyText().cable("leaf1", 1, "host1", 1).write(folder.resolve("small.topo"));
        browser.open(report("check", "--from", net, "--only", "cabling", "--plan", plan));
        browser.click(".ib-finding");
        browser.await(PINS, "leaf9");
        browser.find("leaf9");
        assertThat(browser.texts(".ib-about")).singleElement().asString().contains("is absent");
    }

    @Test
    void aNameKeepsWhatTellsItFromItsClosestNeighbour() throws IOException {
        TopologyText fabric = new TopologyText();
        for (int leaf = 0; leaf < 6; leaf++) {
            fabric.cable("spine1", leaf + 1, "leaf" + leaf, 64);
            for (int host = 0; host < 24; host++) {
                fabric.cable(
                        "leaf" + leaf,
                        host + 1,
                        (host < 12 ? "administration" : "visualisation") + (100 + 24 * leaf + host),
                        1);
            }
        }
        browser.resize(1366, 650);
        open(fabric);
        assertThat(MapPicture.of(browser).texts())
                .anyMatch(name -> name.endsWith("111"))
                .anyMatch(name -> name.endsWith("112"));
    }

    @Test
    void aDisabledPortSaysSo() {
        Path page = folder.resolve("disabled.html");
        Outcome.ibscope(
                "--demo", "shell", "-c", "ibportstate -D 0,1 2 disable; check --only port-disabled --html " + page);
        browser.open(page.toUri());
        browser.find("leaf01");
        assertThat(portRow(2)).contains("disabled");
    }

    @Test
    void missingUplinksAreMarkedAtBothEnds() throws IOException {
        open(tree((leaf, uplink) -> leaf == 2 && uplink == 3 ? 0 : 21 + uplink));
        browser.find("leaf2");
        assertThat(browser.texts(".ib-lacking th")).singleElement().asString().startsWith("24");
        assertThat(portRow(24)).contains("Should lead to spine2 port 4");
        assertThat(browser.texts(".ib-vague")).isEmpty();
        browser.find("spine2");
        assertThat(portRow(4)).contains("Should lead to leaf2 port 24");
    }

    @Test
    void itSaysSoIfTheMissingPortsCannotBeTold() throws IOException {
        open(tree((leaf, uplink) -> leaf != 2 ? 21 + uplink : uplink == 3 ? 0 : 31 + uplink));
        browser.find("leaf2");
        assertThat(browser.texts(".ib-lacking")).isEmpty();
        assertThat(browser.texts(".ib-vague")).singleElement().asString().contains("cannot be told");
    }

    @Test
    void theCableOfAHostOnASpinePassesNoLeaf() throws IOException {
        open(tree((leaf, uplink) -> 21 + uplink).cable("spine1", 30, "storage mlx5_0", 1));
        MapPicture map = MapPicture.of(browser);
        MapPicture.Point host = map.at("storage mlx5_0");
        List<MapPicture.Point> line = map.lines().stream()
                .filter(points -> new MapPicture.Box(host, 0, 0).holds(points.get(points.size() - 1), 10))
                .findFirst()
                .orElseThrow();
        assertThat(map.box("spine1").holds(line.get(0), 1)).isTrue();
        List<MapPicture.Box> leaves =
                Stream.of("leaf1", "leaf2", "leaf3", "leaf4").map(map::box).toList();
        for (int i = 1; i < line.size(); i++) {
            MapPicture.Point from = line.get(i - 1), to = line.get(i);
            for (int step = 0; step <= 100; step++) {
                MapPicture.Point point = new MapPicture.Point(
                        from.x() + (to.x() - from.x()) * step / 100, from.y() + (to.y() - from.y()) * step / 100);
                assertThat(leaves).noneMatch(leaf -> leaf.holds(point, 0));
            }
        }
        assertThat(map.texts()).contains("on spine1");
    }

    @Test
    void twoHostsBackToBackHaveACableThatCanBeClicked() throws IOException {
        open(new TopologyText().cable("alpha mlx5_0", 1, "beta mlx5_0", 1));
        List<MapPicture.Point> line = MapPicture.of(browser).lines().get(0);
        MapPicture.Point middle = line.get(line.size() / 2);
        browser.click((int) middle.x(), (int) middle.y());
        assertThat(browser.texts(PINS)).containsExactlyInAnyOrder("alpha mlx5_0 port 1", "beta mlx5_0 port 1");
    }

    @Test
    void onASmallScreenNamesKeepWhatDiffersAndAResizeKeepsThePlace() throws IOException {
        TopologyText fabric = new TopologyText();
        for (int leaf = 0; leaf < 6; leaf++) {
            fabric.cable("spine1", leaf + 1, "leaf-of-the-long-hall-" + leaf + "-compute-network", 64);
            for (int host = 0; host < 24; host++) {
                fabric.cable(
                        "leaf-of-the-long-hall-" + leaf + "-compute-network",
                        host + 1,
                        "hall-a-gpu" + (100 + 24 * leaf + host) + ".example.org mlx5_0",
                        1);
            }
        }
        browser.resize(1366, 650);
        open(fabric);
        List<String> names = MapPicture.of(browser).texts();
        assertThat(IntStream.range(100, 244))
                .allMatch(host -> names.stream().anyMatch(name -> name.contains(host.toString())));
        assertThat(names.stream().filter(name -> name.startsWith("leaf")))
                .hasSize(6)
                .doesNotHaveDuplicates();

        browser.find("gpu200");
        browser.click("[title='Zoom in']");
        String share =
                "return document.querySelector('.ib-pin').offsetLeft / document.querySelector('canvas').clientWidth";
        browser.await(PINS, "gpu200");
        double before = browser.run(share).asDouble();
        browser.resize(900, 950);
        assertThat(browser.texts(PINS)).hasSize(1);
        assertThat(browser.run(share).asDouble()).isCloseTo(before, within(0.01));

        // A link zooms to its node, though the page is still finding its size as it opens.
        browser.open(URI.create(browser.run("return location.href").asText()));
        browser.await(PINS, "gpu200");
        assertThat(MapPicture.of(browser).texts()).noneMatch(name -> name.contains("gpu100"));
    }
}
