package org.ibscope.mad.internal;

import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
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

    /** What it has written to: the address, the attribute and the modifier. */
    final Set<String> written = ConcurrentHashMap.newKeySet();

    /** They wait for the caller's thread, since a user's terminal that is stuck must not hold up the engine. */
    final Queue<String> warnings = new ConcurrentLinkedQueue<>();

    private final long openedNanos = System.nanoTime();

    SessionState(SessionOptions options) {
        this(options, null);
    }

    SessionState(SessionOptions options, @Nullable PortKeys keys) {
        this.options = options;
        this.keys = keys;
    }

    void passWarningsOn() {
        for (String warning = warnings.poll(); warning != null; warning = warnings.poll()) {
            options.origin().warn().accept(warning);
        }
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
