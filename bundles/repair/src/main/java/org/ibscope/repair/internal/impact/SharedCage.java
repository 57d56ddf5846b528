package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.hardware.Cages;

/**
 * A cable that is to stay in use, and whose plug is the same module as that of a cable which is taken out. Disabling a port
 * leaves it up, but the technician who pulls the module cuts it too.
 *
 * @param port where the cable that is taken out is plugged in
 * @param twin the other port of that cage
 */
public record SharedCage(Port port, Port twin) {
    /** At both ends of each cable. The ports of a switch that goes as a whole keep their plugs. */
    static List<SharedCage> of(Outage outage) {
        return outage.ports().stream()
                .flatMap(port -> Stream.concat(Stream.of(port), Stream.ofNullable(port.peer())))
                .distinct()
                .sorted(Comparator.comparing(Port::id))
                .flatMap(port -> port.node().ports().stream()
                        .filter(other -> cage(port).isPresent()
                                && cage(other).equals(cage(port))
                                && !other.equals(port)
                                && other.peer() != null
                                && !outage.cables().contains(Link.of(other)))
                        .map(other -> new SharedCage(port, other)))
                .toList();
    }

    /** A label begins with the number of its cage. */
    private static Optional<String> cage(Port port) {
        return Cages.label(port.node(), port.number()).map(label -> label.replaceFirst("\\D*(\\d+).*", "$1"));
    }

    String cage() {
        return cage(port).orElseThrow();
    }

    Port far() {
        return requireNonNull(twin.peer());
    }

    /** The jobs that would lose an adapter. */
    List<JobHosts> jobs(RunningJobs running) {
        return HostName.isHost(far().node()) ? running.on(far().node().description()) : List.of();
    }
}
