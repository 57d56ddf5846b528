package org.ibscope.discovery.internal.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.jspecify.annotations.Nullable;

/** The GUIDs that a scan has had from two places, even after asking again. */
final class DuplicateGuids {
    /** Behind {@code from} is a node with {@code node}'s GUID, in a place that {@code rival} leads to or that has no link. */
    private record Claim(
            SeenPort from, SeenNode node, @Nullable SeenPort rival) {}

    private final List<Claim> claims = new ArrayList<>();

    void add(SeenPort from, SeenNode node, @Nullable SeenPort rival) {
        claims.add(new Claim(from, node, rival));
    }

    /**
     * Returns the gaps. Two switches with one GUID are one node here, whose ports lead to whichever of them a route happens
     * to reach. So its contested cables are dropped, and what is seen through it accuses nobody.
     */
    List<Gap> settle() {
        List<Claim> firm = new ArrayList<>();
        Set<SeenNode> doubled = new HashSet<>();
        for (Claim claim : claims.stream()
                .sorted(Comparator.comparingInt(
                        each -> each.from.node.way.route().hops()))
                .toList()) {
            if (!doubled.contains(claim.from.node) || doubled.contains(claim.node)) {
                firm.add(claim);
                doubled.add(claim.node);
            }
        }
        doubled.stream()
                .filter(node -> node.isSwitch)
                .flatMap(SeenNode::knownPorts)
                .filter(port -> port.contested)
                .forEach(SeenPort::unplug);
        return firm.stream()
                .collect(Collectors.groupingBy(Claim::node, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(entry -> new Gap(
                        entry.getValue().stream()
                                .flatMap(claim -> Stream.of(claim.from, claim.rival))
                                .filter(Objects::nonNull)
                                .distinct()
                                .map(SeenPort::id)
                                .sorted()
                                .toList(),
                        "more than one node answers with the GUID " + entry.getKey().guid
                                + ", so only one of them is listed",
                        "Give one of them another GUID. A loopback plug also causes this finding.",
                        Gap.Cause.DUPLICATE_GUID))
                .toList();
    }
}
