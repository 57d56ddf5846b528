package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which entry of the partition table a general MAD takes, and what its timeout says. */
class PartitionTest {
    private final Wire wire = new Wire();
    private final Dispatcher dispatcher = new Dispatcher(wire, EngineSettings.of(name -> null));
    private long now;

    private Exchange<?> submit(SessionOptions options, int lid, Layout<?> layout) {
        Exchange<?> exchange = new Exchange<>(
                Request.get(Address.of(new Lid(lid)), layout, 0),
                new SessionState(options),
                new Mailbox(),
                reply -> {});
        dispatcher.submit(exchange, now);
        return exchange;
    }

    private Wire.Sent last() {
        return wire.sent.get(wire.sent.size() - 1);
    }

    private String timeOut(SessionOptions options, int lid, Layout<?> layout) {
        Exchange<?> exchange = submit(options, lid, layout);
        while (exchange.ok()) {
            dispatcher.received(last().timeOut(), now);
        }
        return exchange.failure().getMessage();
    }

    @ParameterizedTest
    @CsvSource({
        "ffff 8001, 0, false",
        "8001 0 ffff, 2, false",
        "8001 7fff, 1, true",
        "7fff 8001 ffff, 2, false",
        "8001 8002, 0, false"
    })
    void takesTheDefaultKeyAndPrefersFullMembership(String table, int index, boolean limited) {
        wire.port = Wire.portWith(Arrays.stream(table.split(" "))
                .map(key -> Integer.parseInt(key, 16))
                .toArray(Integer[]::new));
        submit(SessionOptions.DEFAULT, 5, PortCounters.LAYOUT);
        assertThat(last().to().pKeyIndex()).isEqualTo(index);
        assertThat(wire.port.isLimitedMember()).isEqualTo(limited);
    }

    @Test
    void anEntryThatWasNamedWinsEvenIfItIsTheFirst() {
        wire.port = Wire.portWith(0x8001, 0x7fff);
        assertThat(timeOut(SessionOptions.DEFAULT.withPKeyIndex(0), 5, PortCounters.LAYOUT))
                .doesNotContain("limited");
        assertThat(wire.sent).allMatch(sent -> sent.to().pKeyIndex() == 0);
    }

    @Test
    void aChangedTableCostsOneTry() {
        Exchange<?> exchange = submit(SessionOptions.DEFAULT, 5, PortCounters.LAYOUT);
        wire.port = Wire.portWith(0x8001, 0xffff);
        now += 1001;
        dispatcher.received(last().timeOut(), now);
        dispatcher.received(last().answer(0), now);
        submit(SessionOptions.DEFAULT, 6, PortCounters.LAYOUT);
        assertThat(wire.sent).extracting(sent -> sent.to().pKeyIndex()).containsExactly(0, 1, 1);
        assertThat(exchange.ok()).isTrue();
    }

    @Test
    void aTimeoutNamesLimitedMembershipOnlyWhereThatCanBeTheCause() {
        wire.port = Wire.portWith(0x7fff);
        assertThat(timeOut(SessionOptions.DEFAULT, 5, PortCounters.LAYOUT))
                .contains("test0 port 1 is a limited member", "the subnet manager's host");
        assertThat(timeOut(SessionOptions.DEFAULT, 1, PortCounters.LAYOUT)).endsWith("3 tries");
        assertThat(timeOut(SessionOptions.DEFAULT, 5, NodeRecord.LAYOUT)).endsWith("3 tries");
        assertThat(timeOut(SessionOptions.DEFAULT, 5, NodeInfo.LAYOUT)).endsWith("3 tries");
    }
}
