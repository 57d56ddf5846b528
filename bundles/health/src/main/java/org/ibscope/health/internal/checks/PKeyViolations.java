package org.ibscope.health.internal.checks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;

/**
 * How many packets hosts' ports have refused for their P_Key.
 *
 * @param totals at the latest reading; empty in a saved snapshot
 * @param growth since the reading before, for the ports that have any. It is 0 for a counter that is full, and so cannot grow
 */
record PKeyViolations(Map<PortId, Integer> totals, Map<PortId, Integer> growth) {
    static PKeyViolations between(Map<PortId, Integer> earlier, Map<PortId, Integer> latest) {
        Map<PortId, Integer> growth = new HashMap<>();
        latest.forEach((port, now) -> {
            Integer before = earlier.get(port);
            if (before != null) {
                // One that has fallen was cleared in between.
                int gain = now < before ? now : now - before;
                if (gain > 0 || now == PortInfo.P_KEY_VIOLATIONS.max()) {
                    growth.put(port, gain);
                }
            }
        });
        return new PKeyViolations(Map.copyOf(latest), Map.copyOf(growth));
    }

    /** The totals as the scan found them. */
    static Map<PortId, Integer> scanned(List<Port> hosts) {
        Map<PortId, Integer> totals = new HashMap<>();
        for (Port host : hosts) {
            Data<PortInfo> info = host.info();
            if (info != null) {
                totals.put(host.id(), info.getInt(PortInfo.P_KEY_VIOLATIONS));
            }
        }
        return totals;
    }
}
