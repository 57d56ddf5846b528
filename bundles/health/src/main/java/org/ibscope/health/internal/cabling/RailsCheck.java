package org.ibscope.health.internal.cabling;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Where each leaf serves the same adapter of many hosts, finds the adapters that are on another's leaf. */
@Component
public final class RailsCheck implements Check {
    /** An adapter, at its switch's port. */
    private record Seat(Port port, HostName name) {
        /** Hosts of one site may say "mlx5_0" or "HCA-1" for one rail, so only like names are compared. */
        List<Object> leaf() {
            return List.of(port.node(), name.adapter().replaceAll("\\d", ""));
        }
    }

    /** @param rail the commonest adapter among the seats */
    private record Leaf(List<Seat> seats, String rail) {
        static Leaf of(List<Seat> seats) {
            return new Leaf(
                    seats,
                    Tally.commonest(seats.stream()
                                    .map(seat -> seat.name.adapter())
                                    .toList())
                            .orElseThrow());
        }

        List<Seat> strays() {
            return seats.stream()
                    .filter(seat -> !seat.name.adapter().equals(rail))
                    .toList();
        }

        boolean hasRail() {
            return strays().size() * 2 < seats.size();
        }
    }

    private record Stray(Seat seat, String rail) {
        @Override
        public String toString() {
            return seat.name.host() + " " + seat.name.adapter() + " is on " + seat.port + ", a leaf of rail " + rail;
        }
    }

    @Override
    public String id() {
        return "rails";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        List<Leaf> leaves = leaves(snapshot.fabric());
        if (leaves.size() < 2) {
            return Optional.of("too few hosts have several named adapters");
        }
        long aligned = leaves.stream()
                .filter(leaf -> leaf.strays().size() * 4 <= leaf.seats.size())
                .count();
        return aligned * 3 >= leaves.size() * 2L ? Optional.empty() : Optional.of("the fabric is not cabled in rails");
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Leaf> leaves = leaves(snapshot.fabric());
        List<Stray> strays = leaves.stream()
                .filter(Leaf::hasRail)
                .flatMap(leaf -> leaf.strays().stream().map(seat -> new Stray(seat, leaf.rail)))
                .toList();
        // Two plugs of a host that are swapped spoil two leaves.
        return Stream.concat(
                        leaves.stream().filter(leaf -> !leaf.hasRail()).map(RailsCheck::mixed),
                        Tally.clusters(strays, stray -> Stream.of(stray.seat.name.host(), stray.seat.port.node()))
                                .stream()
                                .sorted(Comparator.comparingInt(cluster -> -cluster.size()))
                                .map(RailsCheck::astray))
                .toList();
    }

    private static Finding mixed(Leaf leaf) {
        Node node = leaf.seats.get(0).port.node();
        return new Finding(
                Severity.WARNING,
                node + " mixes rails where other leaves do not: "
                        + Text.some(leaf.seats.stream()
                                .map(seat -> seat.name.adapter())
                                .distinct()
                                .sorted()
                                .toList()),
                "Give the leaf the same adapter of each host, or traffic within a rail crosses the spines.",
                List.of(new PortId(node.guid(), 0)));
    }

    private static Finding astray(List<Stray> strays) {
        return new Finding(
                Severity.WARNING,
                "Rails are mixed: "
                        + strays.stream().limit(2).map(Stray::toString).collect(Collectors.joining("; "))
                        + (strays.size() > 2 ? "; and " + (strays.size() - 2) + " more" : ""),
                "Move each cable to a leaf of its adapter's rail. If the cables are right, the host numbers its adapters otherwise.",
                strays.stream()
                        .flatMap(stray -> Stream.of(stray.seat.port, requireNonNull(stray.seat.port.peer())))
                        .map(Port::id)
                        .toList());
    }

    private static List<Leaf> leaves(Fabric fabric) {
        List<List<Seat>> hosts = fabric.links().stream()
                .filter(link -> link.a().node().isSwitch())
                .flatMap(link -> HostName.of(link.b().node()).map(name -> new Seat(link.a(), name)).stream())
                .collect(Collectors.groupingBy(seat -> seat.name.host(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                // An adapter that repeats has two ports, or is one of several hosts with one name.
                .filter(seats -> seats.size() > 1
                        && seats.stream().map(Seat::name).distinct().count() == seats.size())
                .toList();
        // Storage and management hosts have fewer adapters, and sit wherever a port is free.
        int usual = Tally.usual(hosts.stream().flatMap(seats -> seats.stream().map(seat -> seats.size())));
        return hosts.stream()
                .filter(seats -> seats.size() * 2 > usual)
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Seat::leaf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(seats -> seats.size() > 1)
                .map(Leaf::of)
                .toList();
    }
}
