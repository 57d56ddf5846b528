package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** A planned cable, with the ports of the fabric that it should join. One is null if it cannot be found. */
public record PlacedCable(
        PlannedCable cable, @Nullable PortId a, @Nullable PortId b) {
    PlacedCable reversed() {
        return new PlacedCable(cable.reversed(), b, a);
    }

    Stream<PlacedCable> bothWays() {
        return Stream.of(this, reversed());
    }

    public Stream<PortId> ports() {
        return Stream.concat(Stream.ofNullable(a), Stream.ofNullable(b));
    }

    boolean isDisabledIn(Fabric fabric) {
        return ports().map(fabric::port).anyMatch(port -> port != null && port.isDisabled());
    }

    /** Places each cable once, however often the plan has it, and refuses a plan that has two in one port. */
    static List<PlacedCable> all(CablingPlan plan, DeviceMatcher devices, Fabric fabric) {
        List<PlacedCable> placed = new ArrayList<>();
        Map<Object, PlacedCable> plugged = new HashMap<>();
        Set<Set<Object>> seen = new HashSet<>();
        for (PlannedCable cable : plan.cables()) {
            PlacedCable row = new PlacedCable(cable, devices.port(cable.a()), devices.port(cable.b()));
            row = row.inPlace(devices, fabric)
                    .reversed()
                    .inPlace(devices, fabric)
                    .reversed();
            if (row.key().equals(row.reversed().key())) {
                throw new InputException(cable.source() + ": the cable joins " + cable.a() + " to itself");
            }
            if (seen.add(Set.of(row.key(), row.reversed().key()))) {
                placed.add(row);
                row.bothWays().filter(way -> way.isOnePort()).forEach(way -> way.plug(plugged));
            }
        }
        Set<PortId> taken = placed.stream().flatMap(PlacedCable::ports).collect(Collectors.toSet());
        return placed.stream()
                .map(row -> row.elsewhere(devices, taken)
                        .reversed()
                        .elsewhere(devices, taken)
                        .reversed())
                .toList();
    }

    private Object key() {
        return a != null
                ? a
                : List.of(cable.a().device().key(), cable.a().port(), cable.a().label());
    }

    /** A name that is not found may be a host's, with a port 1 on each of its adapters. */
    private boolean isOnePort() {
        return a != null
                || cable.a().port() > 2
                || (cable.a().port() > 0 && cable.a().device().guid() != null);
    }

    private void plug(Map<Object, PlacedCable> plugged) {
        PlacedCable other = plugged.putIfAbsent(key(), this);
        if (other != null) {
            throw new InputException("the plan contradicts itself: " + cable.a() + " goes to " + other.cable.b() + " ("
                    + other.cable.source() + ") and to " + cable.b() + " (" + cable.source() + ")");
        }
    }

    /** Settles an open end, if the other end's cable leads to the device. */
    private PlacedCable inPlace(DeviceMatcher devices, Fabric fabric) {
        Port peer = Optional.ofNullable(b).map(fabric::port).map(Port::peer).orElse(null);
        return a == null && peer != null && devices.of(cable.a().device()).contains(peer.node())
                ? new PlacedCable(cable, peer.id(), b)
                : this;
    }

    /** Settles an open end with a cabled port of the device that no other cable of the plan has. */
    private PlacedCable elsewhere(DeviceMatcher devices, Set<PortId> taken) {
        Set<Node> nodes = devices.of(cable.a().device());
        if (a != null
                || (nodes.size() > 1 && HostName.isNameless(cable.a().device().name()))) {
            return this;
        }
        Optional<PortId> free = nodes.stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() != null && !taken.contains(port.id()))
                .min(Comparator.comparing(port ->
                        b == null || !requireNonNull(port.peer()).node().guid().equals(b.node())))
                .map(Port::id);
        free.ifPresent(taken::add);
        return new PlacedCable(cable, free.orElse(null), b);
    }
}
