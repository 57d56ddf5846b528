package org.ibscope.kubernetes.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostsBySwitch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class TierLabelsTest {
    /** Each word is a cable, such as "h1.0-leaf1" from adapter 0 of the host h1. */
    private static Map<String, List<String>> labels(String cables) {
        FabricBuilder builder = new FabricBuilder();
        Map<String, PortId> last = new HashMap<>();
        for (String cable : cables.split("\\s+")) {
            String[] ends = cable.split("-");
            for (String end : ends) {
                if (!last.containsKey(end)) {
                    Guid guid = new Guid(100 - last.size());
                    builder.node(guid, end.contains(".") ? NodeType.CA : NodeType.SWITCH, 8)
                            .description(end.replace(".", " mlx5_"));
                    last.put(end, new PortId(guid, 0));
                }
                last.compute(end, (name, port) -> new PortId(port.node(), port.port() + 1));
            }
            builder.connect(last.get(ends[0]), last.get(ends[1]));
        }
        Fabric fabric = builder.build();
        return new TierLabels(fabric, new HostsBySwitch(fabric, Set.of(), Map.of(), warning -> {}).groups()).byHost();
    }

    @Test
    void podsDifferAtTheSpinesAndMeetAtTheCore() {
        assertThat(labels("""
                        h1.0-leaf1 h2.0-leaf2 h3.0-leaf3 h4.0-leaf4
                        leaf1-spine2 leaf1-spine1 leaf2-spine2 leaf3-spine3 leaf4-spine3 spine2-core spine1-core spine3-core"""))
                .isEqualTo(Map.of(
                        "h1", List.of("leaf1", "spine1", "core"),
                        "h2", List.of("leaf2", "spine1", "core"),
                        "h3", List.of("leaf3", "spine3", "core"),
                        "h4", List.of("leaf4", "spine3", "core")));
    }

    @Test
    void railsAreOneGroupEvenForAHostThatLacksAnAdapter() {
        assertThat(labels("""
                        h1.0-a1 h1.1-a2 h2.0-a1 h2.1-a2 h3.1-a2 h4.0-b2 h4.1-b1
                        a1-spine1 b2-spine1 a2-spine2 b1-spine2"""))
                .isEqualTo(Map.of(
                        "h1", List.of("a1", "spine1"),
                        "h2", List.of("a1", "spine1"),
                        "h3", List.of("a1", "spine1"),
                        "h4", List.of("b1", "spine1")));
    }

    @Test
    void aSingleSwitchIsOneTier() {
        assertThat(labels("h1.0-_only")).isEqualTo(Map.of("h1", List.of("x_only")));
    }
}
