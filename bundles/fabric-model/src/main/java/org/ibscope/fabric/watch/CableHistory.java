package org.ibscope.fabric.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Snapshot;

/**
 * What serve remembers of cables, for checks to judge: {@code snapshot.get(CableHistory.class)}. A single run has none.
 *
 * @param watched how long serve has been running
 * @param grace how long a host may take to reboot, and a cable must be quiet not to flap
 * @param absent the cables that an earlier scan saw and the latest did not, whether they are down or only out of sight
 * @param interrupted the ends of the cables that were down or out of sight during the counters' window, or just before it
 */
public record CableHistory(
        Instant now,
        Duration watched,
        Duration grace,
        List<Absent> absent,
        List<Flapping> flapping,
        Set<PortId> interrupted) {
    public CableHistory(Instant now, Duration watched, Duration grace, List<Absent> absent, List<Flapping> flapping) {
        this(now, watched, grace, absent, flapping, Set.of());
    }

    /** A cable that goes down this often within minutes flaps. A reboot takes a link down once or twice. */
    public static final int QUICK_FALLS = 3;

    /** A port, with what its node was when it was last seen. */
    public record End(PortId id, String name, boolean isSwitch) {
        @Override
        public String toString() {
            return name + " port " + id.port();
        }
    }

    /** Where one end is a switch and the other is not, {@code a} is the switch. */
    public record Absent(End a, End b, Instant since) {
        public List<End> ends() {
            return List.of(a, b);
        }

        public End other(End end) {
            return end.equals(a) ? b : a;
        }

        /** Whether a scan shows an end of it without a link. Otherwise it may well be up. */
        public boolean isDownIn(Fabric fabric) {
            return ends().stream()
                    .map(end -> fabric.port(end.id))
                    .anyMatch(port -> port != null && port.info() != null && !port.hasLink());
        }

        /** For {@code Finding.expecting}. */
        public Map<PortId, FarEnd> farEnds() {
            return Map.of(
                    a.id,
                    new FarEnd(b.name, b.id.node(), b.id.port()),
                    b.id,
                    new FarEnd(a.name, a.id.node(), a.id.port()));
        }
    }

    /**
     * A cable that keeps going down.
     *
     * @param isUncounted whether its counter is stuck at its maximum, so that only scans see it fall
     */
    public record Flapping(End a, End b, long falls, Instant since, boolean isUncounted) {}

    /** For {@code Check.reasonToSkip}. */
    public static Optional<String> lack(Snapshot snapshot) {
        return snapshot.get(CableHistory.class).isPresent()
                ? Optional.empty()
                : Optional.of("only ibscope serve can detect this; through its socket, check lists what it has found");
    }
}
