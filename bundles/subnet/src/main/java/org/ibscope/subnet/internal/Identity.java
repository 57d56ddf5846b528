package org.ibscope.subnet.internal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnet.Via;
import org.jspecify.annotations.Nullable;

/**
 * What one scan says of its subnet's identity, and the rules that hold it against the known subnets.
 *
 * @param members as in {@link Subnet}
 * @param via null if the local port is not known
 */
record Identity(Set<PortId> members, @Nullable Via via) {
    private static final String UNNAMED = "unnamed";

    static Set<PortId> members(Fabric fabric) {
        return fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                // An adapter's other port may be in another subnet.
                .filter(port -> port.node().isSwitch() || port.peer() != null || port.equals(fabric.origin()))
                .map(Port::id)
                .collect(Collectors.toSet());
    }

    private long shared(Subnet subnet) {
        return members.stream().filter(subnet.members()::contains).count();
    }

    /** The part of the smaller set that is in the other. So a scan that is cut short, or a subnet that has grown, has it all. */
    private double overlap(Subnet subnet) {
        return (double) shared(subnet)
                / Math.max(1, Math.min(members.size(), subnet.members().size()));
    }

    private boolean fits(Subnet subnet) {
        return overlap(subnet) >= 0.5;
    }

    /** One that was only ever seen through a port without a link has just that port, and fits whatever the port is plugged into. */
    private boolean isInSight(Subnet subnet) {
        return subnet.members().size() > 1 && fits(subnet);
    }

    /** The subnet that this scan is of, known or new. Two processes that see the same new one give it the same folder and name. */
    Subnet find(Path parent, List<Subnet> known) {
        return named(among(known).orElseGet(() -> asNew(parent, known)), known);
    }

    /** Where a stray cable joins two subnets, both fit. Each local port then keeps to its own. */
    private Optional<Subnet> among(List<Subnet> known) {
        Predicate<Subnet> isOwn = subnet -> via != null && subnet.localPorts().contains(via);
        return known.stream()
                .filter(this::fits)
                .max(Comparator.comparing(
                                (Subnet subnet) -> isOwn.test(subnet) && isInSight(subnet) && overlap(subnet) > 0.5)
                        .thenComparing(this::shared)
                        .thenComparing(subnet -> subnet.members().size()))
                .or(() -> known.stream()
                        .filter(subnet -> isOwn.test(subnet)
                                && (members.isEmpty() || subnet.members().isEmpty()))
                        .findFirst());
    }

    /** A folder whose subnet.json is lost or damaged has no members, and is found again by its id. */
    private Subnet asNew(Path parent, List<Subnet> known) {
        String id = members.stream()
                .min(Comparator.comparing((PortId each) -> each.port() != 0).thenComparing(Comparator.naturalOrder()))
                .map(first -> first.node().toString())
                .orElse("unknown");
        List<Subnet> inUse =
                known.stream().filter(each -> !each.members().isEmpty()).toList();
        return new Subnet(
                free(UNNAMED, known.stream().map(Subnet::name).toList()),
                parent.resolve(free(id, inUse.stream().map(Subnet::id).toList())),
                List.of(),
                members);
    }

    /** A subnet is named after the first local port that is known to reach it. An adapter's two ports may be in two subnets. */
    Subnet named(Subnet subnet, List<Subnet> known) {
        if (via == null || !subnet.localPorts().isEmpty() || !subnet.name().matches(UNNAMED + "(-\\d+)?")) {
            return subnet;
        }
        String device = via.device().replaceAll("^[.-]+|[^\\w.-]", "").replaceFirst("(.{48}).*", "$1");
        return new Subnet(
                free(
                        (device.isEmpty() ? "subnet" : device) + (via.port() > 1 ? "-port" + via.port() : ""),
                        known.stream().map(Subnet::name).toList()),
                subnet.folder(),
                List.of(via),
                subnet.members());
    }

    private static String free(String wanted, List<String> taken) {
        String name = wanted;
        for (int number = 2; taken.stream().anyMatch(name::equalsIgnoreCase); number++) {
            name = wanted + "-" + number;
        }
        return name;
    }

    /**
     * The subnet that this scan is of, with what the scan adds. Members are not dropped when they go missing, since most
     * come back. Nor does it take those of a subnet that is joined to it, which must be itself again afterwards.
     */
    Subnet addTo(Subnet own, List<Subnet> others) {
        Set<PortId> all = new HashSet<>(members);
        others.stream().filter(this::isInSight).forEach(joined -> all.removeAll(joined.members()));
        all.addAll(own.members());
        return new Subnet(
                own.name(),
                own.folder(),
                Stream.concat(Stream.ofNullable(via), own.localPorts().stream())
                        .distinct()
                        .toList(),
                all);
    }

    /** Another subnet, without the local port and the members that have moved from it to this scan's. */
    Subnet takeFrom(Subnet other) {
        Set<PortId> left = new HashSet<>(other.members());
        if (!isInSight(other)) {
            left.removeAll(members);
        }
        return new Subnet(
                other.name(),
                other.folder(),
                other.localPorts().stream().filter(each -> !each.equals(via)).toList(),
                left);
    }
}
