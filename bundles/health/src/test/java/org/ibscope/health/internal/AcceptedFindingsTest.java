package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedFindingsTest {
    private static final PortId LEAF = new PortId(new Guid(1), 4),
            HOST = new PortId(new Guid(2), 1),
            OTHER = new PortId(new Guid(1), 5);
    private static final Fabric FABRIC = fabric();

    @TempDir
    Path folder;

    private static Fabric fabric() {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(LEAF.node(), NodeType.SWITCH, 8).description("rack 1 leaf");
        fabric.node(HOST.node(), NodeType.CA, 1).description("node01 mlx5_0");
        return fabric.connect(LEAF, HOST).build();
    }

    private AcceptedFindings read(String text) throws IOException {
        return new AcceptedFindings(List.of(Files.writeString(folder.resolve("accepted"), text)), id -> {});
    }

    private static Finding at(Severity severity, PortId... ports) {
        return new Finding(severity, "slow", "", List.of(ports));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "link-speed | true",
                "link-width | false",
                "Link-Speed NODE01 # an old adapter | true",
                "link-speed \"rack 1 leaf\" port 4 | true",
                "link-speed;0x1;4 | true",
                "link-speed 0x1 5 | false",
                "link-speed node0 | false"
            })
    void eitherEndNamesACable(String line, boolean covered) throws IOException {
        assertThat(read(line).covers("link-speed", at(Severity.WARNING, LEAF, HOST), FABRIC))
                .isEqualTo(covered);
    }

    @Test
    void onePortDoesNotHideAFindingAboutSeveral() throws IOException {
        assertThat(read("x 0x1 4").covers("x", at(Severity.ERROR, LEAF, OTHER), FABRIC))
                .isFalse();
        assertThat(read("x 0x1 4\nx 0x1 5").covers("x", at(Severity.ERROR, LEAF, OTHER), FABRIC))
                .isTrue();
    }

    @Test
    void anEarlierReportCoversNothingWorseOrWider() throws IOException {
        AcceptedFindings accepted = read(Json.report()
                .put("findings", List.of(at(Severity.WARNING, LEAF, HOST).json("x", FABRIC)))
                .line());
        assertThat(accepted.covers("x", at(Severity.WARNING, LEAF, HOST), FABRIC))
                .isTrue();
        assertThat(accepted.covers("x", at(Severity.ERROR, LEAF, HOST), FABRIC)).isFalse();
        assertThat(accepted.covers("x", at(Severity.WARNING, LEAF, HOST, OTHER), FABRIC))
                .isFalse();
    }

    @Test
    void aBadFileIsNamedWithItsPlace() {
        assertThatThrownBy(() -> read("\nx rack 1 leaf 4")).hasMessageContaining("accepted, line 2", "quotes");
        assertThatThrownBy(() -> read("{\"findings\": [{\"check\": 7}]}"))
                .hasMessageEndingWith("accepted, at findings[0].check: expected text");
        assertThatThrownBy(() -> read("{\"findings\": [\n{")).hasMessageEndingWith("line 2: the file breaks off");
    }
}
