package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.jspecify.annotations.Nullable;

/**
 * A named host, with each of its cables to a switch.
 *
 * @param family equal for hosts that are named alike
 * @param rails those of its seats
 */
record CabledHost(String name, String family, List<Seat> seats, Set<String> rails) {
    private static final Pattern LATER_WORD = Pattern.compile("(?<=-)\\p{Alnum}+");

    /**
     * An adapter's cable.
     *
     * @param port the switch's end
     * @param rail equal for the same port of the same adapter in like hosts, and unique within a host
     */
    record Seat(Port port, Port adapter, HostName name, String rail) {
        Node leaf() {
            return port.node();
        }
    }

    /** Empty if none has several cables, since there are then no rails to judge. */
    static List<CabledHost> all(Fabric fabric) {
        Map<String, List<Link>> cables = new HashMap<>();
        for (Link link : fabric.links()) {
            if (link.a().node().isSwitch()) {
                HostName.of(link.b().node())
                        .ifPresent(name -> cables.computeIfAbsent(HostKinds.host(name), unused -> new ArrayList<>())
                                .add(link));
            }
        }
        if (cables.values().stream().allMatch(own -> own.size() == 1)) {
            return List.of();
        }
        List<CabledHost> hosts = cables.keySet().stream()
                .sorted(HostList.ORDER)
                .map(name -> of(requireNonNull(cables.get(name))))
                .toList();
        Map<String, Long> sizes =
                hosts.stream().collect(Collectors.groupingBy(CabledHost::family, Collectors.counting()));
        // Names with a random word in them, such as inst-qzkfa-gpu, are alike by their first word and their shape.
        return hosts.stream()
                .map(host -> sizes.getOrDefault(host.family, 0L) > 1
                        ? host
                        : new CabledHost(
                                host.name,
                                LATER_WORD
                                        .matcher(host.name)
                                        .replaceAll(
                                                word -> "*".repeat(word.group().length())),
                                host.seats,
                                host.rails))
                .toList();
    }

    private static CabledHost of(List<Link> cables) {
        List<Seat> seats = new ArrayList<>();
        Set<String> rails = new HashSet<>();
        cables.sort(Comparator.comparing((Link cable) -> cable.b().node().description())
                .thenComparing(cable -> cable.b().id()));
        for (Link cable : cables) {
            HostName name = HostName.of(cable.b().node()).orElseThrow();
            String rail = HostKinds.adapter(name.adapter()) + "/" + cable.b().number();
            while (!rails.add(rail)) {
                rail += "+";
            }
            seats.add(new Seat(cable.a(), cable.b(), name, rail));
        }
        HostName first = seats.get(0).name;
        return new CabledHost(first.host(), HostKinds.family(first), List.copyOf(seats), rails);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** No two hosts of a fabric have one name, and comparing all seats would be slow. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CabledHost host && name.equals(host.name);
    }

    /** Stands for it where no port is known. */
    PortId anchor() {
        return new PortId(seats.get(0).adapter().node().guid(), 0);
    }

    /** Equal for hosts that are named alike and have the same adapters. */
    Object kind() {
        return List.of(family, rails);
    }

    Set<Node> leaves() {
        return seats.stream().map(Seat::leaf).collect(Collectors.toSet());
    }

    /** False if two adapters have one name, or if the name is that of several hosts. */
    boolean tellsAdaptersApart() {
        return rails.stream().noneMatch(rail -> rail.endsWith("+"));
    }
}
