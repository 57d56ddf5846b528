package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.ibscope.util.IbException;

/**
 * Where work runs that no sweep may wait for.
 *
 * @param patience how long a sweep waits all the same for what it has just started, so that a small fabric's news is not a sweep late
 */
public record BackgroundWork(Executor executor, Duration patience) {
    public static final BackgroundWork THREADS = new BackgroundWork(
            work -> {
                Thread thread = new Thread(work, "ibscope beside the sweeps");
                thread.setDaemon(true);
                thread.start();
            },
            Duration.ofMillis(300));

    <T> Job<T> start(Callable<T> work) {
        Job<T> job = new Job<>(new FutureTask<>(work));
        executor.execute(job.task);
        return job;
    }

    /** Work that is under way, or has ended. */
    record Job<T>(FutureTask<T> task) {
        /** Empty unless it ends within a time. What it has thrown is thrown here. */
        Optional<T> result(Duration limit) {
            try {
                return Optional.of(task.get(limit.toNanos(), TimeUnit.NANOSECONDS));
            } catch (TimeoutException e) {
                return Optional.empty();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error fatal) {
                    throw fatal;
                }
                throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IbException("Interrupted", e);
            }
        }

        boolean isDone() {
            return task.isDone();
        }

        void cancel() {
            task.cancel(true);
        }
    }
}
