package org.ibscope.fabric.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class SnapshotFileTest {
    private static final Path FILE = Path.of("saved");

    private static Fabric random(long seed) {
        Random random = new Random(seed);
        FabricBuilder fabric = new FabricBuilder();
        FabricBuilder.NodeBuilder leaf =
                fabric.node(new Guid(-1), NodeType.SWITCH, 200).description("a \"leaf\" \\ \u00e9");
        for (int port = 1; port <= 1 + random.nextInt(5); port++) {
            byte[] bytes = new byte[64];
            random.nextBytes(bytes);
            leaf.port(port + 150)
                    .info(PortInfo.LAYOUT.decode(bytes, 0))
                    .attribute(SmInfo.LAYOUT
                            .builder()
                            .set(SmInfo.KEY, 0x5ec2e7)
                            .set(SmInfo.ACTIVITY, 9)
                            .build());
            fabric.node(new Guid(port), NodeType.CA, 2)
                    .port(2)
                    .guid(new Guid(random.nextLong()))
                    .lid(new Lid(random.nextInt(0x10000)), random.nextInt(8))
                    .rate(LinkRate.parse("2xFDR10"));
            fabric.connect(new PortId(new Guid(-1), port + 150), new PortId(new Guid(port), 2));
        }
        return fabric.origin(new PortId(new Guid(1), 2))
                .gap(new Gap(List.of(new PortId(new Guid(-1), 9)), "silent", "reset it", Gap.Cause.SILENT_NEIGHBOR))
                .build();
    }

    private static Fabric parse(String text) {
        return SnapshotFile.fabric(JsonInput.parse(FILE, text));
    }

    @Property(tries = 50, seed = "6")
    void aFabricComesBackAsItWasButForItsKeys(@ForAll long seed) {
        Fabric fabric = random(seed);
        String text = SnapshotFile.encode(fabric).line();
        Fabric read = parse(text);
        assertThat(text).doesNotContain("5ec2e7");
        assertThat(read.gaps()).isEqualTo(fabric.gaps());
        assertThat(read.links()).hasToString(fabric.links().toString());
        assertThat(SnapshotFile.encode(read).line()).isEqualTo(text);
    }

    @Property(tries = 400, seed = "7")
    void damageIsRefusedByNameOrReadButNeverCrashes(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(SnapshotFile.encode(random(seed)).line());
        int at = random.nextInt(text.length());
        text.replace(
                at,
                at + random.nextInt(4),
                List.of("", "9", "999", "null", "\"", "[]", "-").get(random.nextInt(7)));
        assertThat(
                        Optional.ofNullable(
                                org.assertj.core.api.Assertions.catchThrowable(() -> parse(text.toString())))
                                .stream())
                .allSatisfy(thrown ->
                        assertThat(thrown).isInstanceOf(InputException.class).hasMessageStartingWith("saved"));
    }

    @Test
    void aLaterVersionIsRefused() {
        assertThatThrownBy(() -> parse(SnapshotFile.encode(random(1)).line().replace("\"version\":2", "\"version\":3")))
                .hasMessageContaining("format version 3");
    }
}
