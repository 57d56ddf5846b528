package org.ibscope.notify.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final Webhook HOOK = Samples.hook("http://127.0.0.1/");
    private static final Notice LOST = Samples.finding("link-lost", Severity.ERROR, 1);

    private Outbox outbox = new Outbox(HOOK, Duration.ofSeconds(15));

    private static Instant at(int second) {
        return Samples.START.plusSeconds(second);
    }

    private void sweep(int second, Map<Long, Notice> open, Event... closings) {
        outbox.swept(open, List.of(closings), at(second));
    }

    /** Empty if nothing is due. */
    private String send(int second) {
        Optional<ChatMessage> due = outbox.due("ibscope", "compute", at(second));
        due.ifPresent(message -> outbox.delivered(message, at(second)));
        return due.map(ChatMessage::text).orElse("");
    }

    private void restart() {
        String saved = outbox.save(Json.object()).line();
        outbox = new Outbox(HOOK, Duration.ofSeconds(15));
        outbox.restore(JsonInput.parse(Path.of("saved"), saved));
    }

    @Test
    void aStormOverSeveralSweepsIsOneMessageAndSoIsItsAllClear() {
        Map<Long, Notice> open = new LinkedHashMap<>();
        for (int node = 1; node <= 300; node++) {
            open.put((long) node, Samples.finding("link-lost", Severity.ERROR, node));
            sweep(node / 100 * 10, open);
            assertThat(send(node / 100 * 10)).isEmpty();
        }
        assertThat(send(45))
                .startsWith("ibscope, subnet compute: 300 open findings\n")
                .endsWith("And 297 more like it.\nAffects: 300 hosts, gpu[1-300]\nTo do: Reseat it.");
        sweep(50, open);
        assertThat(send(100)).isEmpty();
        sweep(110, Map.of());
        assertThat(send(125)).startsWith("ibscope, subnet compute: all clear\nClosed");
    }

    @Test
    void aStormThatNeverPausesIsToldAfterAMinute() {
        for (int second = 0; second <= 60; second += 10) {
            outbox.acted(
                    Notice.ofAction(Samples.action("drained", "at " + second)).orElseThrow(), at(second));
            assertThat(send(second).isEmpty()).isEqualTo(second < 60);
        }
    }

    @Test
    void aFindingIsToldOnceThroughRestartsAndAgainWhenItIsGraver() {
        Map<Long, Notice> mild = Map.of(7L, Samples.finding("link-lost", Severity.WARNING, 1));
        sweep(0, mild);
        restart();
        sweep(20, mild);
        assertThat(send(20)).containsOnlyOnce("WARNING");
        restart();
        sweep(30, mild);
        assertThat(send(90)).isEmpty();
        sweep(100, Map.of(7L, LOST));
        assertThat(send(120)).contains("1 open finding", "ERROR");
    }

    @Test
    void aFindingThatAnotherHidesIsNotClosedAndAClosingSaysWhy() {
        sweep(0, Map.of(1L, LOST));
        sweep(1, Map.of(2L, Samples.finding("link-flapping", Severity.ERROR, 1)));
        assertThat(send(20)).contains("link-flapping").doesNotContain("Closed");
        sweep(
                30,
                Map.of(),
                LOST.as(Notice.CLOSED, at(30), "link-lost: gone (its cable is isolated)")
                        .event());
        assertThat(send(50)).contains("all clear", "(its cable is isolated)");
    }

    @Test
    void thePauseDoublesUpToTenMinutesUnlessTheServerAsksForMore() {
        sweep(-20, Map.of(1L, LOST));
        int now = 0;
        for (int pause : List.of(5, 10, 20, 40, 80, 160, 320, 600, 600, 900)) {
            assertThat(outbox.failed(Duration.ofSeconds(pause == 900 ? 900 : 0), at(now)))
                    .isEqualTo(now == 0);
            now += pause;
            assertThat(outbox.due("", "", at(now - 1))).isEmpty();
            assertThat(outbox.due("", "", at(now))).isPresent();
        }
        assertThat(outbox.isFailing()).isTrue();
        assertThat(send(now)).contains("link-lost");
        assertThat(outbox.isFailing()).isFalse();
    }

    @Test
    void aLineGetsOnlyWhatItChose() {
        outbox = new Outbox(new Webhook("", HOOK.url(), Severity.ERROR, Set.of(), Set.of("optics")), Duration.ZERO);
        sweep(
                0,
                Map.of(
                        1L, LOST,
                        2L, Samples.finding("optics", Severity.ERROR, 2),
                        3L, Samples.finding("ber", Severity.WARNING, 3)));
        assertThat(send(0)).contains("1 open finding", "link-lost").doesNotContain("optics", "ber:");
    }

    @Test
    void aFullOutboxKeepsTheActionsAndCountsWhatItDropped() {
        outbox.acted(
                Notice.ofAction(Samples.action("drained", "gpu1 is drained")).orElseThrow(), at(0));
        sweep(
                0,
                IntStream.range(0, Outbox.MOST_WAITING + 4)
                        .boxed()
                        .collect(
                                Collectors.toMap(Long::valueOf, node -> Samples.finding("ber", Severity.ERROR, node))));
        ChatMessage message = outbox.due("", "", at(20)).orElseThrow();
        assertThat(message.text()).contains("gpu1 is drained", "Not kept: 5 events");
        JsonInput sent = JsonInput.parse(Path.of("sent"), message.json());
        assertThat(sent.get("events").items().count()
                        + sent.get("eventsLeftOut").number(9999))
                .isEqualTo(2005);
        assertThat(message.json().length()).isLessThan(90_000);
    }
}
