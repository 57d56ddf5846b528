package org.ibscope.routing.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.junit.jupiter.api.Test;

class RouteCoverageTest {
    private static final String LINE = "s0:3-h0:1 s1:3-h1:1 s0:1-s1:2";

    @Test
    void wholeTablesAreJudged() {
        Routing routing = new Routed(LINE).analyse();
        assertThat(Status.of(false, routing.routeCoverage(), true)).isEqualTo(Status.PASSED);
        assertThat(routing.creditLoopCoverage().share()).isEqualTo("2 of 2 switches");
    }

    @Test
    void takingEntriesOrTablesAwayNeverClearsAFault() {
        Routed ring = Routed.ring(6).route("s1", "h4", 5);
        assertThat(ring.analyse().findings()).isNotEmpty();
        assertThat(ring.analyse().creditLoops().cycle()).isNotEmpty();
        Random random = new Random(1);
        int hidden = 0;
        for (int round = 0; round < 200; round++) {
            Map<Guid, UnicastTable> left = new HashMap<>();
            ring.unicast.forEach((guid, table) -> {
                UnicastTable part = new UnicastTable(table.top());
                IntStream.rangeClosed(1, table.top()).forEach(lid -> {
                    if (random.nextInt(8) == 0) {
                        part.doubt(lid, lid);
                    } else {
                        part.set(lid, table.port(lid));
                    }
                });
                if (random.nextInt(8) > 0) {
                    left.put(guid, part);
                }
            });
            Routing routing =
                    new Routing(ring.fabric, new Tables(left, Map.of(), List.of()), AdaptiveSwitches.NONE, null);
            hidden += routing.findings().isEmpty() ? 1 : 0;
            assertThat(Status.of(!routing.findings().isEmpty(), routing.routeCoverage(), false))
                    .isIn(Status.FAILED, Status.UNPROVEN);
            assertThat(Status.of(!routing.creditLoops().cycle().isEmpty(), routing.creditLoopCoverage(), false))
                    .isIn(Status.FAILED, Status.UNPROVEN);
        }
        assertThat(hidden).isPositive();
    }

    @Test
    void aMulticastTableIsMissedOnlyWhereOthersWereGiven() {
        Routed line = new Routed(LINE);
        line.multicast.remove(line.node("s1").guid());
        assertThat(line.analyse().routeCoverage().isWhole()).isFalse();
        assertThat(line.analyse().creditLoopCoverage().isWhole()).isTrue();
        line.multicast.clear();
        assertThat(line.analyse().routeCoverage().isWhole()).isTrue();
    }

    @Test
    void tablesWithoutARouteDoNotRuleOutACreditLoop() {
        Routed line = new Routed(LINE);
        line.unicast.replaceAll((guid, table) -> new UnicastTable(table.top()));
        assertThat(line.analyse().creditLoopCoverage().judged()).isEmpty();
    }
}
