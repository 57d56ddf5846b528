package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.jspecify.annotations.Nullable;

/**
 * Whose traffic crosses what is to be taken out.
 *
 * @param hosts those on the lower side, which send up through it or receive down through it
 * @param basis what the paths go by
 * @param emptied the adaptive groups that lose their last member
 * @param jobs the running jobs that it touches; null if no batch system tells
 */
public record CrossingTraffic(
        Set<String> hosts,
        String basis,
        List<HostPaths.EmptiedGroups> emptied,
        @Nullable List<JobHosts> jobs) {
    /** Follows the paths. */
    public static CrossingTraffic of(
            Impact impact, Snapshot snapshot, Source source, Paths paths, Paths.Basis basis, RunningJobs running) {
        HostPaths all = paths.among(
                impact.hostPorts().toList(), snapshot, source.session().orElse(null), basis);
        List<Port> up = new ArrayList<>(), down = new ArrayList<>(), users = new ArrayList<>();
        for (Link cable : impact.outage().cables()) {
            if (cable.b().node().isSwitch()) {
                int rise = impact.tiers().tier(cable.b().node())
                        - impact.tiers().tier(cable.a().node());
                (rise >= 0 ? up : down).add(cable.a());
                (rise <= 0 ? up : down).add(cable.b());
            } else {
                cable.ends().stream().filter(end -> HostName.isHost(end.node())).forEach(users::add);
            }
        }
        users.addAll(all.leaving(up).senders());
        users.addAll(all.leaving(down).receivers());
        Set<String> hosts = Impact.names(users.stream());
        List<JobHosts> jobs = running.all();
        // Where one cable leads down to a switch, its group never has another member.
        List<HostPaths.EmptiedGroups> emptied =
                all.emptiedBy(Stream.concat(up.stream(), down.stream().filter(exit -> hasTwin(exit, impact)))
                        .filter(exit -> !impact.outage().switches().contains(exit.node()))
                        .toList());
        List<JobHosts> touched = jobs == null ? null : touched(jobs, hosts, impact, all);
        return new CrossingTraffic(hosts, all.basis(), emptied, touched);
    }

    /** Whether a cable that stays leads to the same switch. */
    private static boolean hasTwin(Port exit, Impact impact) {
        Node far = requireNonNull(exit.peer()).node();
        return exit.node().ports().stream()
                .anyMatch(port -> port.peer() != null
                        && port.peer().node().equals(far)
                        && !impact.outage().cables().contains(Link.of(port)));
    }

    /** A job whose hosts are all below one end does not cross the cable. */
    private static List<JobHosts> touched(List<JobHosts> running, Set<String> crossing, Impact impact, HostPaths all) {
        Map<String, List<Port>> byHost = impact.hostPorts()
                .filter(port -> HostName.of(port.node()).isPresent())
                .collect(Collectors.groupingBy(
                        port -> HostKinds.host(HostName.of(port.node()).orElseThrow())));
        return running.stream()
                .filter(job -> {
                    List<Port> ports = RunningJobs.hosts(job)
                            .flatMap(name -> byHost.getOrDefault(name, List.of()).stream())
                            .toList();
                    return !Collections.disjoint(ports, impact.cutOff().ports())
                            || (!Collections.disjoint(crossing, Impact.names(ports.stream()))
                                    && !Collections.disjoint(
                                            all.among(ports).cables(),
                                            impact.outage().cables()));
                })
                .toList();
    }
}
