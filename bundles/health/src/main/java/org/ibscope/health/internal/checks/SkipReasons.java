package org.ibscope.health.internal.checks;

import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;

/** Reasons to skip that several checks share. */
final class SkipReasons {
    private SkipReasons() {}

    static Optional<String> portInfo(Snapshot snapshot) {
        return PortInfos.areIn(snapshot.fabric())
                ? Optional.empty()
                : Optional.of("a topology file has no port states; a snapshot does");
    }

    /** With no link Active, each port would be a finding of its own for the one cause. */
    static Optional<String> subnetManager(Snapshot snapshot) {
        return isUnmanaged(snapshot.fabric())
                ? Optional.of("no subnet manager has set the fabric up")
                : Optional.empty();
    }

    static Optional<String> lids(Snapshot snapshot) {
        return subnetManager(snapshot)
                .or(() -> snapshot.fabric().nodes().stream()
                                .flatMap(node -> node.endPorts().stream())
                                .anyMatch(port -> port.lid().isUnicast())
                        ? Optional.empty()
                        : Optional.of("no port has a LID"));
    }

    static boolean isUnmanaged(Fabric fabric) {
        return ports(fabric).anyMatch(LinkStateCheck::isStuck) && ports(fabric).noneMatch(Port::isActive);
    }

    private static Stream<Port> ports(Fabric fabric) {
        return fabric.nodes().stream().flatMap(node -> node.ports().stream());
    }
}
