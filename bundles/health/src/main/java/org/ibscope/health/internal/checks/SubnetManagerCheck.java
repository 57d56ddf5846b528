package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** A subnet needs exactly one master. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.SLIGHT)
public final class SubnetManagerCheck implements Check {
    static final String ID = "subnet-manager";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return Set.of(SubnetManagerCollector.NAME);
    }

    @Override
    public int priority() {
        return 2;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(SubnetManagers.class).isPresent() || SkipReasons.isUnmanaged(snapshot.fabric())
                ? Optional.empty()
                : Optional.of("a topology file has no data on subnet managers; a snapshot does");
    }

    /** A second master may be on any port that was not read. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        Map<PortId, Integer> states = snapshot.get(SubnetManagers.class).stream()
                .flatMap(managers -> managers.all().stream())
                .collect(Collectors.toMap(
                        SubnetManagers.Manager::port, SubnetManagers.Manager::state, (first, twin) -> first));
        Coverage.Builder coverage = new Coverage.Builder("subnet manager");
        for (Port port : PortInfos.addressed(snapshot.fabric())) {
            if (port.info() == null) {
                coverage.add(Coverage.NOWHERE, Evidence.missing("a port that may run one was not read", "Scan again."));
            } else if (SubnetManagerCollector.hostsOne(port) || states.containsKey(port.id())) {
                coverage.add(
                        Coverage.NOWHERE,
                        states.getOrDefault(port.id(), SubnetManagers.UNREAD) == SubnetManagers.UNREAD
                                ? Evidence.missing("the state of the one on " + port + " was not read", "Scan again.")
                                : Evidence.JUDGED);
            }
        }
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        SubnetManagers managers = snapshot.get(SubnetManagers.class).orElseGet(() -> new SubnetManagers(List.of()));
        List<SubnetManagers.Manager> masters = managers.in(SmInfo.MASTER);
        List<SubnetManagers.Manager> silent = managers.in(SubnetManagers.SILENT);
        List<SubnetManagers.Manager> standbys = managers.in(SmInfo.STANDBY);
        List<Finding> findings = new ArrayList<>();
        boolean noMaster = masters.isEmpty()
                && managers.in(SubnetManagers.UNREAD).isEmpty()
                && (fabric.complete() || SkipReasons.isUnmanaged(fabric));
        if (noMaster && managers.all().isEmpty()) {
            findings.add(new Finding(
                    Severity.ERROR,
                    "No subnet manager is running: "
                            + (SkipReasons.isUnmanaged(fabric)
                                    ? "no link is Active, so nothing can be sent"
                                    : "traffic still flows, but nothing will be rerouted or set up when the fabric changes"),
                    "Start opensm on a host, or enable the subnet manager of a managed switch.",
                    List.of()));
        } else if (noMaster) {
            findings.add(
                    finding(
                            fabric,
                            Severity.ERROR,
                            "No subnet manager is master",
                            managers.all(),
                            "A subnet manager in the state Discovering takes over within a minute. If none does, or one is silent or not active, restart it."));
        } else if (masters.size() > 1) {
            findings.add(
                    finding(
                            fabric,
                            Severity.ERROR,
                            masters.size() + " subnet managers are master at once",
                            masters,
                            "They undo each other's LIDs and routes. Stop all but one, and give them all the same SM_Key so that they recognise each other."));
        }
        if (!noMaster && !silent.isEmpty()) {
            findings.add(finding(
                    fabric,
                    Severity.WARNING,
                    "A subnet manager has hung, and could not take over",
                    silent,
                    "Restart it."));
        }
        if (!masters.isEmpty() && !standbys.isEmpty()) {
            findings.add(
                    finding(
                            fabric,
                            Severity.INFO,
                            "The master is on " + fabric.name(masters.get(0).port()) + ", with " + standbys.size()
                                    + " on standby",
                            standbys,
                            "Check that you want each standby. A forgotten one could take over with its own routing and partitions."));
        }
        return findings;
    }

    private static Finding finding(
            Fabric fabric, Severity severity, String problem, List<SubnetManagers.Manager> managers, String advice) {
        return new Finding(
                severity,
                problem + ": "
                        + Text.some(managers.stream()
                                .map(manager -> fabric.name(manager.port()) + " (" + describe(manager) + ")")
                                .toList()),
                advice,
                managers.stream().map(SubnetManagers.Manager::port).toList());
    }

    private static String describe(SubnetManagers.Manager manager) {
        return manager.state() == SubnetManagers.SILENT
                ? "silent"
                : Format.names("state %d", "not active", "discovering", "standby", "master")
                                .text(manager.state(), 4) + ", priority " + manager.priority();
    }
}
