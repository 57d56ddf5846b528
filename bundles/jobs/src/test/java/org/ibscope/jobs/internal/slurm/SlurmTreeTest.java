package org.ibscope.jobs.internal.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class SlurmTreeTest {
    private final List<String> warnings = new ArrayList<>();

    /** Cables such as "h1-s1 s1-s2", between adapters (h) and switches. {@code names} pairs some with descriptions. */
    private static Fabric fabric(String cables, long order, String... names) {
        Map<String, String> descriptions = new HashMap<>();
        for (int i = 0; i < names.length; i += 2) {
            descriptions.put(names[i], names[i + 1]);
        }
        List<String> ends = List.of(cables.split("[ -]"));
        List<String> nodes = new ArrayList<>(new TreeSet<>(ends));
        Collections.shuffle(nodes, new Random(order));
        FabricBuilder fabric = new FabricBuilder();
        nodes.forEach(node -> fabric.node(
                        new Guid(ends.indexOf(node) + 1L),
                        node.startsWith("h") ? NodeType.CA : NodeType.SWITCH,
                        ends.size())
                .description(descriptions.getOrDefault(node, node)));
        for (int i = 0; i < ends.size(); i += 2) {
            fabric.connect(
                    new PortId(new Guid(ends.indexOf(ends.get(i)) + 1L), i + 1),
                    new PortId(new Guid(ends.indexOf(ends.get(i + 1)) + 1L), i + 2));
        }
        return fabric.build();
    }

    private List<String> conf(Fabric fabric, String... rails) {
        StringWriter text = new StringWriter();
        new SlurmFiles(fabric, Set.of(rails), Map.of(), warnings::add).tree(new PrintWriter(text));
        return text.toString().replace("SwitchName=", "").lines().skip(1).toList();
    }

    @Property(seed = "1", tries = 10)
    void aSpinesHostsGetALeafAndAnEmptyLeafIsLeftOut(@ForAll long order) {
        assertThat(conf(fabric("h1-l1 h2-l1 h3-l2 h4-l2 h5-s1 l1-s1 l1-s2 l2-s1 l2-s2 l3-s1 l3-s2 s2-s2", order)))
                .containsExactly(
                        "l1 Nodes=h[1-2]",
                        "l2 Nodes=h[3-4]",
                        "s1-hosts Nodes=h5",
                        "s1 Switches=l[1-2],s1-hosts",
                        "s2 Switches=l[1-2]");
    }

    @Test
    void coresStandAboveTheirPods() {
        assertThat(conf(fabric("h1-l1 h2-l2 l1-s1 l2-s2 s1-c1 s2-c1 c1-s3 s3-l3 c2-s1 c2-s2 c2-s3", 0)))
                .endsWith("s1 Switches=l1", "s2 Switches=l2", "c1 Switches=s[1-2]", "c2 Switches=s[1-2]");
    }

    @Property(seed = "1", tries = 10)
    void eachMeshGetsARootOfItsOwn(@ForAll long order) {
        assertThat(conf(fabric("h1-a1 h2-a2 h3-a3 a1-a2 a2-a3 a3-a1 h4-b1 h5-b2 b1-b2", order, "b2", "fabric1")))
                .containsExactly(
                        "a1 Nodes=h1",
                        "a2 Nodes=h2",
                        "a3 Nodes=h3",
                        "fabric1_2 Switches=a[1-3]",
                        "b1 Nodes=h4",
                        "fabric1 Nodes=h5",
                        "fabric2 Switches=b1,fabric1");
    }

    @Test
    void switchesGetNamesThatSlurmTakes() {
        assertThat(conf(fabric(
                        "h1-a h2-b h3-c h4-d h5-e h6-f",
                        0,
                        "a",
                        "MF0;leaf:MQM8700/U1",
                        "b",
                        "MF0;leaf:MQM8700/U1",
                        "c",
                        "MF0;core:MCS8500/L01/U2",
                        "d",
                        "# x=[1],\"y\"\\",
                        "e",
                        "",
                        "f",
                        "z".repeat(64))))
                .containsExactly(
                        "leaf-0x0000000000000002 Nodes=h1",
                        "leaf-0x0000000000000004 Nodes=h2",
                        "core-L01-U2 Nodes=h3",
                        "x-1-y Nodes=h4",
                        "switch Nodes=h5",
                        "z".repeat(35) + "-0x000000000000000c Nodes=h6");
    }

    @Test
    void aRailLeavesOutOtherAdaptersAndSaysWhatIsMissing() {
        Fabric fabric = fabric(
                "h1-l1 h2-l2 h3-l2 h4-l1 h5-l1 l1-s l2-s",
                0,
                "h1",
                "n1 mlx5_1",
                "h2",
                "n1 mlx5_10",
                "h3",
                "n2 mlx5_10",
                "h4",
                "MT4123 ConnectX6 Mellanox Technologies",
                "h5",
                "Mellanox Technologies Aggregation Node");
        assertThat(conf(fabric, "mlx5_1")).containsExactly("l1 Nodes=n1", "s Switches=l1");
        assertThat(warnings)
                .containsExactly(
                        "left out 0x0000000000000007 'MT4123 ConnectX6 Mellanox Technologies' on l1 port 8: it names no host",
                        "left out 1 host with no such adapter: n2");
        assertThat(conf(fabric)).containsExactly("l2 Nodes=n[1-2]", "s Switches=l2");
        assertThatThrownBy(() -> conf(fabric, "mlx5_2"))
                .hasMessage("no host has an adapter 'mlx5_2'; there are mlx5_1, mlx5_10");
    }

    @Test
    void aHostHasOneSwitchAndStaysWithItsNeighboursIfItLacksTheFirstRail() {
        Fabric fabric = fabric(
                "h1-l1 h2-l2 h3-l1 h4-l2 h5-l2 l1-s l2-s",
                0,
                "h1",
                "n1 mlx5_0",
                "h2",
                "n1 mlx5_1",
                "h3",
                "n2 HCA-1",
                "h4",
                "n2 HCA-2",
                "h5",
                "n3 mlx5_1");
        assertThat(conf(fabric)).containsExactly("l1 Nodes=n[1-3]", "s Switches=l1");
        assertThat(warnings).isEmpty();
    }

    @Test
    void yamlHoldsTheSameTree() {
        StringWriter text = new StringWriter();
        new SlurmFiles(fabric("h1-l1 h2-l1 l1-s1 h3-l2 l2-s1", 0), Set.of(), Map.of(), warnings::add)
                .yaml(new PrintWriter(text));
        assertThat(text.toString().lines())
                .containsSequence("  tree:", "    switches:", "      - switch: \"l1\"", "        nodes: \"h[1-2]\"")
                .containsSubsequence("      - switch: \"s1\"", "        children: \"l[1-2]\"");
    }

    @Test
    void hostsThatShareTheirLeavesAreABlockAndOneThatLacksAnAdapterStaysInIt() {
        StringWriter text = new StringWriter();
        new SlurmFiles(
                        fabric(
                                "h1-l1 h2-l2 h3-l1 h4-l2 h5-l2 h6-l3 h7-l3 h8-l3 l1-s l2-s l3-s",
                                0,
                                "h1",
                                "a1 mlx5_0",
                                "h2",
                                "a1 mlx5_1",
                                "h3",
                                "a2 mlx5_0",
                                "h4",
                                "a2 mlx5_1",
                                "h5",
                                "a3 mlx5_1",
                                "h7",
                                "",
                                "h8",
                                ""),
                        Set.of(),
                        Map.of(),
                        warnings::add)
                .blocks(new PrintWriter(text));
        assertThat(text.toString().lines().skip(1))
                .containsExactly("BlockName=l1 Nodes=a[1-3]", "BlockName=l3 Nodes=h6", "BlockSizes=1");
        assertThat(warnings).hasSize(2).first().asString().startsWith("left out 2 adapters");
    }
}
