package org.ibscope.jobs.internal;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.UnseenCables;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.subnet.recording.Recording;
import org.jspecify.annotations.Nullable;

/**
 * A cable that the service or the history has seen, or that a plan has. It may be in the fabric or not.
 *
 * @param goneSince null if that is not known
 */
record RememberedCable(
        UnseenCables.End near,
        UnseenCables.End far,
        @Nullable Instant goneSince) {
    static Stream<RememberedCable> ofPlan(Snapshot snapshot) {
        return snapshot.get(UnseenCables.class).stream()
                .flatMap(unseen -> unseen.cables().stream())
                .map(cable -> new RememberedCable(cable.a(), cable.b(), null));
    }

    /** The last sweep's own cables are among them, since it may be yet to notice a loss. */
    static Stream<RememberedCable> ofService(Snapshot sweep) {
        return Stream.concat(
                sweep.get(CableHistory.class).stream()
                        .flatMap(history -> history.absent().stream())
                        .map(cable -> new RememberedCable(end(cable.a()), end(cable.b()), cable.since())),
                sweep.fabric().links().stream().map(link -> new RememberedCable(end(link.a()), end(link.b()), null)));
    }

    /** Nothing if the history is of another fabric. */
    static List<RememberedCable> ofHistory(Recording recording, Fabric now) {
        Fabric then = recording.fabric();
        if (then.nodes().stream().noneMatch(node -> now.node(node.guid()) != null)) {
            return List.of();
        }
        Map<PortId, RememberedCable> latest = new LinkedHashMap<>();
        for (Recording.UpPeriod period : recording.upPeriods()) {
            Instant end = period.until();
            latest.put(
                    period.a(),
                    new RememberedCable(
                            end(requireNonNull(then.port(period.a()))),
                            end(requireNonNull(then.port(period.b()))),
                            end != null && recording.earliest(end).equals(end) ? end : null));
        }
        return List.copyOf(latest.values());
    }

    private static UnseenCables.End end(CableHistory.End end) {
        return new UnseenCables.End(
                end.id().node(), end.name(), end.isSwitch(), end.id().port());
    }

    private static UnseenCables.End end(Port port) {
        return new UnseenCables.End(
                port.node().guid(), port.node().name(), port.node().isSwitch(), port.number());
    }

    Stream<RememberedCable> bothWays() {
        return Stream.of(this, new RememberedCable(/* near= */ far, /* far= */ near, goneSince));
    }

    /** Empty where a plan knows a device only by its name. */
    static Optional<PortId> id(UnseenCables.End end) {
        return Optional.ofNullable(end.guid()).map(guid -> new PortId(guid, end.port()));
    }
}
