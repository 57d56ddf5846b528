package org.ibscope.counters.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/** What ibqueryerrors has read of some ports of one node, by their numbers. */
final class AgentReading {
    final List<PmPort> ports;

    /** What there is to report. The sum of all ports comes first. */
    final SortedMap<Integer, List<Count>> counts =
            new TreeMap<>(Comparator.comparingInt(number -> number == PortCounters.ALL_PORTS ? -1 : number));

    /** The cause, for each port that could not be read. */
    final Map<Integer, String> unread = new HashMap<>();

    @Nullable
    Data<ClassPortInfo> agent;

    /** The sum had nothing to report, so no port was asked about. */
    boolean sumSufficed;

    int failedQueries;

    AgentReading(List<PmPort> ports) {
        this.ports = ports;
    }

    boolean sums() {
        return agent != null && PmCapability.ALL_PORT_SELECT.in(agent);
    }
}
