package org.ibscope.autoisolate.internal;

import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.health.Health;
import org.ibscope.mad.SessionOptions;
import org.ibscope.repair.Repairs;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** Runs one subnet's {@link AutoIsolator} on a thread of its own, since a trial takes longer than a listener's call may. */
final class SubnetWorker {
    /** Under the time that serve gives a listener to stop. */
    private static final long STOP_MILLIS = 3500;

    private final WatchedSubnet subnet;
    private final Repairs repairs;
    private final Health health;
    private final Watch watch;
    private final BlockingQueue<SweepResult> latest = new ArrayBlockingQueue<>(1);
    private final Thread thread = new Thread(this::run, "auto-isolate");
    private @Nullable AutoIsolator isolator;
    private @Nullable Path folder;
    private Instant lastSweep = Instant.now();
    private String failure = "";
    private volatile String name = "";
    private volatile double out = Double.NaN;
    private volatile boolean isStopped;

    SubnetWorker(WatchedSubnet subnet, Repairs repairs, Health health, Watch watch) {
        this.subnet = subnet;
        this.repairs = repairs;
        this.health = health;
        this.watch = watch;
    }

    void start() {
        subnet.gauge("ibscope_auto_isolated_cables", "The cables that --auto-isolate has out of use now.", () -> out);
        thread.setDaemon(true);
        thread.start();
    }

    /** Ignores a sweep of another subnet. */
    void offer(SweepResult sweep) {
        if (origin(sweep.snapshot().fabric()).equals(origin(subnet.fabric()))) {
            latest.clear();
            latest.add(sweep);
        }
    }

    private static Optional<PortId> origin(Fabric fabric) {
        return Optional.ofNullable(fabric.origin()).map(Port::id);
    }

    /** A cable in the middle of its restore is isolated again. */
    void stop() {
        if (!isStopped) {
            isStopped = true;
            // A second interrupt would abort that rollback.
            thread.interrupt();
        }
        try {
            thread.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            while (!isStopped) {
                SweepResult sweep = latest.take();
                try {
                    step(sweep);
                    failure = "";
                } catch (RuntimeException e) {
                    String message =
                            "--auto-isolate can do nothing: " + (e instanceof IbException ? e.getMessage() : e);
                    if (!isStopped && !message.equals(failure)) {
                        subnet.note(message);
                        report(new Event(Instant.now(), "auto-isolate-held", message, List.of())
                                .alerting(Severity.ERROR));
                    }
                    failure = message;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void report(Event event) {
        watch.report(event.in(name));
    }

    private void step(SweepResult sweep) throws InterruptedException {
        ServiceMemory memory = sweep.memory().orElse(null);
        if (memory == null || sweep.folder().isEmpty()) {
            return;
        }
        name = sweep.subnet();
        boolean isDryRun = subnet.option(WatchListener.DRY_RUN.name()).isPresent();
        if (isolator == null || !sweep.folder().get().equals(folder)) {
            isolator = new AutoIsolator(
                    repairs,
                    sweep.folder().get(),
                    Limits.of(subnet::option),
                    isDryRun,
                    InstantSource.system(),
                    this::report);
            folder = sweep.folder().get();
        }
        Snapshot snapshot = sweep.snapshot();
        AutoIsolator.Reading reading = new AutoIsolator.Reading(
                snapshot.fabric(),
                snapshot.gaps().stream().findFirst().map(snapshot.fabric()::describe),
                BadCable.in(sweep.open(), snapshot.fabric(), health.traits(), lastSweep),
                IsolatedCables.of(snapshot));
        lastSweep = sweep.ended();
        SessionOptions options =
                isDryRun ? subnet.sessionOptions() : subnet.sessionOptions().withWrites();
        boolean hasChanged =
                isolator.step(reading, new Repairs.Caller(options, memory.names(), AutoIsolator.USER, subnet::note));
        out = isolator.own().size();
        if (hasChanged) {
            subnet.scanSoon();
            // The sweep that waits, and the one under way, began before the change.
            latest.clear();
            lastSweep = latest.take().ended();
        }
    }
}
