package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostList;
import org.ibscope.util.Text;

/** Which adapters of a fabric are on the leaves of other rails. */
final class Rails {
    /** @param rails the adapters that belong on its leaf */
    record Stray(CabledHost host, CabledHost.Seat seat, Set<String> rails) {
        String adapter() {
            return seat.name().adapter();
        }

        @Override
        public String toString() {
            return host.name() + " " + adapter() + " is on " + seat.port() + ", a leaf for "
                    + Text.all(List.copyOf(rails));
        }
    }

    private final List<CabledHost> hosts;
    private final List<RailLeaf> leaves;
    private final Map<Node, List<RailLeaf>> byNode;
    private final Map<CabledHost, List<Stray>> strays = new LinkedHashMap<>();
    private final Set<CabledHost> offRails, renumbered;

    Rails(Fabric fabric) {
        hosts = CabledHost.all(fabric);
        leaves = RailLeaf.all(hosts);
        byNode = leaves.stream().collect(Collectors.groupingBy(RailLeaf::node));
        for (RailLeaf leaf : leaves) {
            leaf.strays()
                    .forEach((host, seats) ->
                            seats.forEach(seat -> strays.computeIfAbsent(host, unused -> new ArrayList<>())
                                    .add(new Stray(host, seat, leaf.railsFor(host)))));
        }
        offRails = followNoRails(hosts, strays.keySet());
        renumbered = strays.keySet().stream()
                .filter(host -> isInRailOrder(host, leaves))
                .collect(Collectors.toSet());
        strays.keySet().removeIf(this::isExcused);
    }

    private boolean isExcused(CabledHost host) {
        return offRails.contains(host) || renumbered.contains(host);
    }

    List<CabledHost> hosts() {
        return hosts;
    }

    /** Those on a leaf that has a pattern. */
    List<Stray> strays() {
        return strays.values().stream()
                .flatMap(List::stream)
                .filter(stray -> !stray.rails.isEmpty())
                .toList();
    }

    List<Stray> straysOf(CabledHost host) {
        return strays.getOrDefault(host, List.of());
    }

    List<RailLeaf> mixedLeaves() {
        return leaves.stream()
                .filter(leaf ->
                        leaf.isMixed() && !leaf.strays().keySet().stream().allMatch(this::isExcused))
                .toList();
    }

    /** Whether other hosts show which of this one's adapters belong on one of its leaves. */
    boolean hasPattern(CabledHost host) {
        return !offRails.contains(host)
                && host.seats().stream()
                        .anyMatch(seat -> byNode.getOrDefault(seat.leaf(), List.of()).stream()
                                .anyMatch(leaf -> leaf.holds(seat, host)
                                        && !leaf.railsFor(host).isEmpty()));
    }

    /** The leaf for a stray's rail that the hosts beside it use. */
    Optional<Node> leafFor(Stray stray) {
        List<CabledHost.Seat> sound = soundSeats(stray.host);
        return Tally.commonest((sound.isEmpty() ? stray.host.seats() : sound)
                .stream()
                        .flatMap(seat -> byNode.getOrDefault(seat.leaf(), List.of()).stream())
                        .flatMap(leaf -> leaf.hosts().stream())
                        .flatMap(other -> other.seats().stream())
                        .filter(seat -> seat.name().adapter().equals(stray.adapter()))
                        .map(CabledHost.Seat::leaf)
                        .filter(leaf -> byNode.getOrDefault(leaf, List.of()).stream()
                                .anyMatch(rail -> rail.railsFor(stray.host).contains(stray.adapter())))
                        .toList());
    }

    /** A host's cables that are on their own rails. */
    List<CabledHost.Seat> soundSeats(CabledHost host) {
        return host.seats().stream()
                .filter(seat -> straysOf(host).stream().noneMatch(stray -> stray.seat.equals(seat)))
                .toList();
    }

    /** Where nearly all hosts of a kind are off the rails, they were not meant to be on them. */
    private static Set<CabledHost> followNoRails(List<CabledHost> hosts, Set<CabledHost> astray) {
        return astray.isEmpty()
                ? new HashSet<>()
                : hosts.stream().collect(Collectors.groupingBy(CabledHost::kind)).values().stream()
                        .filter(kind -> kind.size() > 1
                                && kind.stream().filter(astray::contains).count() * 3 >= kind.size() * 2L)
                        .flatMap(List::stream)
                        .collect(Collectors.toCollection(HashSet::new));
    }

    /** Then its cables are right, and it only numbers its adapters differently, as after one has dropped off the PCIe bus. */
    private static boolean isInRailOrder(CabledHost host, List<RailLeaf> leaves) {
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
}
