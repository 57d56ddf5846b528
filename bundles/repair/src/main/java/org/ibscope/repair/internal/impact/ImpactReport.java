package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.fabric.shape.Uplinks;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;

/**
 * An impact, as text or JSON.
 *
 * @param isLive false for a file, whose origin is not this host
 */
public record ImpactReport(Impact impact, Traffic traffic, boolean isLive) {
    public void print(PrintWriter out) {
        Consumer<String> line = text -> out.print(Text.printable(text) + "\n");
        line.accept("Taking out " + String.join(", ", impact.outage().names()) + ":");
        CutOff cutOff = impact.cutOff();
        if (cutOff.isEmpty()) {
            line.accept("Nothing is cut off.");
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
        if (impact.cutsOffManager()) {
            line.accept(
                    "The subnet manager, on " + requireNonNull(impact.manager()).node() + ", is cut off.");
        } else if (!cutOff.isEmpty()) {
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
        line.accept(
                traffic.hosts().isEmpty()
                        ? "No host's traffic crosses it now."
                        : "Traffic to and from " + Text.count(traffic.hosts().size(), "host") + " crosses it now: "
                                + HostList.compress(traffic.hosts()) + ". This is judged " + traffic.basis() + ".");
        List<JobHosts> jobs = traffic.jobs();
        if (jobs != null) {
            line.accept(jobs.isEmpty() ? "No running job uses it." : "Running jobs that use it:");
            jobs.forEach(job -> line.accept("  " + job));
        }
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

    private static long gigabits(Uplinks uplinks) {
        return Math.round(uplinks.capacity() * 8 / 1e9);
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
                .put("crossingHosts", HostList.compress(traffic.hosts()))
                .put("paths", traffic.basis())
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
