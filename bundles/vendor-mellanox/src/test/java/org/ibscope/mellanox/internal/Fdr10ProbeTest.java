package org.ibscope.mellanox.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Fdr10ProbeTest {
    @ParameterizedTest
    @CsvSource({
        "0x2c9, 0xc738, 4, 0, true",
        "0x2c9, 0x1003, 4, 0, true",
        "0x119f, 0x1b02, 4, 0, true",
        "0x2c9, 0x1b02, 4, 0, false",
        "0x2c9, 0xbd36, 4, 0, false",
        "0x2c9, 0xc738, 2, 0, false",
        "0x2c9, 0xc738, 4, 1, false"
    })
    void asksOnlyKnownDevicesAboutLinksThatReadAsQdr(
            int vendor, int device, int speed, int extendedSpeed, boolean asked) {
        Data<NodeInfo> node = NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.VENDOR_ID, vendor)
                .set(NodeInfo.DEVICE_ID, device)
                .build();
        Data<PortInfo> port = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.CAPABILITY_MASK, PortInfo.HAS_EXTENDED_SPEEDS)
                .set(PortInfo.SPEED_ACTIVE, speed)
                .set(PortInfo.EXT_SPEED_ACTIVE, extendedSpeed)
                .build();
        assertThat(new Fdr10Probe().appliesTo(node, new LinkSettings(port, port, null)))
                .isEqualTo(asked);
    }
}
