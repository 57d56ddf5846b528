package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.internal.Wire.Sent;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.junit.jupiter.api.Test;

/** Drives the engine's rules step by step, with a clock of its own. */
class DispatcherTest {
    private final Wire wire = new Wire();
    private final Mailbox mailbox = new Mailbox();
    private final List<Exchange<?>> ended = new ArrayList<>();
    private final SessionState caller = new SessionState(SessionOptions.DEFAULT);
    private Dispatcher dispatcher = new Dispatcher(wire, EngineSettings.of(name -> null));
    private int handled;
    private long now;

    private <T> Exchange<T> submit(SessionState from, Request<T> request) {
        Exchange<T> exchange = new Exchange<>(request, from, mailbox, reply -> {});
        dispatcher.submit(exchange, now);
        return exchange;
    }

    private static Request<NodeInfo> smp(int lid) {
        return Request.get(Address.of(new Lid(lid)), NodeInfo.LAYOUT, 0);
    }

    private static Request<PortCounters> general(int lid) {
        return Request.get(Address.of(new Lid(lid), 3), PortCounters.LAYOUT, 0);
    }

    private List<Exchange<?>> ended() {
        try {
            mailbox.collect(ended, 1, 0);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return ended;
    }

    private int inFlight() {
        return wire.sent.size() - handled;
    }

    /** Ends the oldest try in flight. */
    private void step(Function<Sent, Packet> outcome) {
        dispatcher.received(outcome.apply(wire.sent.get(handled++)), now);
    }

    private void finish(Function<Sent, Packet> outcome) {
        while (inFlight() > 0) {
            step(outcome);
        }
    }

    private void advance(long millis) {
        now += millis;
        dispatcher.tick(now);
    }

    @Test
    void keepsEightSmpsAndSixtyFourGeneralMadsInFlight() {
        IntStream.rangeClosed(1, 100).forEach(lid -> submit(caller, general(lid)));
        assertThat(inFlight()).isEqualTo(64);
        IntStream.rangeClosed(1, 100).forEach(lid -> submit(caller, smp(lid)));
        assertThat(inFlight()).isEqualTo(8 + 64);
        finish(sent -> sent.answer(0));
        assertThat(ended()).hasSize(200).allMatch(Reply::ok);
        assertThat(wire.sent.stream().map(sent -> MadHeader.TID.read(sent.mad())))
                .doesNotHaveDuplicates();
    }

    @Test
    void generalMadsYieldWhileMostSmpSlotsAreInUse() {
        IntStream.rangeClosed(1, 8).forEach(lid -> submit(caller, smp(lid)));
        IntStream.rangeClosed(1, 100).forEach(lid -> submit(caller, general(lid)));
        assertThat(inFlight()).isEqualTo(8 + 16);
        IntStream.range(0, 3).forEach(i -> step(sent -> sent.answer(0)));
        assertThat(inFlight()).isEqualTo(5 + 16);
        step(sent -> sent.answer(0));
        assertThat(inFlight()).isEqualTo(4 + 64);
        finish(sent -> sent.answer(0));
        assertThat(ended()).hasSize(108).allMatch(Reply::ok);
    }

    @Test
    void keepsTwoInFlightForOneNodeAcrossCallers() {
        IntStream.range(0, 5).forEach(i -> submit(new SessionState(SessionOptions.DEFAULT), smp(1)));
        assertThat(inFlight()).isEqualTo(2);
    }

    @Test
    void aCallerCanOnlyLowerItsShare() {
        SessionState modest = new SessionState(SessionOptions.DEFAULT.withMaxSmps(1));
        SessionState greedy = new SessionState(SessionOptions.DEFAULT.withMaxSmps(99));
        IntStream.rangeClosed(1, 20).forEach(lid -> submit(modest, smp(lid)));
        assertThat(inFlight()).isEqualTo(1);
        IntStream.rangeClosed(21, 40).forEach(lid -> submit(greedy, smp(lid)));
        assertThat(inFlight()).isEqualTo(8);
    }

    @Test
    void servesCallersAndNodesInTurn() {
        dispatcher = new Dispatcher(wire, new EngineSettings(1, 1, 2, 500, true, WriteLog.of(name -> null)));
        Stream.of(9, 1, 1, 1, 2, 2).forEach(lid -> submit(caller, smp(lid)));
        SessionState other = new SessionState(SessionOptions.DEFAULT);
        Stream.of(3, 3).forEach(lid -> submit(other, smp(lid)));
        finish(sent -> sent.answer(0));
        assertThat(wire.sent.stream().map(sent -> sent.to().lid())).containsExactly(9, 1, 3, 2, 3, 1, 2, 1);
    }

    @Test
    void triesThreeTimesAndSaysWhatWasAskedOfWhom() {
        Exchange<NodeInfo> exchange =
                submit(caller, Request.get(Address.of(Route.parse("0,1,33")), NodeInfo.LAYOUT, 0));
        finish(Sent::timeOut);
        assertThat(wire.sent).hasSize(3);
        assertThat(exchange.failure()).hasMessage("No answer to NodeInfo from 0,1,33 after 3 tries");
    }

    @Test
    void keepsItsOwnDeadlineAndIgnoresALateAnswer() {
        Exchange<NodeInfo> exchange = submit(caller, smp(1));
        advance(1000);
        assertThat(wire.sent).hasSize(1);
        advance(Dispatcher.GRACE_MILLIS);
        assertThat(wire.sent).hasSize(2);
        step(sent -> sent.answer(MadHeader.BAD_VALUE));
        assertThat(ended()).isEmpty();
        step(sent -> sent.answer(0));
        assertThat(ended()).containsExactly(exchange).allMatch(Reply::ok);
    }

    @Test
    void aSlowAgentsAnswerToATryThatTimedOutEndsTheNext() {
        Exchange<NodeInfo> exchange = submit(caller, smp(1));
        step(Sent::timeOut);
        dispatcher.received(wire.sent.get(0).answer(0), now);
        assertThat(wire.sent).hasSize(2);
        assertThat(ended()).containsExactly(exchange).allMatch(Reply::ok);
    }

    @Test
    void givesUpOnADeadNodesQueueButNotOnItsOtherAttributes() {
        IntStream.rangeClosed(1, 40)
                .forEach(port -> submit(caller, Request.get(Address.of(new Lid(1)), MlnxExtPortInfo.LAYOUT, port)));
        Exchange<NodeInfo> other = submit(caller, smp(1));
        finish(sent -> MadHeader.ATTRIBUTE.read(sent.mad()) == NodeInfo.LAYOUT.id() ? sent.answer(0) : sent.timeOut());
        assertThat(ended()).hasSize(41);
        assertThat(wire.sent).hasSizeLessThan(12);
        assertThat(other.ok()).isTrue();
    }

    @Test
    void narrowsWhileLossPersistsAndWidensAgain() {
        IntStream.rangeClosed(1, 1000).forEach(lid -> submit(caller, smp(lid)));
        for (int i = 0; i < 300; i++) {
            step(i % 3 == 0 ? Sent::timeOut : sent -> sent.answer(0));
        }
        assertThat(inFlight()).isEqualTo(2);
        for (int i = 0; i < 300; i++) {
            step(sent -> sent.answer(0));
        }
        assertThat(inFlight()).isEqualTo(8);
    }

    @Test
    void deadNodesDoNotNarrowTheWindow() {
        IntStream.rangeClosed(1, 1000).forEach(lid -> submit(caller, smp(lid)));
        for (int i = 0; i < 500; i++) {
            step(sent -> sent.to().lid() % 5 == 0 ? sent.timeOut() : sent.answer(0));
            assertThat(inFlight()).isEqualTo(8);
        }
    }

    @Test
    void backsOffFromABusyAgentAndGivesUpInTheEnd() {
        Exchange<NodeInfo> exchange = submit(caller, smp(1));
        for (int busy = 1; busy <= Dispatcher.MAX_BUSY; busy++) {
            step(sent -> sent.answer(MadHeader.BUSY));
            advance((1L << busy) - 1);
            assertThat(inFlight()).isZero();
            advance(1);
        }
        step(sent -> sent.answer(MadHeader.BUSY));
        assertThat(exchange.failure()).hasMessageContaining("stayed busy");
    }

    @Test
    void followsARedirectABoundedNumberOfTimes() {
        Exchange<PortCounters> exchange = submit(caller, general(1));
        byte[] info = ClassPortInfo.LAYOUT
                .builder()
                .set(ClassPortInfo.REDIRECT_LID, 9)
                .set(ClassPortInfo.REDIRECT_QP, 5)
                .set(ClassPortInfo.REDIRECT_Q_KEY, 7)
                .set(ClassPortInfo.REDIRECT_SL, 2)
                .set(ClassPortInfo.REDIRECT_P_KEY, 0x8001)
                .build()
                .bytes();
        finish(sent -> {
            Packet packet = sent.answer(MadHeader.REDIRECT);
            System.arraycopy(info, 0, packet.mad(), 64, info.length);
            return packet;
        });
        assertThat(wire.sent).hasSize(1 + Dispatcher.MAX_REDIRECTS);
        assertThat(wire.sent.get(0).to()).isEqualTo(new Destination(1, 1, 0x80010000, 3, 0));
        assertThat(wire.sent.get(1).to()).isEqualTo(new Destination(9, 5, 7, 2, 1));
        assertThat(exchange.failure()).hasMessageContaining("redirected more than");
    }

    @Test
    void theDirectionBitIsSuccessOnlyOnADirectedRoute() {
        Exchange<NodeInfo> directed = submit(caller, Request.get(Address.of(Route.LOCAL), NodeInfo.LAYOUT, 0));
        Exchange<NodeInfo> routed = submit(caller, smp(1));
        finish(sent -> sent.answer(0x8000));
        assertThat(directed.ok()).isTrue();
        assertThat(routed.failure().kind()).isEqualTo(Kind.STATUS);
    }

    @Test
    void aCombinedAddressCarriesTheLocalLidAndTheKey() {
        submit(
                new SessionState(SessionOptions.DEFAULT.withMKey(0xab)),
                Request.get(Address.of(new Lid(6), Route.parse("0,200")), NodeInfo.LAYOUT, 0));
        Sent sent = wire.sent.get(0);
        assertThat(sent.to()).isEqualTo(new Destination(6, 0, 0, 0, 0));
        assertThat(HexFormat.of().formatHex(sent.mad(), 0, 8)).isEqualTo("0181010100000001");
        assertThat(HexFormat.of().formatHex(sent.mad(), 24, 36)).isEqualTo("00000000000000ab004dffff");
        assertThat(HexFormat.of().formatHex(sent.mad(), 128, 131)).isEqualTo("00c800");
    }

    @Test
    void aWritePassesOnlyIfTheSiteAndTheSessionBothAllowIt() {
        Request<SmInfo> set =
                Request.set(Address.of(new Lid(1)), SmInfo.LAYOUT.builder().build(), 1);
        SessionState writer = new SessionState(SessionOptions.DEFAULT.withWrites());
        assertThat(submit(caller, set).failure().kind()).isEqualTo(Kind.FORBIDDEN);
        submit(writer, set);
        finish(Sent::timeOut);
        dispatcher = new Dispatcher(wire, EngineSettings.of(Map.of("ibscope.writes", "false")::get));
        assertThat(submit(writer, set).failure()).hasMessageContaining("read-only");
        assertThat(wire.sent).hasSize(1);
    }

    @Test
    void aBadAnswerOrAFailedSendCostsOnlyItsOwnRequest() {
        Stream.of(1, 2, 3, Lid.MAX_UNICAST, 4).forEach(lid -> submit(caller, smp(lid)));
        dispatcher.received(new Packet(new byte[3], false), now);
        step(sent -> new Packet(Arrays.copyOf(sent.answer(0).mad(), 100), false));
        step(sent -> new Packet(Arrays.copyOf(sent.answer(0).mad(), 300), false));
        step(sent -> {
            Packet packet = sent.answer(0);
            MadHeader.ATTRIBUTE.write(packet.mad(), 0x15);
            return packet;
        });
        step(sent -> sent.answer(0));
        assertThat(ended().stream()
                        .map(exchange ->
                                exchange.ok() ? null : exchange.failure().kind()))
                .containsExactly(Kind.NOT_SENT, Kind.MALFORMED, Kind.MALFORMED, Kind.MALFORMED, null);
    }

    @Test
    void recordsLieTheirAttributeOffsetApart() {
        Exchange<PathRecord> table =
                submit(caller, Request.table(Address.of(new Lid(1)), PathRecord.LAYOUT.builder(), 0));
        step(sent -> {
            byte[] mad = Arrays.copyOf(sent.answer(0).mad(), 56 + 5 * 72);
            MadHeader.SA_RECORD_STRIDE.write(mad, 9);
            mad[56 + 4 * 72 + 41] = 42;
            return new Packet(mad, false);
        });
        assertThat(table.records().stream().map(path -> path.getInt(PathRecord.DLID)))
                .containsExactly(0, 0, 0, 0, 42);
    }

    @Test
    void aCancelledRequestKeepsItsSlotWhileItIsOnTheWire() {
        IntStream.rangeClosed(1, 20).forEach(lid -> submit(caller, smp(lid)));
        dispatcher.dismiss(caller, "gone");
        assertThat(ended()).hasSize(20).allMatch(exchange -> exchange.failure().kind() == Kind.CANCELLED);
        submit(new SessionState(SessionOptions.DEFAULT), smp(99));
        assertThat(inFlight()).isEqualTo(8);
        finish(sent -> sent.to().lid() == 99 ? sent.answer(0) : sent.timeOut());
        assertThat(wire.sent).hasSize(9);
        assertThat(ended()).hasSize(21);
    }
}
