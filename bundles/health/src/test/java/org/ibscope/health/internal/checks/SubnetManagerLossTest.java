package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.sim.internal.QuietContext;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

/** The simulator's subnet manager is on the local port, so the loss is in front of its channel. */
class SubnetManagerLossTest {
    private final SubnetManagerCollector collector = new SubnetManagerCollector();

    /** Reads the managers after a sound scan, losing the answers for whose attributes {@code lost} holds. */
    private Snapshot read(IntPredicate lost) {
        try (SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1"))) {
            Fabric fabric =
                    new Scanner().scan(sim.open(SessionOptions.DEFAULT.withTimeoutMillis(1000)), false, status -> {});
            sim.tamper = mad -> {
                if (lost.test((int) MadHeader.ATTRIBUTE.read(mad))) {
                    Arrays.fill(mad, (byte) 0);
                }
            };
            return collector.collect(Snapshot.of(fabric), new QuietContext(sim.open()));
        }
    }

    private static List<String> judge(Snapshot snapshot) {
        return Scene.judge(new SubnetManagerCheck(), snapshot);
    }

    @Test
    void aManagerThatIsSilentWhileItsNodeAnswersHasHung() {
        assertThat(judge(read(attribute -> attribute == 0x20)))
                .singleElement()
                .asString()
                .startsWith("error No subnet manager is master");
    }

    @Test
    void silenceOnAWayThatLosesPacketsIsUnreadAndStaysSoInASnapshot() {
        AtomicInteger answers = new AtomicInteger();
        Snapshot snapshot = read(attribute -> attribute == 0x20 || answers.incrementAndGet() % 5 == 0);
        assertThat(snapshot.gaps()).extracting(Gap::cause).containsExactly(Gap.Cause.UNREAD);
        Snapshot restored = collector.restore(
                Snapshot.of(snapshot.fabric()),
                JsonInput.parse(
                        Path.of("saved"), collector.save(snapshot).orElseThrow().line()));
        assertThat(List.of(snapshot, restored))
                .allSatisfy(each ->
                        assertThat(Scene.status(new SubnetManagerCheck(), each)).isEqualTo(Status.UNPROVEN));
    }

    @Test
    void whereLossShowsItIsAskedForLonger() {
        AtomicInteger questions = new AtomicInteger();
        AtomicInteger controls = new AtomicInteger();
        Snapshot snapshot = read(
                attribute -> attribute == 0x20 ? questions.incrementAndGet() <= 10 : controls.incrementAndGet() == 3);
        assertThat(snapshot.complete()).isTrue();
        assertThat(judge(snapshot)).isEmpty();
    }
}
