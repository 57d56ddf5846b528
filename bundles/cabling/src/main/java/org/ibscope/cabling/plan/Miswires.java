package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostKinds;
import org.jspecify.annotations.Nullable;

/** Pairs the planned cables that are not in place with the cables that are where none is planned. */
final class Miswires {
    private final Fabric fabric;

    private final Set<PlacedCable> open;
    private final Set<Link> strays;
    private final Map<PortId, PlacedCable> byPort = new HashMap<>();
    private final List<Difference> found = new ArrayList<>();

    /** Takes from both sets what it explains. */
    static List<Difference> take(Set<PlacedCable> open, Set<Link> strays, Fabric fabric, DeviceMatcher devices) {
        Miswires miswires = new Miswires(open, strays, fabric);
        // The surest explanations go first, so that a weaker one cannot take their cables.
        miswires.each(miswires::swap);
        miswires.each(row -> miswires.move(
                row,
                (near, far) -> far.node().guid().equals(requireNonNull(row.b()).node())));
        miswires.each(row -> miswires.move(row, (near, far) -> !near.node().isSwitch()));
        miswires.each(miswires::moveBoth);
        miswires.each(row -> miswires.move(
                row,
                (near, far) -> devices.isPlanned(far.node())
                        && far.node().isSwitch()
                        && miswires.isSwitch(requireNonNull(row.b()))));
        miswires.each(miswires::stranger);
        return miswires.found;
    }

    private Miswires(Set<PlacedCable> open, Set<Link> strays, Fabric fabric) {
        this.open = open;
        this.strays = strays;
        this.fabric = fabric;

        open.stream()
                .flatMap(PlacedCable::bothWays)
                .filter(row -> row.a() != null)
                .forEach(row -> byPort.put(row.a(), row));
    }

    private void each(Consumer<PlacedCable> explain) {
        for (PlacedCable row : List.copyOf(open)) {
            for (PlacedCable way : row.bothWays().toList()) {
                if (open.contains(row)) {
                    explain.accept(way);
                }
            }
        }
    }

    private void settle(PlacedCable row, Port port) {
        row.bothWays().forEach(open::remove);
        strays.remove(Link.of(port));
    }

    /** The far end of the unexplained cable in a port, or null. */
    private @Nullable Port stray(@Nullable PortId id) {
        Port port = id == null ? null : fabric.port(id);
        return port != null && strays.contains(Link.of(port)) ? port.peer() : null;
    }

    private static Port peer(Port port) {
        return requireNonNull(port.peer());
    }

    private boolean isSwitch(PortId id) {
        return requireNonNull(fabric.node(id.node())).isSwitch();
    }

    private void swap(PlacedCable row) {
        Port farOfA = stray(row.a());
        Port farOfB = stray(row.b());
        PlacedCable other = farOfA == null ? null : byPort.get(farOfA.id());
        if (farOfA == null || farOfB == null || other == null || !farOfB.id().equals(other.b())) {
            return;
        }
        // Either pair of ends would do. Name the one that is within one hand's reach.
        Difference.Swapped here = new Difference.Swapped(peer(farOfA), farOfB);
        Difference.Swapped there = new Difference.Swapped(peer(farOfB), farOfA);
        found.add(ease(here) >= ease(there) ? here : there);
        settle(row, farOfA);
        settle(other, farOfB);
    }

    private static int ease(Difference.Swapped swap) {
        Node one = swap.one().node(), other = swap.other().node();
        Optional<String> host = HostName.of(one).map(HostKinds::host);
        boolean isOneHost = host.isPresent() && host.equals(HostName.of(other).map(HostKinds::host));
        return (one.equals(other) ? 4 : isOneHost ? 2 : 0) + (one.isSwitch() ? 1 : 0);
    }

    private void move(PlacedCable row, BiPredicate<Port, Port> plausible) {
        Port far = stray(row.a());
        if (far != null && row.b() != null && plausible.test(peer(far), far)) {
            found.add(new Difference.Moved(
                    row, requireNonNull(Link.of(far)), List.of(new Difference.Plug(far, row.b()))));
            settle(row, far);
        }
    }

    private void moveBoth(PlacedCable row) {
        PortId a = row.a();
        PortId b = row.b();
        if (a == null || b == null) {
            return;
        }
        for (Port near : requireNonNull(fabric.node(a.node())).ports()) {
            Port far = stray(near.id());
            if (far != null && far.node().guid().equals(b.node())) {
                found.add(new Difference.Moved(
                        row,
                        requireNonNull(Link.of(far)),
                        List.of(new Difference.Plug(near, a), new Difference.Plug(far, b))));
                settle(row, far);
                return;
            }
        }
    }

    private void stranger(PlacedCable row) {
        Port far = stray(row.a());
        if (far != null
                && row.b() == null
                && !far.node().isSwitch()
                && !row.cable().b().device().isSwitch()) {
            found.add(new Difference.Stranger(row, peer(far), far));
            settle(row, far);
        }
    }
}
