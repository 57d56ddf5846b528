package org.ibscope.routing.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.junit.jupiter.api.Test;

class RouteComparisonTest {
    private static final Guid SWITCH = new Guid(1);

    /** A switch, and two hosts with these LIDs. */
    private static Fabric fabric(int first, int second) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(SWITCH, NodeType.SWITCH, 4).description("leaf");
        fabric.node(new Guid(2), NodeType.CA, 1).description("a").port(1).lid(new Lid(first), 0);
        fabric.node(new Guid(3), NodeType.CA, 1).description("b").port(1).lid(new Lid(second), 0);
        return fabric.build();
    }

    /** By LID, from 1. */
    private static UnicastTable table(int... ports) {
        UnicastTable table = new UnicastTable(2);
        IntStream.range(0, ports.length).forEach(at -> table.set(at + 1, ports[at]));
        return table;
    }

    private static Comparison.Result to(Fabric fabric, UnicastTable table) {
        return RouteComparison.compare(fabric(1, 2), Map.of(SWITCH, table(1, 2)), fabric, Map.of(SWITCH, table));
    }

    @Test
    void routesAreMatchedByTheirPortsAndNotByLid() {
        assertThat(to(fabric(2, 1), table(2, 1)).changes()).isEmpty();
        assertThat(to(fabric(1, 2), table(3)).changes())
                .extracting(Comparison.Change::message)
                .containsExactly("Routes to 2 ports changed: 2 of 2 entries, on leaf; no route is left in 1 of them");
    }

    @Test
    void anEntryThatWasNotReadIsNoChangeAndNoProof() {
        UnicastTable partly = table(1);
        partly.doubt(2, 2);
        assertThat(to(fabric(1, 2), partly).changes()).isEmpty();
        assertThat(to(fabric(1, 2), partly).coverage().isWhole()).isFalse();
    }
}
