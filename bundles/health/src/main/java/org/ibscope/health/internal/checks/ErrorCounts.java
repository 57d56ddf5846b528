package org.ibscope.health.internal.checks;

import java.util.Map;
import org.ibscope.fabric.PortId;
import org.ibscope.pma.CounterValues;

/** The error counters of each port that could be read. */
record ErrorCounts(Map<PortId, CounterValues> byPort) {
    ErrorCounts {
        byPort = Map.copyOf(byPort);
    }
}
