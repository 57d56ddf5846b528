package org.ibscope.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimTransportTest {
    /** A square of switches with a shortcut from s1 to s3. The LIDs are 1 to 6, in the order of mention. */
    private final SimFixture sim =
            new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-s2:1 s2:2-s3:1 s3:2-s4:1 s4:2-s1:3 s1:4-s3:3 s3:4-h2:2"));

    private final MadSession session = sim.open();

    @AfterEach
    void close() {
        sim.close();
    }

    private Reply<NodeDescription> ask(Address address) {
        return session.call(Request.get(address, NodeDescription.LAYOUT, 0));
    }

    private String name(Address address) {
        return ask(address).data().text(NodeDescription.TEXT);
    }

    private static Address lid(int value) {
        return Address.of(new Lid(value));
    }

    private long outPort(int switchLid, int lid) {
        return session.get(lid(switchLid), LinearForwardingTable.LAYOUT, 0).get(LinearForwardingTable.PORTS, lid);
    }

    @Test
    void answersByLidByRouteAndByBoth() {
        assertThat(name(lid(6))).isEqualTo("h2");
        assertThat(name(Address.of(Route.parse("0,1,2,2")))).isEqualTo("s3");
        assertThat(name(Address.of(new Lid(4), Route.parse("0,2")))).isEqualTo("s4");
        assertThat(ask(lid(7)).ok()).isFalse();
    }

    @Test
    void aHostDoesNotForward() {
        assertThat(ask(Address.of(Route.parse("0,1,4,4,2"))).ok()).isFalse();
    }

    @Test
    void routesTakeTheFewestHopsAndFollowAPulledCable() {
        assertThat(outPort(2, 6)).isEqualTo(4);
        sim.plant("pull s1 4", "dead s2");
        assertThat(outPort(2, 6)).isEqualTo(3);
        assertThat(name(lid(6))).isEqualTo("h2");
        sim.plant("plug s3 3");
        assertThat(outPort(2, 6)).isEqualTo(4);
    }

    @Test
    void theEngineRidesOutBusyAndRedirectButNotForever() {
        sim.plant("busy h2 3", "redirect h2 once", "counter h2 2 SymbolErrorCounter=70000");
        assertThat(session.get(lid(6), PortCounters.LAYOUT, 0).get(PortCounters.SYMBOL_ERRORS))
                .isEqualTo(65535);
        assertThat(sim.asked).hasSize(5);
        sim.plant("redirect h2 forever");
        assertThatThrownBy(() -> session.get(lid(6), PortCounters.LAYOUT, 0)).hasMessageContaining("redirected");
    }

    @Test
    void aWrongKeyOrALongDelayLooksLikeATimeout() {
        sim.plant("mkey h2 0x55", "delay s4 40");
        assertThat(ask(lid(6)).failure().kind()).isEqualTo(MadException.Kind.NO_ANSWER);
        assertThat(ask(lid(5)).failure().kind()).isEqualTo(MadException.Kind.NO_ANSWER);
        MadSession better = sim.open(SessionOptions.DEFAULT.withMKey(0x55).withTimeoutMillis(1000));
        assertThat(better.get(lid(6), PortInfo.LAYOUT, 0).get(PortInfo.M_KEY)).isEqualTo(0x55);
        assertThat(better.get(lid(5), NodeInfo.LAYOUT, 0).get(NodeInfo.GUID)).isEqualTo(5);
    }

    @Test
    void aFaultMayBeInAnyLetterCase() {
        sim.plant("LOSS SWITCHES 0", "COUNTER H2 2 SYMBOLERRORCOUNTER=7+0/S");
        assertThat(session.get(lid(6), PortCounters.LAYOUT, 0).get(PortCounters.SYMBOL_ERRORS))
                .isEqualTo(7);
    }

    @Test
    void aPortOwnsAllTheLidsOfItsLmc() {
        sim.plant("lmc 2");
        int base = session.get(Address.of(Route.parse("0,1,4,4")), PortInfo.LAYOUT, 0)
                .getInt(PortInfo.LID);
        assertThat(base % 4).isZero();
        assertThat(name(lid(base + 3))).isEqualTo("h2");
    }

    @Test
    void countersGrow() throws InterruptedException {
        sim.plant("counter h2 2 PortXmitData=5+1000000/s");
        Thread.sleep(2);
        assertThat(session.get(lid(6), PortCountersExtended.LAYOUT, 0).get(PortCountersExtended.XMIT_DATA))
                .isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource({
        "melt s1, no fault 'melt'",
        "dead s9, no node is named 's9'",
        "dead s1 now, did not expect 'now'",
        "loss s1 101, not between",
        "pull s1 9, has no cable",
        "pull s1, expected a port",
        "counter s1 1 Bad=1, no counter"
    })
    void aBadFaultIsRefusedAndChangesNothing(String fault, String message) {
        assertThatThrownBy(() -> sim.plant(fault))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(name(lid(2))).isEqualTo("s1");
    }

    @Test
    void aLidAboveTheTablesTopHasNoPortAndIsNotAskedFor() {
        assertThat(LinearForwardingTable.port(session, lid(2), new Lid(6))).isEqualTo(4);
        sim.asked.clear();
        assertThat(LinearForwardingTable.port(session, lid(2), new Lid(7))).isEqualTo(LinearForwardingTable.NO_PORT);
        assertThat(sim.asked).noneMatch(request -> request.startsWith("19 "));
    }
}
