package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.health.Report;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WatchServiceTest {
    private final List<WatchListener> registered = new ArrayList<>();
    private final WatchService watch = new WatchService(registered);
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

    private static WatchState sweep(int number) {
        return new WatchState(
                new Report(Snapshot.of(new FabricBuilder().build()), List.of()),
                List.of(),
                Map.of(),
                Map.of(),
                1,
                number,
                Instant.now(),
                Duration.ZERO,
                Duration.ZERO,
                0,
                true,
                null,
                Map.of(),
                Optional.empty(),
                List.of());
    }

    private static WatchListener onSweep(Consumer<SweepResult> action) {
        return new WatchListener() {
            @Override
            public void swept(SweepResult sweep) {
                action.accept(sweep);
            }
        };
    }

    @Test
    void theLatestSweepIsThereOnlyWhileServeRuns() {
        try (WatchService.Run run = watch.start(new EventRecorder(new StoreHealth(), text -> {}), heard::add)) {
            assertThat(watch.latest()).isEmpty();
            run.swept(this, sweep(7));
            assertThat(watch.latest().map(SweepResult::sweeps)).contains(7L);
        }
        assertThat(watch.latest()).isEmpty();
    }

    @Test
    void aBusyListenerHoldsUpNoSweepAndGetsTheLatestAfterwards() throws InterruptedException {
        Semaphore gate = new Semaphore(0);
        registered.add(onSweep(sweep -> {
            heard.add("sweep " + sweep.sweeps());
            gate.acquireUninterruptibly();
        }));
        try (WatchService.Run run = watch.start(new EventRecorder(new StoreHealth(), text -> {}), heard::add)) {
            run.swept(this, sweep(1));
            assertThat(heard.take()).isEqualTo("sweep 1");
            run.swept(this, sweep(2));
            run.swept(this, sweep(3));
            gate.release(2);
            assertThat(heard.take()).isEqualTo("sweep 3");
        }
    }

    @Test
    void aListenerThatThrowsIsNamedAndOneCanReportEvents(@TempDir Path folder) throws InterruptedException {
        registered.add(onSweep(sweep -> {
            throw new AssertionError("oops");
        }));
        registered.add(onSweep(sweep -> watch.report(
                Event.of("acme-door", "opened", List.of(), sweep.snapshot().fabric()))));
        try (WatchService.Run run = watch.start(new EventRecorder(new StoreHealth(), text -> {}), heard::add)) {
            run.add(new WatchListener() {
                @Override
                public void happened(List<Event> events) {
                    heard.add(events.get(0).type() + " in " + events.get(0).subnet());
                }
            });
            run.happened(new Subnet("compute", folder, List.of(), Set.of()), List.of());
            run.swept(this, sweep(1));
            assertThat(List.of(heard.take(), heard.take()))
                    .contains("acme-door in compute")
                    .anyMatch(text -> text.endsWith("failed: java.lang.AssertionError: oops"));
        }
    }
}
