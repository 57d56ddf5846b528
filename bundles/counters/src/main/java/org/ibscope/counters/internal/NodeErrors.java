package org.ibscope.counters.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Batch;
import org.ibscope.pma.PmPort;
import org.jspecify.annotations.Nullable;

/**
 * One node in ibqueryerrors' report.
 *
 * @param ports those that it looks at
 * @param unasked the cause, for each of them that cannot be addressed
 */
record NodeErrors(Node node, List<Port> ports, Map<Integer, String> unasked, AgentReading reading) {
    /** Starts to read a node. {@code obstacle} says why a port cannot be asked, or gives null. */
    static NodeErrors start(Node node, ErrorSweep sweep, Batch batch, Function<Port, @Nullable String> obstacle) {
        List<Port> ports = new ArrayList<>();
        Map<Integer, String> unasked = new HashMap<>();
        List<PmPort> asked = new ArrayList<>();
        for (int number = ErrorSweep.firstPort(node.switchInfo()); number <= node.portCount(); number++) {
            Port port = node.port(number);
            if (port != null) {
                ports.add(port);
                String cause = obstacle.apply(port);
                if (cause == null) {
                    asked.add(new PmPort(sweep.address(port.lid()), number));
                } else {
                    unasked.put(number, cause);
                }
            }
        }
        return new NodeErrors(node, ports, unasked, sweep.read(asked, batch));
    }

    SortedMap<Integer, List<Count>> counts() {
        return reading.counts;
    }

    /** The cause, for each port that was not read. */
    SortedMap<Integer, String> unread() {
        SortedMap<Integer, String> unread = new TreeMap<>(unasked);
        unread.putAll(reading.unread);
        return unread;
    }

    int portsChecked() {
        return reading.sumSufficed ? node.portCount() : ports.size();
    }
}
