package org.ibscope.discovery;

import java.util.List;
import org.ibscope.fabric.names.HostList;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that a user asks about.
 *
 * @param id the job's in the batch system; null for a list that the user gave
 * @param time when the job ran; null for a list
 * @param doubt why the job may have more hosts than these; null if it has none
 */
public record JobHosts(
        List<String> names,
        @Nullable String id,
        @Nullable TimeRange time,
        @Nullable String doubt) {
    public JobHosts {
        names = List.copyOf(names);
    }

    public JobHosts(List<String> names, @Nullable String id, @Nullable TimeRange time) {
        this(names, id, time, null);
    }

    /** "job 4711 on gpu[001-064]", or the list alone. */
    @Override
    public String toString() {
        return (id == null ? "" : "job " + id + " on ") + HostList.compress(names);
    }
}
