package org.ibscope.traps.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.NoticeReceiver;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.internal.Engines;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.Notice;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SubscriberTest implements WatchedSubnet {
    private final Fabric model = SimFixture.fabric("s1:1-h1:1 s1:2-h2:1");
    private final SimFixture sim = new SimFixture(model);
    private final Subscriber subscriber = new Subscriber(sim.service(), this);
    private final List<String> notes = new ArrayList<>();
    private final BlockingQueue<String> hints = new LinkedBlockingQueue<>();

    @Override
    public Optional<String> option(String name) {
        return Optional.empty();
    }

    @Override
    public SessionOptions sessionOptions() {
        return SessionOptions.DEFAULT;
    }

    @Override
    public Fabric fabric() {
        return model;
    }

    @Override
    public void lookAt(Guid node) {
        hints.add("look at " + model.node(node).description());
    }

    @Override
    public void scanSoon() {
        hints.add("scan");
    }

    @Override
    public void gauge(String name, String help, DoubleSupplier value) {}

    @Override
    public void note(String message) {
        notes.add(message);
    }

    @AfterEach
    void stop() {
        subscriber.release();
        sim.close();
    }

    private Set<Integer> listed() {
        try (MadSession session = sim.open()) {
            return new SaRegistry(session).listed().orElseThrow();
        }
    }

    @Test
    void aPulledCableIsHeardOfAndTheEndUnsubscribes() throws InterruptedException {
        subscriber.step();
        assertThat(listed()).contains(64, 65, 128);
        assertThat(sim.service().lastWrite()).isEqualTo(Instant.EPOCH);
        hints.clear();
        sim.plant("pull s1 2");
        assertThat(hints.poll(1, TimeUnit.MINUTES)).isNotNull();
        subscriber.release();
        assertThat(listed()).doesNotContain(64, 65, 128);
    }

    @Test
    void anotherHolderIsToldOnceAndLeftAloneAndTriedLessAndLessOften() {
        try (MadSession other = sim.open();
                NoticeReceiver unused = other.receiveNotices()) {
            assertThat(subscriber.step()).isLessThan(subscriber.step());
            assertThat(subscriber.isLive()).isFalse();
            assertThat(notes).singleElement().asString().contains("another program");
            assertThat(listed()).doesNotContain(128);
        }
        assertThat(subscriber.step()).isEqualTo(Subscriber.CHECK);
        assertThat(subscriber.isLive()).isTrue();
    }

    @Test
    void aHostsTrapPointsToItsSwitchAStrangersToAScanAndOtherTrapsToNothing() {
        Guid host = model.nodes(NodeType.CA).get(1).ports().get(0).guid();
        NoticeRouter router = new NoticeRouter(this);
        router.accept(notice(65, host));
        router.accept(notice(64, new Guid(0xdead)));
        router.accept(notice(144, host));
        assertThat(hints).containsExactly("look at s1", "scan");
    }

    private static Data<Notice> notice(int trap, Guid port) {
        return Notice.LAYOUT
                .builder()
                .set(Notice.IS_GENERIC, 1)
                .set(Notice.TRAP_NUMBER, trap)
                .set(Notice.PORT_GID, new Gid(Gid.DEFAULT_PREFIX, port).bytes())
                .build();
    }

    @Test
    void aProfileWithoutWritesRefusesTheOption() {
        Setting option = new TrapListener(new Engines(Map.of("ibscope.writes", "false")::get))
                .options()
                .get(0);
        assertThatThrownBy(() -> option.validate(""))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("writes = true");
    }
}
