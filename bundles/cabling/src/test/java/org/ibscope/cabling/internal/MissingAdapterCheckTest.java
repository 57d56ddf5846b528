package org.ibscope.cabling.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingAdapterCheckTest {
    private static List<String> judge(Wiring wiring) {
        return wiring.judge(new MissingAdapterCheck());
    }

    @Property(tries = 80, seed = "1")
    void anyOneCableThatIsOutIsNamedWithItsPort(
            @ForAll @IntRange(min = 1, max = 3) int units,
            @ForAll @IntRange(min = 2, max = 8) int rails,
            @ForAll @IntRange(max = 1000) int pick) {
        int host = pick % (units * 8);
        int rail = pick / 24 % rails;
        Wiring wiring = Wiring.rails(units, rails);
        assertThat(judge(wiring)).isEmpty();
        assertThat(judge(wiring.pull("gpu" + host + " mlx5_" + rail, 1)))
                .singleElement()
                .asString()
                .startsWith("gpu%d lacks mlx5_%d, which belongs on leaf%d port %d."
                        .formatted(host, rail, host / 8 * rails + rail, host % 8 + 1));
    }

    @Test
    void theJsonHasThePortAndWhatBelongsInIt() {
        Fabric fabric = Wiring.rails(1, 4).pull("gpu2 mlx5_1", 1).build();
        assertThat(new MissingAdapterCheck()
                        .run(Snapshot.of(fabric))
                        .get(0)
                        .json("missing-adapter", fabric)
                        .line())
                .contains(
                        "\"port\":3,\"description\":\"leaf1\",\"expected\":{\"guid\":null,\"port\":null,\"description\":\"gpu2 mlx5_1\"}");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void hostsThatAllLackOneRailAreOneFinding(int rails) {
        assertThat(judge(Wiring.rails(3, rails).remove("leaf" + (rails + 1))))
                .singleElement()
                .asString()
                .startsWith("A leaf is absent: 8 hosts all lack mlx5_1. They are gpu[8-15]");
    }

    @Test
    void aHostThatLacksAnotherBesidesIsAFindingOfItsOwn() {
        assertThat(judge(Wiring.rails(3, 4).remove("leaf5").pull("gpu9 mlx5_3", 1)))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("gpu9 lacks mlx5_3, which belongs on leaf7 port 2");
    }

    @Test
    void aFewHostsWithMoreAdaptersDoNotPutTheRestAtFault() {
        Wiring wiring = Wiring.rails(2, 2);
        IntStream.range(0, 4).forEach(host -> wiring.cable("extra", host + 1, "gpu" + host + " mlx5_2", 1));
        assertThat(judge(wiring)).isEmpty();
    }

    @Test
    void consecutiveHostsWithFewAdaptersAreAnotherKindAndScatteredOnesAreFaults() {
        Wiring design = Wiring.rails(4, 2);
        IntStream.range(0, 3).forEach(i -> design.cable("leaf0", 20 + i, "gpu" + (40 + i) + " mlx5_0", 1));
        assertThat(judge(design)).isEmpty();
        Wiring faults = Wiring.rails(4, 2);
        IntStream.of(1, 5, 12, 30).forEach(host -> faults.pull("gpu" + host + " mlx5_1", 1));
        assertThat(judge(faults)).hasSize(4);
    }

    @Test
    void aHostOfAnotherNameIsNotCompared() {
        assertThat(judge(Wiring.rails(1, 4).cable("leaf0", 20, "login1 mlx5_0", 1)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MT4129 ConnectX7 Mellanox Technologies",
                "ubuntu mlx5_1",
                "GPU2.example.org mlx5_1",
                "gpu2 HCA-2"
            })
    void anAdapterThatIsThereUnderAnotherNameIsNotMissing(String description) {
        assertThat(judge(Wiring.rails(1, 4).replace("gpu2 mlx5_1", description)))
                .isEmpty();
    }

    @Test
    void anAdapterThatFellOffTheBusIsFoundByItsLeafAndSetsOffNoOtherFinding() {
        Wiring wiring = Wiring.rails(1, 4)
                .pull("gpu2 mlx5_3", 1)
                .cable("leaf3", 3, "gpu2 mlx5_2", 1)
                .cable("leaf2", 3, "gpu2 mlx5_1", 1);
        assertThat(judge(wiring))
                .singleElement()
                .asString()
                .startsWith("gpu2 lacks the adapter that similar hosts call mlx5_1, which belongs on leaf1 port 3");
        assertThat(wiring.judge(new RailsCheck())).isEmpty();
    }

    @Test
    void aSilentOrDisabledPortIsLeftToItsOwnCheck() {
        assertThat(judge(Wiring.rails(1, 4).silence("leaf1", 3))).isEmpty();
        Wiring wiring = Wiring.rails(1, 4).disable("leaf1", 3);
        assertThat(judge(wiring)).isEmpty();
        assertThat(wiring.judge(new PortDisabledCheck()))
                .containsExactly("leaf1 port 3 is disabled. It leads to gpu2 mlx5_1");
    }

    @Test
    void aLeafThatIsSilentIsNotAbsent() {
        Wiring wiring = Wiring.rails(3, 4);
        IntStream.range(0, 4).forEach(spine -> wiring.silence("spine" + spine, 6));
        assertThat(judge(wiring.remove("leaf5"))).isEmpty();
    }

    @Test
    void absentLeavesAreFoundBesideOtherFaults() {
        assertThat(judge(Wiring.rails(2, 8)
                        .remove("leaf3")
                        .pull("gpu12 mlx5_3", 1)
                        .pull("gpu13 mlx5_0", 1)))
                .hasSize(3)
                .first()
                .asString()
                .startsWith("A leaf is absent: 8 hosts");
        assertThat(judge(Wiring.rails(2, 2).remove("leaf1")))
                .singleElement()
                .asString()
                .startsWith("A leaf is absent");
        assertThat(judge(Wiring.rails(3, 4).remove("leaf5").remove("leaf6")))
                .singleElement()
                .asString()
                .startsWith("2 leaves are absent");
        assertThat(judge(Wiring.rails(4, 4).remove("leaf1").remove("leaf9"))).hasSize(2);
    }

    @Test
    void neighboursWithinTheRowAreFaultsAndALeafOfOtherHostsIsNone() {
        Wiring wiring = Wiring.rails(2, 4);
        Stream.of("gpu2 mlx5_0", "gpu2 mlx5_1", "gpu3 mlx5_0", "gpu3 mlx5_1")
                .forEach(adapter -> wiring.pull(adapter, 1));
        assertThat(judge(wiring)).hasSize(2);
        Wiring mixed = Wiring.rails(3, 2);
        IntStream.range(0, 4).forEach(spine -> mixed.cable("plain", 11 + spine, "spine" + spine, 7));
        IntStream.range(0, 6).forEach(host -> mixed.cable("plain", 1 + host, "gpu10" + host + " mlx5_0", 1));
        assertThat(judge(mixed.cable("leaf0", 20, "gpu999 mlx5_0", 1))).isEmpty();
    }
}
