package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds hosts that lack a partition or refuse packets for their P_Key, and switch ports that would filter their host's packets wrongly. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.UNKNOWN)
public final class PartitionsCheck implements Check {
    static final String ID = "partitions";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return Set.of(Partitions.COLLECTOR);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return SkipReasons.subnetManager(snapshot)
                .or(() -> snapshot.get(Partitions.class).isPresent()
                        ? Optional.empty()
                        : Optional.of("no partition tables were read"));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Map<PortId, Set<Integer>> tables =
                snapshot.get(Partitions.class).orElseThrow().byPort();
        Evidence unread = Evidence.missing("the partition table at one end of its cable was not read", "Scan again.");
        return Coverage.ofPorts(
                hosts(snapshot).stream().filter(host -> host.peer() != null).toList(), host -> {
                    if (host.info() != null && !host.isActive()) {
                        return Evidence.exempt("its link is not Active");
                    }
                    Node far = requireNonNull(host.peer()).node();
                    return PartitionCollector.ends(host).allMatch(end -> tables.containsKey(end.id()))
                                    && (!far.isSwitch() || far.switchInfo() != null)
                            ? Evidence.JUDGED
                            : unread;
                });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Partitions partitions = snapshot.get(Partitions.class).orElseThrow();
        List<Port> hosts = hosts(snapshot);
        List<Finding> findings = new ArrayList<>(separated(snapshot, partitions));
        findings.addAll(leftOut(snapshot, partitions, findings));
        List<Port> outside =
                hosts.stream().filter(host -> isOutside(host, partitions)).toList();
        if (!outside.isEmpty()) {
            findings.add(new Finding(
                    Severity.WARNING,
                    Text.some(outside.stream()
                                    .map(host -> Planes.of(snapshot.fabric()).whole(host.id()))
                                    .distinct()
                                    .map(snapshot.fabric()::name)
                                    .toList())
                            + ": not in the default partition 0x7fff",
                    "Without it a host cannot reach the subnet administrator, and so cannot look up a path. Add it to partitions.conf, as a limited member if it must stay isolated.",
                    outside.stream().map(Port::id).toList()));
        }
        // A host that has lost the default key disagrees with its switch for that same reason.
        hosts.stream()
                .filter(host -> disagrees(host, partitions) && !isOutside(host, partitions))
                .forEach(host -> findings.add(disagreement(host, requireNonNull(host.peer()), partitions)));
        snapshot.get(PKeyViolations.class)
                .ifPresent(violations -> findings.addAll(violations(snapshot.fabric(), violations, partitions)));
        return findings;
    }

    private static List<Finding> separated(Snapshot snapshot, Partitions partitions) {
        JobScope job = snapshot.get(JobScope.class).orElse(null);
        if (job == null) {
            return List.of();
        }
        Set<Guid> adapters = job.adapters().keySet();
        Map<Boolean, List<Port>> isRead = Partitions.hostPorts(snapshot.fabric()).stream()
                .filter(port -> port.isActive() && adapters.contains(port.node().guid()))
                .collect(Collectors.partitioningBy(port -> partitions.byPort().containsKey(port.id())));
        return new SeparatedHosts(isRead.getOrDefault(true, List.of()), partitions)
                .findings(isRead.getOrDefault(false, List.of()).stream()
                        .map(AdapterList::host)
                        .collect(Collectors.toSet()));
    }

    /** One finding for each set of partitions that is lacking. A port that is in a finding already gets none. */
    private static List<Finding> leftOut(Snapshot snapshot, Partitions partitions, List<Finding> found) {
        Set<PortId> told =
                found.stream().flatMap(finding -> finding.ports().stream()).collect(Collectors.toSet());
        Map<Set<Integer>, List<Port>> byLack = new LinkedHashMap<>();
        LeftOutPorts.find(snapshot.fabric(), partitions).forEach((port, lacking) -> {
            if (!told.contains(port.id())) {
                byLack.computeIfAbsent(lacking, unused -> new ArrayList<>()).add(port);
            }
        });
        if (byLack.isEmpty()) {
            return List.of();
        }
        AdapterList names = new AdapterList(partitions.members(snapshot.fabric()));
        return byLack.entrySet().stream()
                .map(lack -> new Finding(
                                Severity.WARNING,
                                names.brief(lack.getValue()) + ": not in partition " + hex(lack.getKey())
                                        + ", unlike the hosts that are named and cabled alike",
                                "Add the port's GUID to that partition in partitions.conf; a replaced adapter has a new one. ibscope partitions lists the members.",
                                lack.getValue().stream().map(Port::id).toList())
                        .about("membership"))
                .toList();
    }

    private static List<Finding> violations(Fabric fabric, PKeyViolations violations, Partitions partitions) {
        Port origin = fabric.origin();
        boolean asksAsLimited = origin != null && isLimited(partitions.keys(origin), Partitions.DEFAULT);
        return violations.growth().entrySet().stream()
                .sorted(Map.Entry.<PortId, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(port -> {
                    Set<Integer> keys = partitions.byPort().getOrDefault(port.getKey(), Set.of());
                    // Limited members refuse each other's broadcasts, and the requests for counters of a limited host.
                    boolean isExpected = keys.stream()
                            .anyMatch(key -> isLimited(keys, key) && (key != Partitions.DEFAULT || asksAsLimited));
                    return violation(fabric, port.getKey(), port.getValue(), isExpected);
                })
                .toList();
    }

    private static boolean isLimited(Set<Integer> keys, int number) {
        return keys.contains(number) && !keys.contains(number | Partitions.FULL);
    }

    private static Finding violation(Fabric fabric, PortId port, int growth, boolean isExpected) {
        String problem = growth == 0
                ? "its count of P_Key violations is full, so new ones cannot be seen"
                : "P_Key violations grew by " + growth + (isExpected ? ", as they may on a limited member" : "");
        return new Finding(
                        growth == 0 || isExpected ? Severity.INFO : Severity.WARNING,
                        fabric.name(port) + ": " + problem,
                        "The port refuses packets of a partition that it may not use. The subnet manager's log names the sender, under trap 257. Compare the two with ibscope partitions.",
                        List.of(port))
                .about("violations");
    }

    static String hex(Collection<Integer> numbers) {
        return Text.some(numbers.stream().map(Partitions::name).toList());
    }

    static boolean enforces(Port edge) {
        Data<PortInfo> info = edge.info();
        return info != null && (info.get(PortInfo.ENFORCE_INBOUND) != 0 || info.get(PortInfo.ENFORCE_OUTBOUND) != 0);
    }

    private static List<Port> hosts(Snapshot snapshot) {
        return snapshot.fabric().nodes().stream()
                .filter(node -> !node.isSwitch() && !node.isBuiltIn())
                .flatMap(node -> node.ports().stream())
                .toList();
    }

    static boolean isSuspect(Port host, Partitions partitions) {
        return isOutside(host, partitions) || disagrees(host, partitions);
    }

    private static boolean isOutside(Port host, Partitions partitions) {
        return numbers(host, partitions)
                .filter(numbers -> !numbers.contains(Partitions.DEFAULT))
                .isPresent();
    }

    private static boolean disagrees(Port host, Partitions partitions) {
        Optional<Set<Integer>> own = numbers(host, partitions);
        Optional<Set<Integer>> other = Optional.ofNullable(host.peer())
                .filter(peer -> peer.node().isSwitch())
                .flatMap(peer -> numbers(peer, partitions));
        return own.isPresent() && other.isPresent() && !own.equals(other);
    }

    private static Optional<Set<Integer>> numbers(Port port, Partitions partitions) {
        return Optional.ofNullable(partitions.byPort().get(port.id())).map(Partitions::numbers);
    }

    private static Finding disagreement(Port host, Port edge, Partitions partitions) {
        boolean enforced = enforces(edge);
        String problem = Stream.concat(
                        only("the host", host, edge, partitions), only("the switch port", edge, host, partitions))
                .collect(Collectors.joining("; "));
        return Finding.on(
                requireNonNull(Link.of(host)),
                enforced ? Severity.WARNING : Severity.INFO,
                problem + (enforced ? "" : ", but the switch does not enforce partitions there"),
                "Have the subnet manager sweep again. If that does not help, the switch port has room for fewer keys than the host has, or something else has set one of the tables.");
    }

    private static Stream<String> only(String who, Port port, Port other, Partitions partitions) {
        Set<Integer> shared = numbers(other, partitions).orElseThrow();
        List<String> own = numbers(port, partitions).orElseThrow().stream()
                .filter(number -> !shared.contains(number))
                .map(Partitions::name)
                .toList();
        return own.isEmpty() ? Stream.empty() : Stream.of("only " + who + " is in partition " + Text.some(own));
    }
}
