package org.ibscope.pma;

import java.util.Collection;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.osgi.annotation.versioning.ProviderType;

/** Reads performance counters. */
@ProviderType
public interface Performance {
    /**
     * Reads many ports at once, each counter from the widest attribute that its agent keeps it in. Nothing is reset.
     * Each port ends up in exactly one of the two callbacks, which run on the caller's thread.
     */
    void sweep(
            MadSession session,
            Collection<PmPort> ports,
            Set<Counter> counters,
            BiConsumer<PmPort, CounterValues> read,
            BiConsumer<PmPort, MadException> failed);
}
