package org.ibscope.health.internal.counters;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** What ibqueryerrors has read of one node. */
final class NodeErrors {
    final Node node;
    /** The ports that it looks at. */
    final List<Port> ports;
    /** What there is to report, by port. The sum of all ports comes first. */
    final SortedMap<Integer, List<Count>> counts =
            new TreeMap<>(Comparator.comparingInt(number -> number == PortCounters.ALL_PORTS ? -1 : number));
    /** The cause, for each port that could not be read. */
    final Map<Port, String> unread = new LinkedHashMap<>();

    @Nullable
    Data<ClassPortInfo> agent;

    int portsChecked;
    int failedQueries;

    NodeErrors(Node node) {
        this.node = node;
        Data<SwitchInfo> info = node.switchInfo();
        int first = info != null && info.get(SwitchInfo.ENHANCED_PORT0) != 0 ? 0 : 1;
        ports = IntStream.rangeClosed(first, node.portCount())
                .mapToObj(node::port)
                .filter(Objects::nonNull)
                .toList();
        portsChecked = ports.size();
    }

    boolean sums() {
        return agent != null && PmCapability.ALL_PORT_SELECT.in(agent);
    }
}
