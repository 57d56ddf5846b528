package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RateRuleTest {
    @TempDir
    Path folder;

    /** Cables an adapter to port 1 of a switch. The adapter has 4xNDR enabled, and the switch all up to {@code most}. */
    private static Consumer<PortReading> cabledTo(int switchPorts, String most, LinkSpeed cable) {
        FabricBuilder fabric = new FabricBuilder();
        PortId own = new PortId(new Guid(1), 1);
        fabric.node(own.node(), NodeType.CA, 1).port(1).info(enabled("4xNDR"));
        FabricBuilder.NodeBuilder leaf = fabric.node(new Guid(2), NodeType.SWITCH, switchPorts);
        Stream.of(0, 1).forEach(port -> leaf.port(port).info(enabled(most)));
        Fabric both =
                fabric.connect(own, new PortId(new Guid(2), 1)).origin(own).build();
        return reading -> {
            reading.cable = new AdapterCheck.OwnCable(both, true);
            reading.results.put(
                    null,
                    new AdapterCheck.Result(
                            Map.of(), List.of(), 0, Map.of(), new AdapterCheck.Hardware(List.of(), cable)));
        };
    }

    private static Data<PortInfo> enabled(String most) {
        LinkRate rate = LinkRate.parse(most);
        return PortInfo.LAYOUT
                .builder()
                .set(PortInfo.CAPABILITY_MASK, PortInfo.HAS_EXTENDED_SPEEDS)
                .set(PortInfo.WIDTH_ENABLED, rate.widthCode() | LinkWidth.X2.code())
                .set(PortInfo.EXT_SPEED_ENABLED, 2L * rate.speedCode() - 1)
                .build();
    }

    @Test
    void twoLanesAreAFaultOnlyWhereBothEndsCanDoFour() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.get(0).rate = "2xNDR";
        assertThat(host.run()).isEqualTo("IB OK: 1 port Active at 2xNDR");
        host.get(0).more = cabledTo(64, "2xNDR", null);
        assertThat(host.run()).startsWith("IB OK");
        host.get(0).more = cabledTo(128, "4xNDR", null);
        assertThat(host.run()).as("half of a split port").startsWith("IB OK");
        host.get(0).more = cabledTo(64, "4xNDR", null);
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_0 port 1 runs at 2x, though both ends can do 4x");
        host.get(0).more = reading -> reading.reached = Evidence.missing("the other end is silent", "");
        assertThat(host.run()).startsWith("IB UNKNOWN");
        host.get(0).more = cabledTo(64, "4xNDR", null);
        assertThat(host.run("--expect-width", "2x")).startsWith("IB OK");
    }

    @Test
    void oneLaneIsAFaultButForAPlaneOfXdr() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.get(0).rate = "1xNDR";
        host.get(1).rate = "1xXDR";
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_0 port 1 runs at 1x");
    }

    @Test
    void sdrIsAFaultAtTheFirstRunIfMoreIsMeant() {
        MadeUpHost alone = new MadeUpHost(folder, 1);
        alone.forget = true;
        alone.get(0).rate = "4xSDR";
        alone.get(0).more = cabledTo(64, "4xNDR", null);
        assertThat(alone.run()).isEqualTo("IB FAULT: mlx5_0 port 1 runs at SDR, though both ends can do NDR");
        assertThat(alone.run("--expect-speed", "SDR")).startsWith("IB OK");
        MadeUpHost pair = new MadeUpHost(folder, 2);
        pair.get(1).rate = "4xSDR";
        assertThat(pair.run()).isEqualTo("IB FAULT: mlx5_1 port 1 runs at SDR, and another port at NDR");
    }

    @Test
    void aRateThatFellFailsUntilItIsExpected() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.run();
        host.get(0).rate = "2xHDR";
        host.run();
        assertThat(host.run())
                .isEqualTo(
                        "IB FAULT: mlx5_0 port 1 runs at HDR, and ran at NDR; mlx5_0 port 1 runs at 2x, and ran at 4x");
        assertThat(host.run("--expect-speed", "HDR", "--expect-width", "2x")).startsWith("IB OK");
        assertThat(host.run("--expect-speed", "NDR")).isEqualTo("IB FAULT: mlx5_0 port 1 runs at HDR, not NDR");
    }

    @Test
    void aSlowerPortIsAFaultOnlyIfItsSwitchAndItsCableCanDoMore() {
        MadeUpHost host = new MadeUpHost(folder, 2);
        host.get(1).rate = "4xHDR";
        host.get(1).more = cabledTo(40, "4xHDR", LinkSpeed.NDR);
        assertThat(host.run()).startsWith("IB OK");
        host.get(1).more = cabledTo(64, "4xNDR", LinkSpeed.HDR);
        assertThat(host.run()).startsWith("IB OK");
        host.get(1).more = cabledTo(64, "4xNDR", LinkSpeed.NDR);
        assertThat(host.run()).endsWith("runs at HDR, though both ends and the cable can do NDR");
    }

    @Test
    void aRateThatIsNotKnownDoesNotMeetAnExpectation() {
        MadeUpHost host = new MadeUpHost(folder, 1);
        host.get(0).rate = null;
        assertThat(host.run()).startsWith("IB UNKNOWN");
        host.get(0).virtualOf(null);
        assertThat(host.run()).startsWith("IB OK");
        assertThat(host.run("--expect-speed", "NDR"))
                .isEqualTo("IB UNKNOWN: mlx5_0 port 1: it does not report its rate");
    }
}
