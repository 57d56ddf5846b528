package org.ibscope.whiteboard;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** A service of some bundle. All calls to it run on threads of their own, so that none can hang or break its caller. */
public final class Plugin<T> {
    /** How long a caller waits for something that ran past its deadline the last time. */
    private static final Duration TRIAL = Duration.ofSeconds(1);

    private final String name;
    private final Supplier<@Nullable T> source;
    private volatile @Nullable T service;
    /** By what they do, the calls that ran past their deadline or were given up. While one goes on, no other like it starts. */
    private final Map<String, PluginCall<?>> overdue = new ConcurrentHashMap<>();

    /** @param source gives the service, or null if its component cannot be made. It may run the bundle's code too */
    Plugin(String name, Supplier<@Nullable T> source) {
        this.name = name;
        this.source = source;
    }

    /** Its component's name. */
    public String name() {
        return name;
    }

    /**
     * Starts a call. If the last like it ran past its deadline, this one fails unless it ends at once, so that no run waits
     * for it again. It goes on unwatched, and if it ends in time the next is waited for as usual.
     *
     * @param what for messages, such as "the check uplinks"
     * @param activity a count. While it changes, the deadline starts again, up to twenty times its length
     */
    public <R> PluginCall<R> start(String what, Duration deadline, LongSupplier activity, Function<T, R> work) {
        PluginCall<?> earlier = overdue.get(what);
        if (earlier != null && earlier.goesOn()) {
            return PluginCall.failed(what, earlier.timeout());
        }
        overdue.remove(what);
        PluginCall<R> call = PluginCall.start(
                what, deadline, activity, () -> work.apply(service()), late -> overdue.put(what, late));
        boolean onTrial = earlier != null && earlier.ranOver() && deadline.compareTo(earlier.timeout()) <= 0;
        if (onTrial && !call.await(TRIAL)) {
            overdue.put(what, call);
            return PluginCall.failed(what, deadline);
        }
        return call;
    }

    /** Calls it and waits. */
    public <R> R call(String what, Duration deadline, Function<T, R> work) throws PluginFailure {
        return start(what, deadline, () -> 0, work).result();
    }

    private T service() {
        T known = service;
        if (known == null) {
            known = source.get();
            service = known;
        }
        if (known == null) {
            throw new IbException("it could not be started, and ibscope bundles says why");
        }
        return known;
    }
}
