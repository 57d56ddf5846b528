package org.ibscope.whiteboard;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.ibscope.mad.MadException;
import org.ibscope.util.HeapAdvice;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A call to a plugin, under way or ended. One thread waits for it. */
public final class PluginCall<R> {
    private static final Logger LOG = LoggerFactory.getLogger(PluginCall.class);
    private static final int MOST_DEADLINES = 20;
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(200), GRACE_MILLIS = 1000;

    private final String what;
    private final Duration deadline;
    private final LongSupplier activity;
    private final Consumer<PluginCall<?>> onOverdue;
    private final CompletableFuture<R> outcome = new CompletableFuture<>();
    private final long began = System.nanoTime();
    private long lastActive = began;
    private long lastCount;

    private volatile boolean ranOver;
    private @Nullable Thread thread;

    private PluginCall(String what, Duration deadline, LongSupplier activity, Consumer<PluginCall<?>> onOverdue) {
        this.what = what;
        this.deadline = deadline;
        this.activity = activity;
        this.onOverdue = onOverdue;
    }

    static <R> PluginCall<R> start(
            String what,
            Duration deadline,
            LongSupplier activity,
            Supplier<R> work,
            Consumer<PluginCall<?>> onOverdue) {
        PluginCall<R> call = new PluginCall<>(what, deadline, activity, onOverdue);
        Thread thread = new Thread(() -> call.run(work), "ibscope " + what);
        // One that cannot be stopped must not keep the process alive.
        thread.setDaemon(true);
        call.thread = thread;
        thread.start();
        return call;
    }

    static <R> PluginCall<R> failed(String what, Duration deadline) {
        PluginCall<R> call = new PluginCall<>(what, deadline, () -> 0, any -> {});
        call.outcome.completeExceptionally(call.overdue());
        return call;
    }

    private void run(Supplier<R> work) {
        try {
            outcome.complete(requireNonNull(work.get(), "it returned null"));
        } catch (Throwable failure) {
            // Describing it runs the plugin's code too, so that happens here.
            outcome.completeExceptionally(thrown(failure));
            LOG.debug("{} failed", what, failure);
        }
    }

    private PluginFailure thrown(Throwable failure) {
        if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            return new PluginFailure(what + " failed: out of memory", HeapAdvice.text(), failure);
        }
        return new PluginFailure(
                what + " failed: " + (failure instanceof IbException ? failure.getMessage() : failure),
                "IBSCOPE_LOG=debug shows where.",
                failure);
    }

    private PluginFailure overdue() {
        return new PluginFailure(
                what + " did not end in time ("
                        + BigDecimal.valueOf(deadline.toMillis(), 3)
                                .stripTrailingZeros()
                                .toPlainString() + " s)",
                "If it needs more time, give --deadline. Otherwise update or remove its bundle.",
                null);
    }

    /**
     * Waits for at most a time, and returns whether it has ended.
     *
     * @throws MadException of kind CANCELLED if the waiting thread is interrupted
     */
    boolean await(Duration limit) {
        long from = System.nanoTime();
        try {
            do {
                enforceDeadline();
                try {
                    outcome.get(
                            Math.min(LOOK_NANOS, limit.toNanos() - (System.nanoTime() - from)), TimeUnit.NANOSECONDS);
                } catch (ExecutionException | TimeoutException e) {
                    // The loop's condition tells which.
                }
            } while (!outcome.isDone() && System.nanoTime() - from < limit.toNanos());
            return outcome.isDone();
        } catch (InterruptedException e) {
            cancel();
            throw MadException.interrupted();
        }
    }

    private synchronized void enforceDeadline() {
        long now = System.nanoTime();
        long count = activity.getAsLong();
        if (count != lastCount) {
            lastCount = count;
            lastActive = now;
        }
        if (!outcome.isDone()
                && (now - lastActive > deadline.toNanos() || (now - began) / MOST_DEADLINES > deadline.toNanos())) {
            ranOver = true;
            outcome.completeExceptionally(overdue());
            onOverdue.accept(this);
            requireNonNull(thread).interrupt();
        }
    }

    /** Waits for its end. */
    public R result() throws PluginFailure {
        await(Duration.ofNanos(Long.MAX_VALUE));
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw (PluginFailure) requireNonNull(e.getCause());
        }
    }

    /** Interrupts it, and gives it a moment to end. */
    public void cancel() {
        if (thread != null && !outcome.isDone()) {
            thread.interrupt();
            try {
                thread.join(GRACE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            onOverdue.accept(this);
        }
    }

    boolean ranOver() {
        return ranOver;
    }

    /** For a call that nobody waits for. It is interrupted if its deadline has passed. */
    boolean goesOn() {
        enforceDeadline();
        return thread != null && thread.isAlive();
    }

    Duration timeout() {
        return deadline;
    }
}
