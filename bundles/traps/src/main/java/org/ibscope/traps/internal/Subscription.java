package org.ibscope.traps.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.ibscope.mad.Lid;
import org.ibscope.mad.sa.Notice;
import org.jspecify.annotations.Nullable;

/** Decides when to subscribe: whenever the SA does not list us. So a quiet subnet costs reads, and no writes. */
final class Subscription {
    static final Set<Integer> TRAPS = Set.of(Notice.PORT_CAME, Notice.PORT_WENT, Notice.LINK_CHANGED);

    /** How often to subscribe at an SA that does not list its subscribers to us. */
    static final Duration BLIND_RENEWAL = Duration.ofMinutes(5);

    enum State {
        KEPT,
        RENEWED,
        NO_MANAGER
    }

    /** The SA's list of this port's subscriptions. */
    interface Registry {
        /** Where the SA is now. */
        Lid manager();

        /** The traps that it lists. Empty if no SA answers. */
        Optional<Set<Integer>> listed();

        /** Subscribes or unsubscribes. It throws an IbException unless the SA takes all. */
        void set(Set<Integer> traps, boolean subscribe);
    }

    private final Registry registry;
    private final LongSupplier nanos;
    private boolean hasTried;
    private long renewed;

    /** The manager that took the subscription and yet did not list it. */
    private @Nullable Lid unlisting;

    Subscription(Registry registry, LongSupplier nanos) {
        this.registry = registry;
        this.nanos = nanos;
    }

    /** Subscribes if need be. It throws an IbException if the SA does not take that. */
    State keep() {
        Set<Integer> listed = registry.listed().orElse(null);
        if (listed == null) {
            unlisting = null;
            return State.NO_MANAGER;
        }
        // What an earlier holder left may be for fewer LIDs, so the first time it is set in any case.
        if ((hasTried && listed.containsAll(TRAPS))
                || (registry.manager().equals(unlisting) && nanos.getAsLong() - renewed < BLIND_RENEWAL.toNanos())) {
            return State.KEPT;
        }
        hasTried = true;
        registry.set(TRAPS, true);
        renewed = nanos.getAsLong();
        unlisting = registry.listed().filter(now -> !now.containsAll(TRAPS)).isPresent() ? registry.manager() : null;
        return State.RENEWED;
    }

    void end() {
        if (hasTried) {
            registry.set(TRAPS, false);
        }
    }
}
