package org.ibscope.jobs.internal.explain;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.util.TimeRange;

/**
 * One piece of evidence.
 *
 * @param kind a check's id, or a word in that form
 * @param severity a finding's own
 * @param weight how surely such a thing slows a job, from 0 to 100
 * @param ports in the fabric with its planes merged
 * @param hosts the job's hosts that it touched. It is asked only of a suspect's first clue, since that takes a walk of all paths
 */
record Clue(
        String kind,
        Severity severity,
        int weight,
        Wording wording,
        String advice,
        List<PortId> ports,
        TimeRange time,
        Supplier<Set<String>> hosts) {
    /** The weights of a host with no link, of a link that is down, and of one that is slow. */
    static final int HOST_LOST = 100, DOWN = 90, SLOW = 75;

    /** One that no finding stands behind. */
    Clue(
            String kind,
            int weight,
            Wording wording,
            String advice,
            List<PortId> ports,
            TimeRange time,
            Supplier<Set<String>> hosts) {
        this(kind, Severity.WARNING, weight, wording, advice, ports, time, hosts);
    }

    String message() {
        return wording.toString();
    }

    /** From the first start to the last end. */
    static TimeRange spanning(List<TimeRange> times) {
        return new TimeRange(
                Collections.min(times.stream().map(TimeRange::since).toList()),
                Collections.max(times.stream().map(TimeRange::until).toList()));
    }
}
