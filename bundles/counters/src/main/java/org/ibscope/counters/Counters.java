package org.ibscope.counters;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;

/**
 * The counters in a snapshot: {@code snapshot.get(Counters.class)}. In serve a port's window begins where it was last read.
 *
 * @param earlier the reading at the start of the window; empty if there was none
 */
public record Counters(Map<PortId, CounterValues> earlier, Map<PortId, CounterValues> latest) {
    /** The name of the collector that reads them, for {@code Check.needs}. */
    public static final String COLLECTOR = "counters";

    /** For {@code Check.reasonToSkip}: why a snapshot has no counters to judge. */
    public static Optional<String> lack(Snapshot snapshot) {
        return snapshot.get(Counters.class).isPresent() ? Optional.empty() : Optional.of("no counters were read");
    }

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

    /** Whether they were read twice, so that growth can be judged. */
    public boolean hasWindow() {
        return !earlier.isEmpty();
    }

    /** How much a counter grew at least: to its maximum if it got stuck there, and from zero if it was cleared. */
    public Optional<Change> growth(PortId port, Counter counter) {
        return change(port, counter).map(change -> {
            long total = total(port, counter).orElseThrow();
            long gain = switch (change.kind()) {
                case COUNTED -> change.gain();
                case RESET -> total;
                case SATURATED ->
                    total - requireNonNull(earlier.get(port)).get(counter).orElseThrow();
            };
            return new Change(counter, Change.Kind.COUNTED, gain, change.elapsed());
        });
    }
}
