package org.ibscope.fabric.names;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class PortIndexTest {
    @Test
    void everySpellingOfAPortFindsIt() {
        FabricBuilder fabric = new FabricBuilder();
        var dual = fabric.node(new Guid(0xa088c20300001000L), NodeType.CA, 2).description("gpu014 mlx5_5");
        dual.port(1).guid(new Guid(0xa088c20300001001L)).lid(new Lid(8), 1);
        dual.port(2).guid(new Guid(0xa088c20300001002L)).lid(new Lid(10), 1);
        fabric.node(new Guid(0x200000), NodeType.CA, 1)
                .description("gpu014 mlx5_6")
                .port(1);
        PortIndex index = new PortIndex(fabric.build());

        for (String name : List.of(
                "gpu014:mlx5_5:2",
                "GPU014 HCA-6 port 2",
                "gpu014:mlx5_5/2",
                "0xa088c20300001002",
                "a088:c203:0000:1002",
                "fe80::a088:c203:0:1002",
                "fe80:0000:0000:0000:a088:c203:0000:1002",
                "10",
                "0xb")) {
            assertThat(index.find(name)).as(name).map(Port::toString).containsExactly("gpu014 mlx5_5 port 2");
        }
        assertThat(index.find("gpu014:mlx5_5")).hasSize(2).isEqualTo(index.find("0xa088c20300001000"));
        assertThat(index.find("gpu014")).hasSize(3);
        for (String name : List.of("", ":", "gpu014:mlx5_7", "gpu014:mlx5_5:3", "fe80::1", "fe80:::", "12")) {
            assertThat(index.find(name)).as(name).isEmpty();
        }
    }
}
