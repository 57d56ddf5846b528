package org.ibscope.health;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;

/**
 * The counters in a snapshot.
 *
 * @param earlier the reading at the start of the window; empty if there was none
 */
public record Counters(Map<PortId, CounterValues> earlier, Map<PortId, CounterValues> latest) {
    /** The name of the collector that reads them. */
    public static final String COLLECTOR = "counters";

    /** What a counter did in the window. Empty unless it was read at both ends of one. */
    public Optional<Change> change(PortId port, Counter counter) {
        CounterValues before = earlier.get(port);
        CounterValues after = latest.get(port);
        return before == null || after == null ? Optional.empty() : after.since(before, counter);
    }

    /** Its value at the latest reading. Empty if it was not read. */
    public OptionalLong total(PortId port, Counter counter) {
        CounterValues values = latest.get(port);
        return values == null ? OptionalLong.empty() : values.get(counter);
    }
}
