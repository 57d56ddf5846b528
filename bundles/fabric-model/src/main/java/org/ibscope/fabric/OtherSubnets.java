package org.ibscope.fabric;

import java.util.List;
import java.util.Set;
import org.ibscope.mad.Guid;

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

    /** Whether this host reaches a subnet that is neither {@code own} nor one of these. */
    public boolean leaveOut(Fabric own) {
        return hostPorts.stream()
                .anyMatch(port -> !own.hasPort(port) && fabrics.stream().noneMatch(other -> other.hasPort(port)));
    }
}
