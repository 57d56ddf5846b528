package org.ibscope.support.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.NodeNameIndex;
import org.junit.jupiter.api.Test;

class NameScramblerTest {
    private static final List<String> HOSTS = List.of(
            "gpu007 mlx5_5",
            "GPU007.acme.org HCA-6",
            "gpu112 mlx5_0",
            "gpu9",
            "gpu10",
            "gpus1",
            "store-01-ib",
            "store-22-ib",
            "vm-3fa9c2e1 mlx5_ib0",
            "vm-77b0d4aa mlx5_ib0",
            "vm-3fz9c2e1 mlx5_ib1",
            "vmss00000A",
            "vmss00001Z",
            "ip-10-20-3-144");
    private static final List<String> OTHERS = List.of(
            "MF0;zurich:MCS8500/L16/U2",
            "zurich/L16/U2",
            "MT4123 ConnectX6   Mellanox Technologies",
            "localhost HCA-1",
            "Mellanox Technologies Aggregation Node",
            "acme Technologies",
            "Zürich 東京 $1\\",
            "");

    private static NameScrambler scrambler(int seed) {
        return new NameScrambler(
                List.of(HOSTS, OTHERS).stream().flatMap(List::stream).toList(), new Random(seed));
    }

    /** For each name, the first that is equal to it in some way. */
    private static List<Integer> classes(List<String> names, Function<HostName, String> way) {
        List<String> keys = names.stream()
                .map(name -> way.apply(HostName.parse(name).orElseThrow()))
                .toList();
        return keys.stream().map(keys::indexOf).toList();
    }

    @Test
    void hostsThatWereAlikeStaySoAndKeepTheirOrder() {
        IntStream.range(0, 100).mapToObj(NameScramblerTest::scrambler).forEach(scrambler -> {
            List<String> others = HOSTS.stream().map(scrambler::scrambled).toList();
            for (Function<HostName, String> way : List.<Function<HostName, String>>of(
                    HostKinds::host, HostKinds::family, name -> HostKinds.adapter(name.adapter()))) {
                assertThat(classes(others, way)).isEqualTo(classes(HOSTS, way));
            }
            assertThat(others.stream().sorted(HostList.ORDER))
                    .containsExactlyElementsOf(HOSTS.stream()
                            .sorted(HostList.ORDER)
                            .map(scrambler::scrambled)
                            .toList());
        });
    }

    @Test
    void onlyTheMakersWordsStay() {
        List<String> others = OTHERS.stream().map(scrambler(1)::scrambled).toList();
        assertThat(others.get(0)).matches("MF0;[a-z]{6}:MCS8500/L16/U2");
        assertThat(NodeNameIndex.systemName(others.get(0))).contains(others.get(1));
        assertThat(others.subList(2, 5)).isEqualTo(OTHERS.subList(2, 5));
        assertThat(others.toString()).doesNotContain("zurich", "acme", "rich", "ü", "東");
        assertThat(others).zipSatisfy(OTHERS, (other, name) -> {
            assertThat(other.getBytes(UTF_8)).hasSameSizeAs(name.getBytes(UTF_8));
            assertThat(HostName.isNameless(other)).isEqualTo(HostName.isNameless(name));
        });
    }
}
