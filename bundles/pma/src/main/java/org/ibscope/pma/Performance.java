package org.ibscope.pma;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.osgi.annotation.versioning.ProviderType;

/** Reads and resets performance counters. */
@ProviderType
public interface Performance {
    /**
     * Reads many ports at once, each counter from the widest attribute that its agent keeps it in. Nothing is reset.
     * Each port ends up in exactly one of the two callbacks, which run on the caller's thread.
     */
    default void sweep(
            MadSession session,
            Collection<PmPort> ports,
            Set<Counter> counters,
            BiConsumer<PmPort, CounterValues> read,
            BiConsumer<PmPort, MadException> failed) {
        sweeper(session, ports, counters).sweep(read, failed);
    }

    /** The same sweep, to repeat while the session is open. It asks each agent only once what it keeps. */
    Sweeper sweeper(MadSession session, Collection<PmPort> ports, Set<Counter> counters);

    /**
     * The same for a watch, whose sweeps must keep their interval. Silent agents are asked briefly and ever less often, and slow ones
     * get a few seconds in all. Their ports fail, with their last failure.
     */
    Sweeper failFastSweeper(MadSession session, Collection<PmPort> ports, Set<Counter> counters);

    /** A sweep that can be repeated, by one thread at a time. */
    @ProviderType
    interface Sweeper {
        void sweep(BiConsumer<PmPort, CounterValues> read, BiConsumer<PmPort, MadException> failed);
    }

    /**
     * Clears counters of many ports at once. A reset that gets no answer is read back, and repeated only if its counters
     * are not zero. The session must allow writes.
     *
     * @param masks for each port, the bits of the counters to clear, as {@link CounterGroup#mask} gives them; 0 clears none
     */
    <T> void reset(
            MadSession session,
            CounterGroup<T> group,
            Map<PmPort, Long> masks,
            BiConsumer<PmPort, MadException> failed);

    /** Asks one agent what it can do, and returns a handle for use while the session is open. */
    PmAgent agent(MadSession session, Address address);
}
