package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Where each leaf serves the same adapters of many hosts, finds the adapters that are on another's leaf. */
@Component
public final class RailsCheck implements Check {
    private record Stray(Host host, Host.Seat seat, Set<String> rails) {
        @Override
        public String toString() {
            return host.name() + " " + seat.name().adapter() + " is on " + seat.port() + ", a leaf for "
                    + Text.all(List.copyOf(rails));
        }
    }

    @Override
    public String id() {
        return "rails";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        List<Host> hosts = Host.all(Planes.of(snapshot.fabric()).merged());
        if (hosts.stream().filter(host -> host.seats().size() > 1).count() < 2) {
            return Optional.of("too few hosts have several named adapters");
        }
        List<RailLeaf> shared =
                RailLeaf.all(hosts).stream().filter(RailLeaf::sharesItsHosts).toList();
        return shared.size() > 1
                        && shared.stream().filter(RailLeaf::keepsToItsRails).count() * 3 >= shared.size() * 2L
                ? Optional.empty()
                : Optional.of("the fabric is not cabled in rails");
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Host> hosts = Host.all(Planes.of(snapshot.fabric()).merged());
        List<RailLeaf> leaves = RailLeaf.all(hosts);
        Map<Host, List<Stray>> strays = new LinkedHashMap<>();
        for (RailLeaf leaf : leaves) {
            leaf.strays()
                    .forEach((host, seats) ->
                            seats.forEach(seat -> strays.computeIfAbsent(host, unused -> new ArrayList<>())
                                    .add(new Stray(host, seat, leaf.railsFor(host)))));
        }
        Set<Host> excused = followNoRails(hosts, strays.keySet());
        excused.addAll(strays.keySet().stream()
                .filter(host -> isInRailOrder(host, leaves))
                .toList());
        strays.keySet().removeAll(excused);
        // Two plugs of a host that are swapped spoil two leaves.
        return Stream.concat(
                        leaves.stream()
                                .filter(leaf -> leaf.isMixed()
                                        && !excused.containsAll(leaf.strays().keySet()))
                                .map(RailsCheck::mixed),
                        Tally.clusters(
                                        strays.values().stream()
                                                .flatMap(List::stream)
                                                .filter(stray -> !stray.rails.isEmpty())
                                                .toList(),
                                        stray -> Stream.of(stray.host.name(), stray.seat.leaf()))
                                .stream()
                                .sorted(Comparator.comparingInt(cluster -> -cluster.size()))
                                .map(cluster -> astray(cluster, strays)))
                .toList();
    }

    /** Where nearly all hosts of a kind are off the rails, they were not meant to be on them. */
    private static Set<Host> followNoRails(List<Host> hosts, Set<Host> astray) {
        return astray.isEmpty()
                ? new HashSet<>()
                : hosts.stream().collect(Collectors.groupingBy(RailLeaf::kind)).values().stream()
                        .filter(kind -> kind.size() > 1
                                && kind.stream().filter(astray::contains).count() * 3 >= kind.size() * 2L)
                        .flatMap(List::stream)
                        .collect(Collectors.toCollection(HashSet::new));
    }

    /** Then its cables are right, and it only numbers its adapters differently, as after one has dropped off the PCIe bus. */
    private static boolean isInRailOrder(Host host, List<RailLeaf> leaves) {
        List<Set<String>> rails = host.seats().stream()
                .sorted(Comparator.comparing(seat -> seat.name().adapter(), HostList.ORDER))
                .map(seat -> leaves.stream()
                        .filter(leaf -> leaf.holds(seat, host))
                        .findAny()
                        .map(leaf -> leaf.railsFor(host))
                        .orElse(Set.of()))
                .toList();
        List<String> names = rails.stream().flatMap(Set::stream).toList();
        return rails.stream().allMatch(own -> own.size() == 1)
                && names.equals(names.stream().distinct().sorted(HostList.ORDER).toList());
    }

    private static Finding mixed(RailLeaf leaf) {
        return new Finding(
                Severity.WARNING,
                leaf.node() + " mixes rails where other leaves do not: " + Text.some(leaf.adapters()),
                "Cable the same adapter of each host to this leaf. Otherwise traffic within a rail crosses the spines.",
                List.of(new PortId(leaf.node().guid(), 0)));
    }

    private static Finding astray(List<Stray> cluster, Map<Host, List<Stray>> byHost) {
        Map<PortId, FarEnd> expected = new HashMap<>();
        for (Stray stray : cluster) {
            byHost.getOrDefault(stray.host, List.of()).stream()
                    .filter(other -> stray.rails.contains(other.seat.name().adapter()))
                    .findFirst()
                    .map(other -> other.seat.adapter())
                    .ifPresent(adapter ->
                            expected.put(stray.seat.port().id(), FarEnd.of(adapter.node(), adapter.number())));
        }
        boolean isSwap = cluster.size() == 2
                && expected.size() == 2
                && cluster.get(0).host.equals(cluster.get(1).host);
        return new Finding(
                        Severity.WARNING,
                        "Rails are mixed: "
                                + cluster.stream().limit(4).map(Stray::toString).collect(Collectors.joining("; "))
                                + (cluster.size() > 4 ? "; and " + (cluster.size() - 4) + " more" : ""),
                        (isSwap ? swap(cluster) : "Move each cable to a leaf of its adapter's rail")
                                + ". If the cables are right, the host numbers its adapters differently.",
                        cluster.stream()
                                .flatMap(stray -> Stream.of(stray.seat.port(), stray.seat.adapter()))
                                .map(Port::id)
                                .toList())
                .expecting(expected)
                .withActions(
                        isSwap
                                ? List.of(new Finding.Action(
                                        cluster.get(0).seat.adapter().id(), swap(cluster) + "."))
                                : cluster.stream()
                                        .map(stray -> new Finding.Action(
                                                stray.seat.port().id(),
                                                "Move the plug in " + stray.seat.port() + " to a leaf that serves "
                                                        + stray.seat.name().adapter() + " of the other hosts."))
                                        .toList());
    }

    private static String swap(List<Stray> pair) {
        return "On " + pair.get(0).host.name() + ", swap the plugs in "
                + Text.all(
                        pair.stream().map(stray -> stray.seat.name().adapter()).toList());
    }
}
