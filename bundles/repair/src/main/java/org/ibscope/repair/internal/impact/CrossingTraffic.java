package org.ibscope.repair.internal.impact;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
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
 * @param jobs the running jobs that it touches; null if no batch system tells
 */
public record CrossingTraffic(
        Set<String> hosts, String basis, @Nullable List<JobHosts> jobs) {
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
        return new CrossingTraffic(
                hosts, all.basis(), jobs == null ? null : touched(jobs, hosts, impact, snapshot, paths));
    }

    /** A job whose hosts are all below one end does not cross the cable. */
    private static List<JobHosts> touched(
            List<JobHosts> running, Set<String> crossing, Impact impact, Snapshot snapshot, Paths paths) {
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
                                            paths.among(ports, snapshot, null, Paths.Basis.SHORTEST)
                                                    .cables(),
                                            impact.outage().cables()));
                })
                .toList();
    }
}
