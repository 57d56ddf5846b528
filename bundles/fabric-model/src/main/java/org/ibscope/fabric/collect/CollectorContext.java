package org.ibscope.fabric.collect;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;

/** What one reading of one collector may use. A {@link CollectorRunner} makes one for each from the one that it is given. */
public record CollectorContext(
        MadSession session,
        Consumer<String> notes,
        Consumer<Supplier<String>> display,
        Optional<Snapshot> previous,
        AtomicReference<Object> state,
        AtomicLong steps)
        implements Collector.Context {
    public CollectorContext(MadSession session, Consumer<String> notes, Consumer<Supplier<String>> display) {
        this(session, notes, display, Optional.empty(), new AtomicReference<>(), new AtomicLong());
    }

    public CollectorContext(MadSession session, Invocation call) {
        this(session, call::warn, call::progress);
    }

    @Override
    public void keep(Object value) {
        state.set(value);
    }

    @Override
    public <T> Optional<T> kept(Class<T> type) {
        return Optional.ofNullable(state.get()).filter(type::isInstance).map(type::cast);
    }

    @Override
    public void note(String message) {
        notes.accept(message);
    }

    @Override
    public void progress(Supplier<String> status) {
        steps.incrementAndGet();
        display.accept(status);
    }

    /** Changes while the collector gets on. In serve the session is shared, so its count would hide one that hangs. */
    long activity() {
        return steps.get() + (previous.isEmpty() ? session.sent() : 0);
    }

    /** Waits until a time of System.nanoTime, and shows how long that is. */
    void await(long nanos) {
        try {
            for (long left = nanos - System.nanoTime(); left > 0; left = nanos - System.nanoTime()) {
                long seconds = TimeUnit.NANOSECONDS.toSeconds(left) + 1;
                progress(() -> "Counting: " + seconds + " s to go");
                TimeUnit.NANOSECONDS.sleep(Math.min(left, TimeUnit.SECONDS.toNanos(1)));
            }
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        }
    }
}
