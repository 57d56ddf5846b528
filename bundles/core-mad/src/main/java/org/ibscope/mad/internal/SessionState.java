package org.ibscope.mad.internal;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.ibscope.mad.MadException;
import org.ibscope.mad.SessionOptions;
import org.jspecify.annotations.Nullable;

/** A session as the engine sees it. */
final class SessionState {
    /** Told when a write is sent, and when it ends. */
    volatile Runnable onWrite = () -> {};

    final SessionOptions options;
    final @Nullable PortKeys keys;
    final AtomicLong sent = new AtomicLong();

    /** For the log of writes, by the text of the address, which leaves the service level out. */
    final Map<String, String> deviceNames = new ConcurrentHashMap<>();

    private final long openedNanos = System.nanoTime();

    SessionState(SessionOptions options) {
        this(options, null);
    }

    SessionState(SessionOptions options, @Nullable PortKeys keys) {
        this.options = options;
        this.keys = keys;
    }

    /** The nanoseconds left until its deadline. Throws if there are none, or if this thread is interrupted. */
    long requireTime() {
        if (Thread.currentThread().isInterrupted()) {
            throw MadException.interrupted();
        }
        Duration deadline = options.deadline();
        if (deadline == null) {
            return Long.MAX_VALUE;
        }
        long left = deadline.toNanos() - (System.nanoTime() - openedNanos);
        if (left <= 0) {
            throw new MadException(
                    MadException.Kind.CANCELLED, 0, "Gave up at the deadline of " + deadline.toMillis() + " ms");
        }
        return left;
    }
}
