package org.ibscope.mirror.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.internal.Engines;
import org.ibscope.mellanox.internal.MellanoxAgent;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.MirrorFilter;
import org.ibscope.mirror.MirrorSwitch;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Sink;
import org.ibscope.mirror.Write;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MirrorTest {
    private static final Lid SWITCH = new Lid(2), PEER = new Lid(3), ANALYSER = new Lid(4);
    private static final Mirror MIRROR = new Mirror(
            new Sink.Remote(ANALYSER, 3, 100),
            Set.of(1),
            Set.of(2),
            MirrorFilter.LAYOUT.builder().set(MirrorFilter.FILTERS.get(0), 5).build(),
            false);

    private final SimFixture sim = new SimFixture(
                    SimFixture.fabric("h1:1-s1:1 s1:7-s2:9 s2:1-h2:1"), new MellanoxAgent(), new MirrorAgent())
            .plant("device switches 0x1b3", "firmware switches 7.4.0");
    private final MadSession session = sim.open(SessionOptions.DEFAULT.withWrites());
    private final MirrorSwitch mirroring = new SwitchFinder().of(session, SWITCH);
    private final LinkFinder links = new LinkFinder(new Scanner());

    @AfterEach
    void close() {
        sim.close();
    }

    private LossyLink link(int level) {
        return links.find(session, SWITCH, 7, level);
    }

    private List<Object> state() {
        return List.of(mirroring.read(), link(3));
    }

    private Plan setUp() {
        return link(3).turnOn().then(mirroring.set(MIRROR));
    }

    private Plan takeDown() {
        return mirroring.clear().then(link(3).turnOff());
    }

    @Test
    void theEndsChangeInTheSafeOrderAndKeepOtherLanes() {
        link(1).turnOn().apply(session);
        List<Object> before = state();
        assertThat(setUp().writes()).map(Write::toString).startsWith("Lossy of LID 3 port 9", "Lossy of LID 2 port 7");
        setUp().apply(session);
        assertThat(link(3).sender().state().get(Lossy.IGNORE_CREDIT)).isEqualTo(0b1010);
        assertThat(link(3).receiver().state().get(Lossy.IGNORE_BUFFER)).isEqualTo(0b1010);
        assertThat(mirroring.destination()).contains(MIRROR.destination());
        assertThat(takeDown().writes()).map(Write::toString).endsWith("Lossy of LID 2 port 7", "Lossy of LID 3 port 9");
        takeDown().apply(session);
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void aLinkLeftLossyIsToldOfAndSoIsASwitchThatDoesNotSay() {
        MirrorCommand command = new MirrorCommand(new Engines(name -> null), new SwitchFinder(), links);
        Supplier<Optional<String>> warning =
                () -> command.leftLossy(session, SWITCH, mirroring, MIRROR.destination(), null);
        assertThat(warning.get()).isEmpty();
        link(3).turnOn().apply(session);
        assertThat(warning.get()).get().asString().startsWith("VL 3 of port 7 is still lossy");
        assertThat(command.leftLossy(session, SWITCH, mirroring, MIRROR.destination(), link(3)))
                .isEmpty();
        sim.plant("dead s1");
        assertThat(warning.get())
                .get()
                .asString()
                .startsWith("cannot tell whether")
                .endsWith("-D -y -L 4 -l 3 2");
    }

    static Stream<Arguments> eachWrite() {
        return Stream.of(false, true)
                .flatMap(clearing -> IntStream.range(0, 5).mapToObj(index -> Arguments.of(clearing, index)));
    }

    @ParameterizedTest
    @MethodSource("eachWrite")
    void aRefusedWriteLeavesAllAsItWas(boolean clearing, int index) {
        if (clearing) {
            setUp().apply(session);
        }
        List<Object> before = state();
        Plan plan = clearing ? takeDown() : setUp();
        Write<?> write = plan.writes().get(index);
        sim.plant("refuse " + (write.lid().equals(PEER) ? "s2 " : "s1 ")
                + write.after().layout().id());
        assertThatThrownBy(() -> plan.apply(session))
                .hasMessageContainingAll(write.toString(), "The earlier settings are in place");
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void anInterruptLeavesAllAsItWas() {
        List<Object> before = state();
        Plan plan = setUp();
        Thread caller = Thread.currentThread();
        sim.beforeSend = request -> {
            if (request.startsWith("ff30")) {
                sim.beforeSend = later -> {};
                caller.interrupt();
            }
        };
        assertThatThrownBy(() -> plan.apply(session)).hasMessageContaining("The earlier settings are in place");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void theReceiverStaysLossyWhileTheSenderCannotBePutBack() {
        Plan plan = setUp();
        sim.beforeSend = request -> {
            if (request.startsWith("ff32")) {
                sim.plant("refuse s1 0xff32", "refuse s1 0xff80");
            }
        };
        assertThatThrownBy(() -> plan.apply(session))
                .hasMessageContainingAll(
                        "Not put back: Lossy of LID 2 port 7 (IgnoreCreditVLMask 0x0000 -> 0x0008)",
                        "Lossy of LID 3 port 9",
                        "on purpose");
        assertThat(link(3).receiver().state().get(Lossy.IGNORE_BUFFER)).isEqualTo(8);
        assertThat(mirroring.destination()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "firmware s1 7.3.9, LID 2 runs firmware 7.3.9",
        "firmware s2 6.9.0, LID 3 runs firmware 6.9.0",
        "device s1 0xd2f0, is device 0xd2f0",
        "device s2 0xd2f0, does not support lossy",
        "pull s1 7, not Active"
    })
    void aLinkThatCannotBeLossyIsRefused(String fault, String cause) {
        sim.plant(fault);
        assertThatThrownBy(() -> link(0)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"13, 4, ports 1 to 12", "7, 4, itself mirrored", "1, 99, no route to LID 99", "1, 2, the switch itself"
    })
    void aMirrorThatCannotWorkIsRefused(int port, int lid, String cause) {
        Mirror mirror = new Mirror(new Sink.Remote(new Lid(lid), 0, 64), Set.of(), Set.of(port), null, false);
        assertThatThrownBy(() -> mirroring.set(mirror)).hasMessageContaining(cause);
    }
}
