package org.ibscope.discovery.collect;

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
import org.jspecify.annotations.Nullable;

/** What one reading of one collector may use. */
public final class CollectorContext implements Collector.Context {
    private final MadSession session;
    private final Consumer<String> notes;
    private final Consumer<Supplier<String>> progress;
    private final Optional<Snapshot> previous;
    private final AtomicReference<@Nullable Object> kept;
    private final AtomicLong steps = new AtomicLong();

    private CollectorContext(
            MadSession session,
            Consumer<String> notes,
            Consumer<Supplier<String>> progress,
            Optional<Snapshot> previous,
            AtomicReference<@Nullable Object> kept) {
        this.session = session;
        this.notes = notes;
        this.progress = progress;
        this.previous = previous;
        this.kept = kept;
    }

    /** One collector's part of a sweep. */
    CollectorContext(Collector.Context sweep, Optional<Snapshot> previous, AtomicReference<@Nullable Object> kept) {
        this(sweep.session(), sweep::note, sweep::progress, previous, kept);
    }

    /** For a {@link CollectorRunner}. */
    public CollectorContext(MadSession session, Consumer<String> notes, Consumer<Supplier<String>> progress) {
        this(session, notes, progress, Optional.empty(), new AtomicReference<>());
    }

    public CollectorContext(MadSession session, Invocation call) {
        this(session, call::warn, call::progress);
    }

    @Override
    public void keep(Object state) {
        kept.set(state);
    }

    @Override
    public <T> Optional<T> kept(Class<T> type) {
        return Optional.ofNullable(kept.get()).filter(type::isInstance).map(type::cast);
    }

    @Override
    public MadSession session() {
        return session;
    }

    @Override
    public void note(String message) {
        notes.accept(message);
    }

    @Override
    public void progress(Supplier<String> status) {
        steps.incrementAndGet();
        progress.accept(status);
    }

    @Override
    public Optional<Snapshot> previous() {
        return previous;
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
