package org.ibscope.pma.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.PmPort;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeTest {
    private static final PmPort PORT = new PmPort(Address.of(new Lid(3)), 1);

    private static CounterValues read(SimFixture sim, Counter counter, String value) {
        List<CounterValues> read = new ArrayList<>();
        new PerformanceClient()
                .sweep(
                        sim.plant("counter h2 1 " + value).open(),
                        List.of(PORT),
                        Set.of(counter),
                        (port, values) -> read.add(values),
                        (port, failure) -> {
                            throw failure;
                        });
        return read.get(0);
    }

    private static Change change(String rate, Counter counter, String before, String after) {
        try (SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-h2:1=" + rate))) {
            CounterValues first = read(sim, counter, before);
            return read(sim, counter, after).since(first, counter).orElseThrow();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1xEDR", "2xEDR", "4xEDR"})
    void aWordIsFourBytesAtAnyWidth(String rate) {
        Change change = change(rate, Counter.XMIT_DATA, "PortXmitData=500", "PortXmitData=1500");
        assertThat(change.gain()).isEqualTo(1000);
        assertThat(Math.round(
                        change.perSecond().orElseThrow() * change.elapsed().toNanos() / 1e9))
                .isEqualTo(4000);
    }

    @Test
    void aCounterAtItsMaximumTwiceIsSaturatedAndHasNoRate() {
        Change change = change("4xEDR", Counter.LINK_DOWNED, "LinkDownedCounter=255", "LinkDownedCounter=255");
        assertThat(change.kind()).isEqualTo(Change.Kind.SATURATED);
        assertThat(change.perSecond()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 255})
    void aDecreaseIsAResetAndHasNoRate(int before) {
        Change change = change("4xEDR", Counter.LINK_DOWNED, "LinkDownedCounter=" + before, "LinkDownedCounter=7");
        assertThat(change.kind()).isEqualTo(Change.Kind.RESET);
        assertThat(change.perSecond()).isEmpty();
    }
}
