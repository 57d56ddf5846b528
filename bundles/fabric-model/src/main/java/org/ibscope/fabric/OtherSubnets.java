package org.ibscope.fabric;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ibscope.mad.Guid;
import org.ibscope.mad.transport.LocalPort;

/**
 * The other subnets of a run that reads several: {@code snapshot.get(OtherSubnets.class)}. What the user names and this subnet lacks may be there.
 *
 * @param isFirst whether this is the run's first subnet, which answers for what is in none
 * @param hostPorts the GUIDs of this host's Active ports, even of those that -C has left out
 */
public record OtherSubnets(List<Fabric> fabrics, boolean isFirst, Set<Guid> hostPorts) {
    public static final OtherSubnets NONE = new OtherSubnets(List.of(), true, Set.of());

    /** As one of them sees them all. */
    public static OtherSubnets besides(Fabric own, List<Fabric> all) {
        return new OtherSubnets(
                all.stream().filter(each -> !each.equals(own)).toList(), all.indexOf(own) == 0, Set.of());
    }

    /** The fabric behind an Active port, if that is none of the {@code known} subnets. It is scanned only if none has the port. */
    public static Optional<Fabric> behind(LocalPort port, List<Fabric> known, Supplier<Optional<Fabric>> scan) {
        return known.stream().anyMatch(fabric -> fabric.hasPort(port.gid().guid()))
                ? Optional.empty()
                : scan.get().filter(fabric -> known.stream().noneMatch(fabric::sharesSwitchWith));
    }

    /** Whether this host reaches a subnet that is neither {@code own} nor one of these. */
    public boolean leaveOut(Fabric own) {
        return hostPorts.stream()
                .anyMatch(port -> !own.hasPort(port) && fabrics.stream().noneMatch(other -> other.hasPort(port)));
    }
}
