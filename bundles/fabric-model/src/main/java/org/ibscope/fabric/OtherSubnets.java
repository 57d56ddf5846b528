package org.ibscope.fabric;

import java.util.List;

/**
 * The other subnets of a run that reads several: {@code snapshot.get(OtherSubnets.class)}. What the user names and this subnet lacks may be there.
 *
 * @param isFirst whether this is the run's first subnet, which answers for what is in none
 */
public record OtherSubnets(List<Fabric> fabrics, boolean isFirst) {
    public static final OtherSubnets NONE = new OtherSubnets(List.of(), true);

    /** As one of them sees them all. */
    public static OtherSubnets besides(Fabric own, List<Fabric> all) {
        return new OtherSubnets(all.stream().filter(each -> !each.equals(own)).toList(), all.indexOf(own) == 0);
    }
}
