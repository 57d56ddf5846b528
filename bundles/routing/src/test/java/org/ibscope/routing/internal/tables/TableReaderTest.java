package org.ibscope.routing.internal.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.SessionOptions;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;

class TableReaderTest {
    private static final String CHAIN = "s1:1-h1:1 s1:2-s2:1 s2:2-s3:1 s2:3-s4:1 s3:2-h2:1";

    private static Tables readAfter(String... faults) {
        try (SimFixture sim = new SimFixture(SimFixture.fabric(CHAIN))) {
            Fabric fabric =
                    new Scanner().scan(sim.open(SessionOptions.DEFAULT.withTimeoutMillis(2000)), false, status -> {});
            return TableReader.all(
                    sim.plant(faults).open(SessionOptions.DEFAULT.withTimeoutMillis(20)), fabric, status -> {});
        }
    }

    @Test
    void stopsWhenACableOnTheWayHasGone() {
        assertThatThrownBy(() -> readAfter("pull s1 2"))
                .hasMessageContaining("port 2 of the node at 0,1 has lost its link");
    }

    @Test
    void switchesThatFallSilentShareOneGapAndCostNoOtherTable() {
        Tables tables = readAfter("dead s3", "dead s4");
        assertThat(tables.gaps())
                .singleElement()
                .satisfies(gap -> assertThat(gap.ports())
                        .containsExactly(new PortId(new Guid(4), 0), new PortId(new Guid(5), 0)));
    }
}
