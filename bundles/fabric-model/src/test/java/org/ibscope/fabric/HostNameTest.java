package org.ibscope.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostNameTest {
    private static Node adapter(String description, int device) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(NodeInfo.LAYOUT
                        .builder()
                        .set(NodeInfo.NODE_TYPE, NodeType.CA.code())
                        .set(NodeInfo.VENDOR_ID, 0x2c9)
                        .set(NodeInfo.DEVICE_ID, device)
                        .build())
                .description(description);
        return fabric.build().nodes().get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "'node01 mlx5_0 ', node01, mlx5_0",
        "a.b-c HCA-1 (rail 0), a.b-c, HCA-1",
        "mt01, mt01, ''",
        "localhost2 ibp1s0, localhost2, ibp1s0"
    })
    void splitsADescription(String description, String host, String adapter) {
        assertThat(HostName.of(adapter(description, 0))).contains(new HostName(host, adapter));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "MT4123 ConnectX6   Mellanox Technologies",
                "QLogic Infiniband HCA",
                "localhost HCA-1",
                "localhost.localdomain mlx5_0",
                " HCA-1",
                "mlx5_0",
                "(none) mlx4_0",
                "a[1-9] mlx5_0",
                "a,b mlx5_0"
            })
    void knowsADescriptionThatNamesNoHost(String description) {
        assertThat(HostName.of(adapter(description, 0))).isEmpty();
        assertThat(HostName.isHost(adapter(description, 0))).isTrue();
    }

    @Test
    void knowsAnAggregationNodeByItsNameOrItsDevice() {
        assertThat(List.of(adapter("Mellanox Technologies Aggregation Node", 0), adapter("renamed", 0xcf09)))
                .allMatch(HostName::isAggregationNode)
                .allMatch(node -> HostName.of(node).isEmpty());
    }
}
