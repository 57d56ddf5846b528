package org.ibscope.pma.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.pma.PmAgent;
import org.ibscope.pma.PmPort;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ResetTest {
    private static final Address SWITCH = Address.of(new Lid(2));
    private final SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1=4xHDR s1:2-h2:1=4xHDR"));
    private final PerformanceClient client = new PerformanceClient();

    @AfterEach
    void close() {
        sim.close();
    }

    @Test
    void allPortsAtOnceAreRefusedWhereTheAgentCannotTakeThem() {
        PmAgent adapter = client.agent(sim.open(SessionOptions.DEFAULT.withWrites()), Address.of(new Lid(1)));
        sim.asked.clear();
        assertThatThrownBy(() -> adapter.read(CounterGroup.BASIC, PortCounters.ALL_PORTS))
                .hasMessageContaining("no AllPortSelect");
        assertThatThrownBy(() -> adapter.reset(CounterGroup.BASIC, List.of(1, PortCounters.ALL_PORTS), 0xffff))
                .hasMessageContaining("no AllPortSelect");
        assertThat(sim.asked).isEmpty();
    }

    static List<CounterGroup<?>> groups() {
        return CounterGroup.ALL.stream()
                .filter(group -> !group.equals(CounterGroup.EXTENDED_SPEEDS))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("groups")
    <T> void aMaskClearsOnlyItsCountersOnItsPort(CounterGroup<T> group) {
        MadSession session = sim.open(SessionOptions.DEFAULT.withWrites());
        PmAgent agent = client.agent(session, SWITCH);
        List<Field<T>> counters =
                group.counters(-1).stream().filter(agent::keeps).toList();
        Random random = new Random(1);
        for (int round = 0; round < 10; round++) {
            counters.forEach(counter ->
                    sim.plant("counter s1 1 " + counter.name() + "=3", "counter s1 2 " + counter.name() + "=3"));
            List<Field<T>> chosen =
                    counters.stream().filter(counter -> random.nextBoolean()).toList();
            client.reset(session, group, Map.of(new PmPort(SWITCH, 2), group.mask(chosen)), (port, failure) -> {
                throw failure;
            });
            Data<T> cleared = agent.read(group, 2);
            Data<T> other = agent.read(group, 1);
            assertThat(counters).isNotEmpty().allSatisfy(counter -> {
                assertThat(cleared.get(counter)).isEqualTo(chosen.contains(counter) ? 0 : 3);
                assertThat(other.get(counter)).isEqualTo(3);
            });
        }
    }
}
