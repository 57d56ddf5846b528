package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.graph.Uplinks;
import org.ibscope.fabric.names.HostList;
import org.ibscope.routing.HostPaths;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;

/**
 * An impact, as text or JSON.
 *
 * @param unread what could not be read of the fabric
 * @param isLive false for a file, whose origin is not this host
 */
public record ImpactReport(
        Impact impact, CrossingTraffic traffic, RunningJobs running, List<Gap> unread, boolean isLive) {
    public void print(PrintWriter out) {
        Consumer<String> line = text -> out.print(Text.printable(text) + "\n");
        line.accept("Taking out " + String.join(", ", impact.outage().names()) + ":");
        CutOff cutOff = impact.cutOff();
        if (!unread.isEmpty()) {
            line.accept("Part of the fabric could not be read, so more may be cut off than is listed here.");
        } else if (!impact.cutsOffAnything()) {
            line.accept(isLive ? "Nothing is cut off." : "Nothing is cut off, in the fabric as it was saved.");
        }
        hosts("Cut off", impact.hostsLost()).ifPresent(line);
        hosts("Some adapters cut off", impact.hostsWeakened()).ifPresent(line);
        if (!cutOff.switches().isEmpty()) {
            line.accept("Switches cut off: " + names(cutOff.switches()) + ".");
        }
        if (!cutOff.unrouted().isEmpty()) {
            line.accept(
                    "Cables still lead to " + names(cutOff.unrouted())
                            + ", but some leaves have no path there that goes up and then down. A fat tree's routing uses only such paths.");
        }
        if (!impact.planesLost().isEmpty()) {
            line.accept("Planes cut off: " + names(Set.copyOf(impact.planesLost()))
                    + ". The uplinks that remain have lost these planes already.");
        }
        if (impact.cutsOffManager()) {
            line.accept(
                    "The subnet manager, on " + requireNonNull(impact.manager()).node() + ", is cut off.");
        } else if (!cutOff.isEmpty()
                || (impact.manager() == null && !impact.outage().switches().isEmpty())) {
            line.accept(
                    impact.manager() == null
                            ? "Where the subnet manager runs is not known."
                            : "The subnet manager is not cut off.");
        }
        if (impact.cutsOffOrigin()) {
            line.accept((isLive ? "This host, " : "The host that scanned the fabric, ")
                    + requireNonNull(impact.fabric().origin()).node() + ", is cut off.");
        }
        if (!impact.uplinks().isEmpty()) {
            uplinks(out);
        }
        String crosses = isLive ? " crosses it now" : " crosses it";
        line.accept((traffic.hosts().isEmpty()
                        ? "No host's traffic" + crosses
                        : "Traffic to and from " + Text.count(traffic.hosts().size(), "host") + crosses + ": "
                                + HostList.compress(traffic.hosts()))
                + ". This is judged " + traffic.basis() + ".");
        groups(line);
        jobs(line);
        SharedCage.of(impact.outage()).forEach(shared -> {
            List<JobHosts> jobs = shared.jobs(running);
            line.accept(shared.port() + " shares cage " + shared.cage() + " with port "
                    + shared.twin().number()
                    + ". Pulling that module also cuts the link to " + shared.far()
                    + (jobs.isEmpty() ? "" : ", which is used by " + Text.some(jobs)) + ".");
        });
    }

    private void groups(Consumer<String> line) {
        Set<Node> unknown = new HashSet<>();
        for (HostPaths.EmptiedGroups each : traffic.emptied()) {
            if (each.groups().isEmpty()) {
                unknown.add(each.theSwitch());
            } else {
                line.accept(each.theSwitch() + " loses the last member of its adaptive "
                        + (each.groups().size() == 1 ? "group " : "groups ") + Text.some(List.copyOf(each.groups()))
                        + ". It then has no way to " + receivers(each) + " until the subnet manager reroutes.");
            }
        }
        if (!unknown.isEmpty()) {
            line.accept("Whether an adaptive group loses its last member is not known at "
                    + Text.some(unknown.stream()
                            .map(Node::toString)
                            .sorted(HostList.ORDER)
                            .toList()) + ".");
        }
    }

    private static String receivers(HostPaths.EmptiedGroups groups) {
        return HostList.compress(Impact.names(groups.receivers().stream()));
    }

    private void jobs(Consumer<String> line) {
        List<JobHosts> jobs = traffic.jobs();
        Optional<String> unknown = whyJobsAreUnknown();
        if (jobs != null && !jobs.isEmpty()) {
            line.accept("Running jobs that use it:");
            jobs.forEach(job -> line.accept("  " + job));
        } else if (unknown.isPresent()) {
            line.accept("Whether a job uses it is not known: " + unknown.get() + ".");
        } else if (jobs != null) {
            line.accept("No running job uses it.");
        } else if (isLive && !impact.cutOff().ports().isEmpty()) {
            line.accept(
                    "Whether a job uses it is not known: Slurm is not set up on this host, or the fabric is simulated.");
        }
    }

    /** Empty where there is no batch system to ask. */
    private Optional<String> whyJobsAreUnknown() {
        return Optional.ofNullable(running.failure())
                .or(() -> impact.cutOff().ports().stream()
                        .map(Port::node)
                        .filter(node ->
                                HostName.isHost(node) && HostName.of(node).isEmpty())
                        .findFirst()
                        .flatMap(node -> running.doubtAbout(node.description(), impact.fabric())))
                .or(() -> running.otherNames(impact.fabric()));
    }

    private static Optional<String> hosts(String heading, Set<String> names) {
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        heading + ": " + HostList.compress(names) + " (" + Text.count(names.size(), "host") + ").");
    }

    private static String names(Set<Node> switches) {
        return Text.all(
                switches.stream().map(Node::toString).sorted(HostList.ORDER).toList());
    }

    private void uplinks(PrintWriter out) {
        TextTable table = new TextTable(column -> false);
        table.add(List.of("Switch", "Uplinks", "Capacity", ""));
        impact.uplinks()
                .forEach(loss -> table.add(List.of(
                        loss.node().toString(),
                        loss.before().count() + " -> " + loss.after().count() + " of " + loss.full(),
                        loss.before().capacity() == 0
                                ? "unknown"
                                : gigabits(loss.before()) + " -> " + gigabits(loss.after()) + " Gb/s",
                        loss.leavesUnderHalf() ? "under half" : "")));
        table.print(out);
    }

    /** A merged cable has the rate of one plane. */
    private long gigabits(Uplinks uplinks) {
        double bytes = uplinks.cables().stream()
                .flatMap(cable -> impact.planes().planes(cable.a().id()).stream())
                .flatMap(plane -> Stream.ofNullable(Link.of(plane)))
                .mapToDouble(Uplinks::capacity)
                .sum();
        return Math.round(bytes * 8 / 1e9);
    }

    /** Adds its members to a report. */
    public Json addTo(Json report) {
        Fabric fabric = impact.fabric();
        List<JobHosts> jobs = traffic.jobs();
        return report.put("targets", impact.outage().names())
                .put(
                        "cutOff",
                        impact.cutOff().ports().stream().map(Port::id).sorted().map(fabric::json))
                .put("cutOffHosts", HostList.compress(impact.hostsLost()))
                .put(
                        "cutOffSwitches",
                        impact.cutOff().switches().stream().map(node -> fabric.json(new PortId(node.guid(), 0))))
                .put("subnetManagerCutOff", impact.manager() == null ? null : impact.cutsOffManager())
                .put("thisHostCutOff", fabric.origin() == null ? null : impact.cutsOffOrigin())
                .put(
                        "uplinks",
                        impact.uplinks().stream()
                                .map(loss -> Json.object()
                                        .put("guid", loss.node().guid())
                                        .put("description", loss.node().description())
                                        .put("before", loss.before().count())
                                        .put("after", loss.after().count())
                                        .put("full", loss.full())
                                        .put("gigabitsBefore", gigabits(loss.before()))
                                        .put("gigabitsAfter", gigabits(loss.after()))))
                .put(
                        "cutOffPlanes",
                        impact.planesLost().stream()
                                .map(chip ->
                                        Json.object().put("guid", chip.guid()).put("description", chip.description())))
                .put(
                        "sharedCages",
                        SharedCage.of(impact.outage()).stream()
                                .map(shared -> Json.object()
                                        .put("port", fabric.json(shared.port().id()))
                                        .put("twin", fabric.json(shared.twin().id()))
                                        .put("farEnd", fabric.json(shared.far().id()))
                                        .put(
                                                "jobs",
                                                running.all() == null
                                                        ? null
                                                        : shared.jobs(running).stream()
                                                                .map(JobHosts::id))))
                .put("jobsUnknown", whyJobsAreUnknown().orElse(null))
                .put("crossingHosts", HostList.compress(traffic.hosts()))
                .put("paths", traffic.basis())
                .put(
                        "emptiedGroups",
                        traffic.emptied().stream()
                                .map(each -> Json.object()
                                        .put("guid", each.theSwitch().guid())
                                        .put("description", each.theSwitch().description())
                                        .put("groups", each.groups().isEmpty() ? null : each.groups().stream())
                                        .put("hosts", receivers(each))))
                .put(
                        "jobs",
                        jobs == null
                                ? null
                                : jobs.stream()
                                        .map(job -> Json.object()
                                                .put("id", job.id())
                                                .put("hosts", HostList.compress(job.names()))));
    }
}
