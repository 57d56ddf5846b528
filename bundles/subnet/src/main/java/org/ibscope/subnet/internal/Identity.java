package org.ibscope.subnet.internal;

import java.nio.file.Path;
import java.util.Collections;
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

    /** Where a stray cable joins two subnets, both fit. Each local port then keeps to its own. */
    Optional<Subnet> among(List<Subnet> known) {
        Predicate<Subnet> isOwn = subnet -> via != null && subnet.localPorts().contains(via);
        return members.isEmpty()
                ? known.stream().filter(isOwn).findFirst()
                : known.stream()
                        .filter(this::fits)
                        .max(Comparator.comparing((Subnet subnet) -> isOwn.test(subnet) && overlap(subnet) > 0.5)
                                .thenComparing(this::shared));
    }

    /** A subnet that is none of the known ones. Two processes that see the same give it the same folder and name. */
    Subnet asNew(Path parent, String name, List<Subnet> known) {
        String id = members.isEmpty()
                ? "unknown"
                : Collections.min(
                                members,
                                Comparator.comparing((PortId each) -> each.port() != 0)
                                        .thenComparing(Comparator.naturalOrder()))
                        .node()
                        .toString();
        return new Subnet(
                free(name, known.stream().map(Subnet::name).toList()),
                parent.resolve(free(id, known.stream().map(Subnet::id).toList())),
                Stream.ofNullable(via).toList(),
                members);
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
        others.stream().filter(this::fits).forEach(joined -> all.removeAll(joined.members()));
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
        if (!fits(other)) {
            left.removeAll(members);
        }
        return new Subnet(
                other.name(),
                other.folder(),
                other.localPorts().stream().filter(each -> !each.equals(via)).toList(),
                left);
    }
}
