package org.ibscope.fabric.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

class CacheFileTest {
    private static final PortId SWITCH = new PortId(new Guid(1), 130), HOST = new PortId(new Guid(2), 2);

    private static byte[] cache() throws IOException {
        FabricBuilder fabric = new FabricBuilder();
        Data.Builder<PortInfo> info = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.M_KEY, 0x5ec2e7)
                .set(PortInfo.WIDTH_ACTIVE, 2)
                .set(PortInfo.SPEED_ACTIVE, 2);
        FabricBuilder.NodeBuilder top =
                fabric.node(SWITCH.node(), NodeType.SWITCH, 200).description("x".repeat(64));
        top.port(130).info(info.build());
        top.port(0).info(info.set(PortInfo.LID, 40000).build());
        fabric.node(HOST.node(), NodeType.CA, 2)
                .description("host")
                .port(2)
                .guid(new Guid(-4))
                .info(info.set(PortInfo.LID, 8).set(PortInfo.LMC, 3).build());
        Path file = Files.createTempFile("sample", ".cache");
        try {
            CacheFile.write(file, fabric.connect(SWITCH, HOST).build(), 1);
            return Files.readAllBytes(file);
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void readsWhatItWroteWithoutTheKey() throws IOException {
        Fabric fabric = TopologyFileTest.read(cache());
        Link link = fabric.links().get(0);
        assertThat(fabric.complete()).isTrue();
        assertThat(link + " " + link.rate()).isEqualTo("x".repeat(64) + " port 130 <-> host port 2 4xDDR");
        assertThat(List.<Object>of(
                        link.a().lid().value(),
                        link.b().guid().value(),
                        link.b().lmc()))
                .containsExactly(40000, -4L, 3);
        assertThat(HexFormat.of().formatHex(cache())).doesNotContain("5ec2e7");
    }

    @Test
    void aCacheCutAnywhereIsIncompleteOrRefused() throws IOException {
        byte[] whole = cache();
        for (int length = 4; length < whole.length; length++) {
            try {
                assertThat(TopologyFileTest.read(Arrays.copyOf(whole, length)).complete())
                        .isFalse();
            } catch (InputException e) {
                assertThat(e).hasMessageMatching(".*(within its header|no whole node)");
            }
        }
    }

    @Property(seed = "1", tries = 300)
    void damageGivesAFabricOrAnErrorThatNamesTheFile(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = cache();
        random.ints(8, 4, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
        try {
            assertThat(TopologyFileTest.read(bytes).nodes()).isNotEmpty();
        } catch (InputException e) {
            assertThat(e).hasMessageMatching("cannot use the cache .*\\.topo: .+");
        }
    }
}
