package org.ibscope.fabric.watch;

import org.osgi.annotation.versioning.ProviderType;

/** The log of events, for a command that changes the fabric. Unlike {@link Watch#report}, it needs no running serve. */
@ProviderType
public interface EventJournal {
    /**
     * Adds an event.
     *
     * @throws IbException if the log cannot be written
     */
    void add(Event event);
}
