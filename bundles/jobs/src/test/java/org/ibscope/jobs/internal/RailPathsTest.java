package org.ibscope.jobs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class RailPathsTest {
    private static List<String> rails(String... adapters) {
        FabricBuilder fabric = new FabricBuilder();
        for (int i = 0; i < adapters.length; i++) {
            fabric.node(new Guid(i + 1), NodeType.CA, 1)
                    .description(adapters[i])
                    .port(1);
        }
        return RailPaths.rails(fabric.build().nodes().stream()
                        .flatMap(node -> node.ports().stream())
                        .toList())
                .stream()
                .map(rail ->
                        rail.stream().map(port -> port.node().name()).sorted().collect(Collectors.joining(",")))
                .toList();
    }

    @Test
    void adaptersOfOneNameAreARailAndAnUnlikeHostIsOnAll() {
        assertThat(rails("a mlx5_0", "a mlx5_1", "b HCA-1", "b HCA-2", "store mlx5_0"))
                .containsExactly("a mlx5_0,b HCA-1,store mlx5_0", "a mlx5_1,b HCA-2,store mlx5_0");
    }

    @Test
    void aHostThatLacksAnAdapterKeepsItsRails() {
        assertThat(rails("a x", "a y", "a z", "b x", "b z")).containsExactly("a x,b x", "a y", "a z,b z");
    }

    @Test
    void hostsThatAreNamedDifferentlyHaveNoRails() {
        assertThat(rails("a mlx5_0", "b mlx5_1")).hasSize(1);
        assertThat(rails("a mlx5_0", "a mlx5_1", "b mlx5_2", "b mlx5_3")).hasSize(1);
    }
}
