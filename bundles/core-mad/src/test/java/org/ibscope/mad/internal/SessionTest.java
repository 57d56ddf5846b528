package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.Test;

class SessionTest {
    private static final Address NODE = Address.of(new Lid(1));
    private static final Request<SmInfo> SET =
            Request.set(NODE, SmInfo.LAYOUT.builder().set(SmInfo.PRIORITY, 5).build(), 0);

    private final Wire wire = new Wire();
    private final Engines engines = wire.engines();

    private List<Long> methods() {
        return wire.sent.stream().map(sent -> MadHeader.METHOD.read(sent.mad())).toList();
    }

    @Test
    void sessionsShareOnePortWhichClosesWithTheLast() {
        MadSession first = engines.open(SessionOptions.DEFAULT);
        try (MadSession second = engines.open(SessionOptions.DEFAULT)) {
            first.close();
            first.close();
            wire.responder = sent -> sent.answer(0);
            assertThat(second.call(Request.get(NODE, NodeInfo.LAYOUT, 0)).ok()).isTrue();
            assertThat(wire.open).hasValue(1);
            assertThatThrownBy(() -> first.get(NODE, NodeInfo.LAYOUT, 0)).hasMessageContaining("closed");
        }
        assertThat(wire.open).hasValue(0);
    }

    @Test
    void handlersRunOnTheThreadThatDrains() {
        wire.responder = sent -> sent.answer(0);
        List<Thread> threads = new ArrayList<>();
        try (MadSession session = engines.open(SessionOptions.DEFAULT);
                Batch batch = session.batch()) {
            Request<NodeInfo> request = Request.get(NODE, NodeInfo.LAYOUT, 0);
            batch.submit(request, first -> batch.submit(request, second -> threads.add(Thread.currentThread())));
            batch.drain();
        }
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @Test
    void aSetThatTimesOutIsReadBackAndNotRepeatedIfItTookEffect() {
        wire.responder = sent -> MadHeader.METHOD.read(sent.mad()) == MadHeader.SET ? sent.timeOut() : sent.answer(0);
        try (MadSession session = engines.open(SessionOptions.DEFAULT.withWrites())) {
            session.write(SET, read -> true);
            assertThat(methods()).containsExactly(2L, 1L);
            wire.sent.clear();
            assertThatThrownBy(() -> session.write(SET, read -> false)).hasMessageContaining("had no effect");
            assertThat(methods()).containsExactly(2L, 1L, 2L, 1L, 2L, 1L);
        }
    }

    @Test
    void aSetThatCannotBeReadBackIsReportedAsUnknown() {
        wire.responder = Wire.Sent::timeOut;
        try (MadSession session = engines.open(SessionOptions.DEFAULT.withWrites())) {
            assertThatThrownBy(() -> session.write(SET, read -> false)).hasMessageContaining("may or may not");
            assertThat(methods()).containsOnlyOnce(2L);
        }
    }

    @Test
    void aDeadlineOrAnInterruptEndsTheWait() {
        try (MadSession session =
                engines.open(SessionOptions.DEFAULT.withTimeoutMillis(1).withDeadline(Duration.ofMillis(5)))) {
            assertThatThrownBy(() -> session.get(NODE, NodeInfo.LAYOUT, 0)).hasMessageContaining("deadline");
        }
        try (MadSession session = engines.open(SessionOptions.DEFAULT.withTimeoutMillis(1))) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> session.get(NODE, NodeInfo.LAYOUT, 0)).hasMessage("Interrupted");
        }
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aTransportThatGoesAwayEndsWhatWaitsOnIt() throws InterruptedException {
        CountDownLatch sent = new CountDownLatch(1);
        wire.responder = request -> {
            sent.countDown();
            return null;
        };
        try (MadSession session = engines.open(SessionOptions.DEFAULT.withTimeoutMillis(60_000))) {
            CompletableFuture<?> waiting = CompletableFuture.runAsync(() -> session.get(NODE, NodeInfo.LAYOUT, 0));
            sent.await();
            engines.removeTransport(wire);
            assertThatThrownBy(waiting::get).hasMessageContaining("transport was stopped");
            assertThat(wire.open).hasValue(0);
        }
        assertThatThrownBy(() -> engines.open(SessionOptions.DEFAULT))
                .hasMessageContaining("transport-umad is not running");
    }

    @Test
    void aPortThatDiedWhileIdleIsOpenedAnewThoughASessionStaysOpen() {
        try (MadSession first = engines.open(SessionOptions.DEFAULT)) {
            wire.gone = true;
            assertThatThrownBy(() -> first.call(Request.get(NODE, NodeInfo.LAYOUT, 0)))
                    .hasMessageContaining("was reset");
            assertThatThrownBy(first::localPort).hasMessageContaining("stopped working");
            wire.gone = false;
            wire.responder = sent -> sent.answer(0);
            try (MadSession second = engines.open(SessionOptions.DEFAULT)) {
                assertThat(second.call(Request.get(NODE, NodeInfo.LAYOUT, 0)).ok())
                        .isTrue();
            }
        }
    }

    @Test
    void aPortThatBreaksIsOpenedAnewForTheNextSession() {
        try (MadSession first = engines.open(SessionOptions.DEFAULT)) {
            wire.broken = new IbException("device removed");
            assertThatThrownBy(() -> first.get(NODE, NodeInfo.LAYOUT, 0)).hasMessageContaining("device removed");
            wire.broken = null;
            wire.responder = sent -> sent.answer(0);
            try (MadSession second = engines.open(SessionOptions.DEFAULT)) {
                assertThat(second.call(Request.get(NODE, NodeInfo.LAYOUT, 0)).ok())
                        .isTrue();
            }
        }
        assertThat(wire.open).hasValue(0);
    }
}
