package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Wording;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.util.TimeRange;

/** Makes clues about the cables on a job's paths, with the hosts that each touched. */
record JobCables(JobPaths job) {
    static final String AFTER_A_FALL =
            "Unless a reboot explains that, check that both connectors are latched, then replace the cable.";

    /** The cable in a port, if it is on the paths. */
    Optional<Link> cable(PortId port) {
        return Optional.ofNullable(job.whole(port)).map(Link::of).filter(job.cables()::contains);
    }

    Clue on(Link cable, String kind, int weight, String problem, String advice, TimeRange time) {
        List<PortId> ports = List.of(cable.a().id(), cable.b().id());
        return new Clue(kind, weight, new Wording(cable, problem), advice, ports, time, () -> touched(ports));
    }

    /** A host's own cable touches that host. A switch, or an empty port of one, touches all whose traffic passes it. */
    Set<String> touched(List<PortId> ports) {
        if (ports.isEmpty()) {
            return Set.copyOf(job.hosts().job().names());
        }
        List<Port> own = new ArrayList<>();
        Set<Port> exits = new HashSet<>();
        for (PortId id : ports.stream().filter(job::covers).toList()) {
            Node node = job.planes().merged().node(id.node());
            if (node == null) {
                continue;
            }
            Port port = node.port(id.port());
            Port peer = port == null ? null : port.peer();
            if (!node.isSwitch()) {
                own.addAll(node.ports());
            } else if (peer == null) {
                node.ports()
                        .forEach(each -> Optional.ofNullable(each.peer())
                                .ifPresent(far -> (far.node().isSwitch() ? exits : own).add(far)));
            } else if (peer.node().isSwitch()) {
                exits.addAll(List.of(requireNonNull(port), peer));
            } else {
                own.add(peer);
            }
        }
        return job.names(Stream.concat(own.stream(), job.paths().leaving(exits).all()));
    }
}
