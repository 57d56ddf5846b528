package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;

class RateChecksTest {
    private final FabricBuilder fabric = new FabricBuilder();
    private final Map<Integer, FabricBuilder.NodeBuilder> switches = new HashMap<>();
    private int hosts;

    private static Data<PortInfo> info(String active, String enabled, String supported) {
        Data.Builder<PortInfo> info =
                PortInfo.LAYOUT.builder().set(PortInfo.CAPABILITY_MASK, PortInfo.HAS_EXTENDED_SPEEDS);
        rate(info, active, PortInfo.WIDTH_ACTIVE, PortInfo.EXT_SPEED_ACTIVE, false);
        rate(info, enabled, PortInfo.WIDTH_ENABLED, PortInfo.EXT_SPEED_ENABLED, true);
        rate(info, supported, PortInfo.WIDTH_SUPPORTED, PortInfo.EXT_SPEED_SUPPORTED, true);
        return info.build();
    }

    private static void rate(
            Data.Builder<PortInfo> info, String text, Field<PortInfo> width, Field<PortInfo> speed, boolean lowerToo) {
        LinkRate rate = LinkRate.parse(text);
        info.set(width, rate.widthCode() | (lowerToo ? 1 : 0))
                .set(speed, lowerToo ? rate.speedCode() * 2L - 1 : rate.speedCode());
    }

    /** Hangs hosts on a switch whose ports all take 4xHDR. */
    private void hosts(int count, int leaf, int device, String active, String enabled, String supported) {
        Data<PortInfo> switchPort = info(active, "4xHDR", "4xHDR");
        FabricBuilder.NodeBuilder node = switches.computeIfAbsent(
                leaf,
                unused -> fabric.node(new Guid(leaf), NodeType.SWITCH, 200).description("leaf" + leaf));
        node.port(0).info(switchPort);
        for (int i = 0; i < count; i++) {
            Guid guid = new Guid(1000 + ++hosts);
            fabric.node(NodeInfo.LAYOUT
                            .builder()
                            .set(NodeInfo.GUID, guid.value())
                            .set(NodeInfo.NODE_TYPE, 1)
                            .set(NodeInfo.NUM_PORTS, 1)
                            .set(NodeInfo.DEVICE_ID, device)
                            .build())
                    .description("host" + hosts)
                    .port(1)
                    .info(info(active, enabled, supported));
            node.port(hosts).info(switchPort);
            fabric.connect(new PortId(new Guid(leaf), hosts), new PortId(guid, 1));
        }
    }

    private void healthy(int count) {
        hosts(count, 1, 1, "4xHDR", "4xHDR", "4xHDR");
    }

    private List<String> findings() {
        Snapshot snapshot = Snapshot.of(fabric.build());
        return Stream.of(new LinkWidthCheck(), new LinkSpeedCheck())
                .flatMap(check -> check.run(snapshot).stream())
                .map(finding -> finding.severity() + " " + finding.message() + " / " + finding.advice())
                .toList();
    }

    @Test
    void aLinkBelowWhatBothEndsEnableIsReportedOnceEvenAlone() {
        hosts(1, 1, 1, "4xEDR", "4xHDR", "4xHDR");
        assertThat(findings())
                .singleElement()
                .asString()
                .startsWith("warning leaf1 port 1 <-> host1 port 1: runs at EDR, but both ends have HDR enabled");
    }

    @Test
    void aLinkSetBelowItsPeersNamesTheEndToChange() {
        healthy(5);
        hosts(1, 1, 1, "1xHDR", "1xHDR", "4xHDR");
        assertThat(findings())
                .singleElement()
                .asString()
                .contains("runs at 1x, below 5 of the 5", "enabled at host6 port 1");
    }

    @Test
    void olderAdaptersAndSplitPortsAreNoFault() {
        healthy(20);
        hosts(1, 1, 2, "4xEDR", "4xEDR", "4xEDR");
        hosts(2, 1, 1, "2xHDR", "2xHDR", "2xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aWholeLeafSetLowerIsDesign() {
        healthy(30);
        hosts(6, 2, 1, "2xEDR", "2xEDR", "4xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aFabricOfSlowerCablesIsOneNoteButLostLanesAreEachAFault() {
        hosts(10, 1, 1, "4xEDR", "4xHDR", "4xHDR");
        assertThat(findings()).singleElement().asString().startsWith("info ").contains("9 cables like it");
        hosts(4, 2, 2, "1xHDR", "4xHDR", "4xHDR");
        assertThat(findings())
                .filteredOn(finding -> finding.startsWith("warning"))
                .hasSize(4);
    }

    @Test
    void twoCablesThatDifferShowNothing() {
        healthy(1);
        hosts(1, 1, 1, "4xFDR", "4xFDR", "4xHDR");
        assertThat(findings()).isEmpty();
    }

    @Test
    void withNoRateKnownTheyAreSkipped() {
        assertThat(new LinkSpeedCheck().reasonToSkip(Snapshot.of(fabric.build())))
                .hasValue("no cable's speed is known");
    }
}
