package org.ibscope.counters.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.mad.pm.Counter.RCV_DATA;
import static org.ibscope.mad.pm.Counter.SYMBOL_ERRORS;
import static org.ibscope.mad.pm.Counter.VL15_DROPPED;
import static org.ibscope.mad.pm.Counter.XMIT_DATA;
import static org.ibscope.mad.pm.Counter.XMIT_DISCARDS;
import static org.ibscope.mad.pm.Counter.XMIT_WAIT;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;

class PortRowTest {
    private static final long SECOND = 1_000_000_000;

    private final Port port = port();

    private static Port port() {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.CA, 1).port(1).rate(LinkRate.parse("4xHDR"));
        return fabric.build().port(new PortId(new Guid(1), 1));
    }

    private PortRow totals(Map<Counter, Long> counts, Counter... saturated) {
        return new PortRow(port, CounterValues.of(counts, Set.of(saturated), 0), null, false, 1);
    }

    private PortRow rates(Map<Counter, Long> before, Map<Counter, Long> twoSecondsLater) {
        return new PortRow(
                port,
                CounterValues.of(twoSecondsLater, Set.of(), 2 * SECOND),
                CounterValues.of(before, Set.of(), 0),
                true,
                1);
    }

    @Test
    void dataCountsWordsOfFourBytesAndTheBusierDirectionIsTheLoad() {
        PortRow row = rates(Map.of(XMIT_DATA, 0L, RCV_DATA, 0L), Map.of(XMIT_DATA, 1000L, RCV_DATA, 6_250_000_000L));
        assertThat(row.perSecond(XMIT_DATA)).isEqualTo(2000);
        assertThat(row.utilization()).isEqualTo(0.5);
        assertThat(totals(Map.of(XMIT_DATA, 10L)).amount(XMIT_DATA)).isEqualTo(40);
    }

    @Test
    void whatWasNotReadOrWasClearedHasNoRate() {
        assertThat(new PortRow(port, null, null, false, 1).amount(SYMBOL_ERRORS))
                .isNull();
        assertThat(totals(Map.of(SYMBOL_ERRORS, 9L)).perSecond(SYMBOL_ERRORS)).isNull();
        PortRow cleared = rates(Map.of(SYMBOL_ERRORS, 9L), Map.of(SYMBOL_ERRORS, 2L));
        assertThat(cleared.wasReset(SYMBOL_ERRORS)).isTrue();
        assertThat(cleared.utilization()).isNull();
    }

    @Test
    void aFullCounterOutranksAnyNumberAndRoutineDropsComeLast() {
        PortRow full = totals(Map.of(SYMBOL_ERRORS, 65_535L), SYMBOL_ERRORS),
                many = totals(Map.of(SYMBOL_ERRORS, 1_000_000L)),
                one = totals(Map.of(SYMBOL_ERRORS, 1L)),
                routine = totals(Map.of(VL15_DROPPED, 5000L));
        assertThat(Stream.of(routine, one, many, full).sorted(PortRow.order(PortRow.Ranking.ERRORS)))
                .containsExactly(full, many, one, routine);
    }

    @Test
    void aDiscardOutranksAnyWait() {
        PortRow waits = totals(Map.of(XMIT_WAIT, 1L << 40)), discards = totals(Map.of(XMIT_DISCARDS, 1L));
        assertThat(Stream.of(waits, discards).sorted(PortRow.order(PortRow.Ranking.CONGESTION)))
                .containsExactly(discards, waits);
    }
}
