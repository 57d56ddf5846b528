package org.ibscope.counters.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.internal.PerformanceClient;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;

class CounterReaderTest {
    @Test
    void aLidWithinAnotherPortsRangeIsNotRead() {
        FabricBuilder fabric = new FabricBuilder();
        Data.Builder<PortInfo> up = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.STATE, PortInfo.ACTIVE)
                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP);
        fabric.node(new Guid(1), NodeType.CA, 1).port(1).info(up.build()).lid(new Lid(2), 1);
        fabric.node(new Guid(2), NodeType.CA, 1).port(1).info(up.build()).lid(new Lid(3), 0);
        try (SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-h2:1"))) {
            CounterReader.Reading reading = new CounterReader(
                            new PerformanceClient(),
                            Map::of,
                            fabric.build(),
                            sim.open(SessionOptions.DEFAULT.withTimeoutMillis(1000)),
                            false,
                            port -> true)
                    .read(status -> {});
            assertThat(reading.values()).containsOnlyKeys(new PortId(new Guid(1), 1));
            assertThat(reading.gaps())
                    .singleElement()
                    .extracting(Gap::problem)
                    .asString()
                    .contains("share a LID");
        }
    }
}
