package org.ibscope.cabling.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;

/** Which leaves had others to be compared with, and all their ports read. */
final class UplinksCoverage {
    private static final Evidence NO_PEERS = Evidence.exempt("too few similar leaves to compare with");

    private UplinksCoverage() {}

    static Coverage of(Snapshot snapshot) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        KnownCauses causes = new KnownCauses(snapshot);
        Map<Node, Evidence> compared = new HashMap<>();
        for (List<Leaves.Leaf> group : Leaves.groups(fabric, causes)) {
            ShortLeaves.withPeers(group).forEach(leaf -> compared.put(leaf.node(), Evidence.JUDGED));
            ShortLeaves.among(group).forEach(found -> compared.put(found.leaf().node(), evidence(found, causes)));
        }
        Optional<Evidence> obstacle = KnownCauses.obstacle(snapshot);
        Coverage.Builder coverage = new Coverage.Builder("leaf switch");
        for (Node leaf : Leaves.all(fabric)) {
            coverage.add(new PortId(leaf.guid(), 0), obstacle.orElse(compared.getOrDefault(leaf, NO_PEERS)));
        }
        UnknownPeers.addLinks(coverage, fabric, causes);
        return coverage.build();
    }

    private static Evidence evidence(ShortLeaves.ShortLeaf found, KnownCauses causes) {
        List<PortId> empty = IntStream.rangeClosed(1, found.leaf().node().portCount())
                .filter(number -> Leaves.isEmpty(found.leaf().node(), number))
                .mapToObj(number -> new PortId(found.leaf().node().guid(), number))
                .toList();
        if (empty.stream().anyMatch(causes::isUnread)) {
            return KnownCauses.UNREAD;
        }
        if (causes.explains(found)) {

            return KnownCauses.LEFT_TO_PLAN;
        }
        return found.isUnlike() ? NO_PEERS : Evidence.JUDGED;
    }
}
