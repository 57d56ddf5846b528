package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.util.IbException;

/** The readings that are under way beside the sweeps, each on a thread of its own. Only the watch's thread calls it. */
final class BackgroundReadings {
    private final Map<RegisteredCollector, FutureTask<CollectorSchedule.Reading>> running = new HashMap<>();

    boolean has(RegisteredCollector collector) {
        return running.containsKey(collector);
    }

    void start(RegisteredCollector collector, Callable<CollectorSchedule.Reading> reading) {
        FutureTask<CollectorSchedule.Reading> task = new FutureTask<>(reading);
        running.put(collector, task);
        Thread thread = new Thread(task, "ibscope waiting for the " + collector.name());
        thread.setDaemon(true);
        thread.start();
    }

    /** A collector's reading, if it has ended or does so within a time. */
    Optional<CollectorSchedule.Reading> take(RegisteredCollector collector, Duration patience) {
        FutureTask<CollectorSchedule.Reading> task = running.remove(collector);
        if (task == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(task.get(patience.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            running.put(collector, task);
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new IbException("reading the " + collector.name() + " failed: " + e.getCause(), e);
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        }
    }

    /** Interrupts those of all other collectors. */
    void retain(Collection<RegisteredCollector> collectors) {
        running.forEach((collector, task) -> {
            if (!collectors.contains(collector)) {
                task.cancel(true);
            }
        });
        running.keySet().retainAll(collectors);
    }
}
