package org.ibscope.monitor.internal.watch;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidProof;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.CounterValues;

/** Asks, before findings open, whether the scan still holds at their ports: each LID has its owner, and each link its state. */
final class Confirmation {
    private Confirmation() {}

    /** The findings at whose ports it does not. Only nodes that have just given their counters are asked, so this waits for no dead one. */
    static Set<Finding> refuted(
            List<Finding> findings, MadSession session, Fabric fabric, Map<PortId, CounterValues> counters) {
        Set<PortId> changed = new HashSet<>();
        try (Batch batch = session.batch()) {
            findings.stream()
                    .flatMap(finding -> finding.ports().stream())
                    .distinct()
                    .forEach(id -> {
                        Port port = fabric.port(id);
                        if (port != null && counters.containsKey(id)) {
                            LidProof.ask(batch, fabric, port, result -> {
                                if (result == LidProof.Result.MOVED) {
                                    changed.add(id);
                                } else if (result == LidProof.Result.SAME
                                        && port.node().isSwitch()) {
                                    askState(batch, port, changed);
                                }
                            });
                        }
                    });
            batch.drain();
        }
        return findings.stream()
                .filter(finding -> finding.ports().stream().anyMatch(changed::contains))
                .collect(Collectors.toSet());
    }

    private static void askState(Batch batch, Port port, Set<PortId> changed) {
        batch.submit(
                Request.get(Address.of(port.lid()), PortInfo.LAYOUT, port.number())
                        .tries(2),
                reply -> {
                    if (reply.ok() && (reply.data().get(PortInfo.STATE) == PortInfo.ACTIVE) != port.isActive()) {
                        changed.add(port.id());
                    }
                });
    }
}
