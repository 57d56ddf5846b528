package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostList;

/** A leaf, and which adapters of its hosts belong on it: those that most of them have there. */
final class RailLeaf {
    private final Node node;
    private final Map<CabledHost, List<CabledHost.Seat>> seats;
    /** A host with few adapters or a name of its own sits wherever a port is free, so only its own kind judges it. */
    private final Predicate<CabledHost> isOutsider;

    private final Set<String> rails;
    private final Map<Object, Set<String>> railsByKind = new HashMap<>();

    private RailLeaf(Node node, Map<CabledHost, List<CabledHost.Seat>> seats, Predicate<CabledHost> isOutsider) {
        this.node = node;
        this.seats = seats;
        this.isOutsider = isOutsider;
        rails = commonAdapters(
                seats.keySet().stream().filter(isOutsider.negate()).toList());
        seats.keySet().stream()
                .collect(Collectors.groupingBy(CabledHost::kind))
                .forEach((kind, hosts) -> railsByKind.put(kind, commonAdapters(hosts)));
    }

    static List<RailLeaf> all(List<CabledHost> everyHost) {
        List<CabledHost> hosts = everyHost.stream()
                .filter(host -> host.seats().size() > 1 && host.tellsAdaptersApart())
                .toList();
        int usual = Tally.usual(hosts.stream()
                .flatMap(host -> host.seats().stream().map(seat -> host.seats().size())));
        // HCA-2 need not be mlx5_1 on a host with many devices, so only names of one form are compared.
        record Key(Node leaf, String form) {}
        Map<Key, Map<CabledHost, List<CabledHost.Seat>>> leaves = new LinkedHashMap<>();
        hosts.forEach(host -> host.seats()
                .forEach(seat -> leaves.computeIfAbsent(
                                new Key(seat.leaf(), form(seat)), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(host, unused -> new ArrayList<>())
                        .add(seat)));
        Map<String, Long> families =
                hosts.stream().collect(Collectors.groupingBy(CabledHost::family, Collectors.counting()));
        boolean namesTell = families.size() * 2 <= hosts.size();
        return leaves.entrySet().stream()
                .filter(leaf -> leaf.getValue().size() > 1)
                .map(leaf -> new RailLeaf(
                        leaf.getKey().leaf,
                        leaf.getValue(),
                        host -> host.seats().size() * 2 <= usual
                                || (namesTell && families.getOrDefault(host.family(), 0L) == 1)))
                .toList();
    }

    private static String form(CabledHost.Seat seat) {
        String adapter = seat.name().adapter();
        return adapter.substring(
                0, (int) adapter.chars().takeWhile(Character::isLetter).count());
    }

    private static String adapter(CabledHost.Seat seat) {
        return seat.name().adapter();
    }

    /** The adapters that more than half of some hosts have here. One host makes no pattern. */
    private Set<String> commonAdapters(List<CabledHost> hosts) {
        Map<String, Integer> counts = new TreeMap<>(HostList.ORDER);
        hosts.forEach(host -> seats.getOrDefault(host, List.of()).stream()
                .map(RailLeaf::adapter)
                .distinct()
                .forEach(adapter -> counts.merge(adapter, 1, Integer::sum)));
        counts.values().removeIf(count -> count < 2 || count * 2 <= hosts.size());
        return new LinkedHashSet<>(counts.keySet());
    }

    Node node() {
        return node;
    }

    Set<CabledHost> hosts() {
        return seats.keySet();
    }

    boolean holds(CabledHost.Seat seat, CabledHost host) {
        return seats.getOrDefault(host, List.of()).contains(seat);
    }

    /** Empty if no pattern tells. */
    Set<String> railsFor(CabledHost host) {
        Set<String> own = railsByKind.getOrDefault(host.kind(), Set.of());
        return !own.isEmpty() || isOutsider.test(host) ? own : rails;
    }

    /** The adapters here that follow no pattern. */
    Map<CabledHost, List<CabledHost.Seat>> strays() {
        Map<CabledHost, List<CabledHost.Seat>> strays = new LinkedHashMap<>();
        seats.forEach((host, own) -> {
            Set<String> allowed = railsFor(host);
            List<CabledHost.Seat> off = own.stream()
                    .filter(seat -> !allowed.contains(adapter(seat)) && !rails.contains(adapter(seat)))
                    .toList();
            if (!off.isEmpty() && !(isOutsider.test(host) && allowed.isEmpty())) {
                strays.put(host, off);
            }
        });
        return strays;
    }

    boolean isMixed() {
        return strays().keySet().stream()
                        .filter(host -> railsFor(host).isEmpty())
                        .count()
                > 1;
    }

    /** Whether most of its hosts are on other leaves too. A leaf that has all adapters of its hosts is no rail. */
    boolean sharesItsHosts() {
        return seats.entrySet().stream()
                                .filter(own -> own.getValue().size()
                                        < own.getKey().seats().size())
                                .count()
                        * 2
                > seats.size();
    }

    boolean keepsToItsRails() {
        return seats.keySet().stream().anyMatch(host -> !railsFor(host).isEmpty())
                && strays().size() * 4 <= seats.size();
    }

    List<String> adapters() {
        return seats.values().stream()
                .flatMap(List::stream)
                .map(RailLeaf::adapter)
                .distinct()
                .sorted(HostList.ORDER)
                .toList();
    }
}
