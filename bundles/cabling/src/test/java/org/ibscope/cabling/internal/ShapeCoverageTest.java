package org.ibscope.cabling.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;

class ShapeCoverageTest {
    private static final List<Check> CHECKS = List.of(new MissingAdapterCheck(), new UplinksCheck(), new RailsCheck());

    private static Status status(Check check, Fabric fabric) {
        Snapshot snapshot = Snapshot.of(fabric);
        return check.reasonToSkip(snapshot).isPresent()
                ? Status.SKIPPED
                : Status.of(
                        check.run(snapshot).stream().anyMatch(finding -> finding.severity() != Severity.INFO),
                        check.coverage(snapshot),
                        false);
    }

    private static List<String> coverage(Check check, Fabric fabric) {
        Coverage coverage = check.coverage(Snapshot.of(fabric));
        return Stream.of(
                        Stream.of(coverage.share()),
                        coverage.exempt().stream().map(part -> "exempt " + coverage.describe(part, fabric)),
                        coverage.unproven().stream().map(part -> "missing " + coverage.describe(part, fabric)))
                .flatMap(lines -> lines)
                .toList();
    }

    /** As a snapshot's file from which some nodes and descriptions were deleted: it has the ports' states, and no gap. */
    private static Fabric without(Fabric fabric, Predicate<Node> isLost, Predicate<Node> isBlank) {
        Set<Node> kept = fabric.nodes().stream().filter(isLost.negate()).collect(Collectors.toSet());
        FabricBuilder copy = new FabricBuilder();
        for (Node node : fabric.nodes().stream().filter(kept::contains).toList()) {
            FabricBuilder.NodeBuilder own =
                    copy.node(node.info()).description(isBlank.test(node) ? "" : node.description());
            node.ports().stream()
                    .filter(port -> port.peer() != null)
                    .forEach(port -> own.port(port.number())
                            .info(PortInfo.LAYOUT
                                    .builder()
                                    .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                                    .build()));
        }
        fabric.links().stream()
                .filter(link ->
                        kept.contains(link.a().node()) && kept.contains(link.b().node()))
                .forEach(link -> copy.connect(link.a().id(), link.b().id()));
        return copy.build();
    }

    @Test
    void aHealthyPodIsJudgedWhole() {
        Fabric fabric = Wiring.rails(2, 4).build();
        assertThat(CHECKS.stream().flatMap(check -> coverage(check, fabric).stream()))
                .containsExactly("16 of 16 hosts", "8 of 8 leaf switches", "16 of 16 hosts");
    }

    @Test
    void aHostWithNothingToBeComparedWithIsNotJudged() {
        Fabric fabric = Wiring.rails(1, 4)
                .cable("leaf0", 20, "login1 mlx5_0", 1)
                .cable("leaf1", 20, "login1 mlx5_1", 1)
                .build();
        assertThat(coverage(new MissingAdapterCheck(), fabric))
                .containsExactly("8 of 9 hosts", "exempt login1 mlx5_0: too few similar hosts to compare with");
        assertThat(coverage(new RailsCheck(), fabric)).hasSize(2).startsWith("8 of 9 hosts");
    }

    @Test
    void twoHostsAreTooFewToPass() {
        Wiring wiring = Wiring.tree(4, 0);
        IntStream.range(0, 4)
                .forEach(i -> wiring.cable("leaf" + i % 2, 1 + i / 2, "gpu" + i / 2 + " mlx5_" + i % 2, 1));
        assertThat(status(new MissingAdapterCheck(), wiring.build())).isEqualTo(Status.SKIPPED);
    }

    @Test
    void leavesThatAllDifferAreNotJudged() {
        Wiring wiring = Wiring.tree(3, 12).pull("leaf1", 11).pull("leaf2", 12).pull("leaf2", 13);
        assertThat(status(new UplinksCheck(), wiring.build())).isEqualTo(Status.SKIPPED);
    }

    @Test
    void whatIsBehindASilentPortIsUnproven() {
        assertThat(coverage(
                        new UplinksCheck(), Wiring.tree().silence("leaf1", 12).build()))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("missing leaf1: ");
        assertThat(coverage(
                        new MissingAdapterCheck(),
                        Wiring.rails(1, 4).silence("leaf1", 3).build()))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("missing gpu2 ");
    }

    @Test
    void aFactoryNameIsKnownAndAnEmptyOneIsNot() {
        Function<String, Status> named = name -> status(
                new MissingAdapterCheck(),
                Wiring.rails(1, 4).replace("gpu2 mlx5_1", name).build());
        assertThat(named.apply("MT4129 ConnectX7 Mellanox Technologies")).isEqualTo(Status.PASSED);
        assertThat(named.apply("")).isEqualTo(Status.UNPROVEN);
    }

    @Test
    void aPortWithNoStateAndNoCableMayBeDisabled() {
        assertThat(status(new PortDisabledCheck(), Wiring.tree().build())).isEqualTo(Status.SKIPPED);
        FabricBuilder fabric = new FabricBuilder();
        FabricBuilder.NodeBuilder leaf =
                fabric.node(new Guid(1), NodeType.SWITCH, 3).description("leaf");
        leaf.port(1).info(PortInfo.LAYOUT.builder().build());
        leaf.port(2);
        assertThat(coverage(new PortDisabledCheck(), fabric.build()))
                .containsExactly(
                        "1 of 3 ports",
                        "exempt leaf port 3: the port is not listed, so it counts as empty",
                        "missing leaf port 2: the port's state was not read");
    }

    @Property(tries = 200, seed = "1")
    void aCheckThatFailedNeverPassesOnFewerReadings(@ForAll long seed) {
        Random random = new Random(seed);
        Fabric faulty = Wiring.rails(2, 4)
                .pull("gpu" + random.nextInt(8) + " mlx5_" + random.nextInt(4), 1)
                .pull("leaf" + random.nextInt(8), 11 + random.nextInt(4))
                .cable("leaf4", 3, "gpu10 mlx5_1", 1)
                .cable("leaf5", 3, "gpu10 mlx5_0", 1)
                .build();
        double lost = Math.pow(random.nextDouble(), 3) * random.nextInt(2),
                blank = Math.pow(random.nextDouble(), 2) * random.nextInt(2);
        Fabric less = without(faulty, any -> random.nextDouble() < lost, any -> random.nextDouble() < blank);
        assertThat(CHECKS).allSatisfy(check -> {
            assertThat(status(check, faulty)).isEqualTo(Status.FAILED);
            assertThat(status(check, less)).isNotEqualTo(Status.PASSED);
        });
    }
}
