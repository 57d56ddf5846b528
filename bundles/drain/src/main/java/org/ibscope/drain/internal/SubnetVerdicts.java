package org.ibscope.drain.internal;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.util.Text;

/** Judges the hosts of one subnet, by what the checks found at both ends of their cables. */
final class SubnetVerdicts {
    private static final Set<Finds.Harm> HARMS =
            EnumSet.of(Finds.Harm.SLOW_LINK, Finds.Harm.ERRORS, Finds.Harm.LINK_DOWN, Finds.Harm.FLAPPING);

    private final String subnet;
    private final Fabric fabric;
    private final Map<String, CheckTraits> traits;

    /** For both ends of each host's cable, and for its adapters as wholes. */
    private final Map<PortId, String> hostAt = new HashMap<>();

    private final Map<String, HostVerdict> verdicts = new HashMap<>();
    private boolean isJudged;

    SubnetVerdicts(String subnet, Snapshot snapshot, Map<String, CheckTraits> traits) {
        this.subnet = subnet;
        this.traits = traits;
        fabric = snapshot.fabric();
        fabric.nodes().forEach(node -> HostName.of(node).ifPresent(name -> adapter(node, name.host())));
        snapshot.gaps().stream().filter(gap -> gap.collector().isEmpty()).forEach(this::unread);
    }

    private void adapter(Node node, String host) {
        hostAt.put(new PortId(node.guid(), 0), host);
        add(host, HostVerdict.Kind.OK, "", List.of());
        for (Port port : node.ports()) {
            hostAt.put(port.id(), host);
            Port peer = port.peer();
            if (peer != null) {
                hostAt.put(peer.id(), host);
                if (port.info() != null && !port.isActive()) {
                    unknown(host, port + " is not Active");
                }
            }
        }
    }

    /** Adds the hosts' cables that serve has seen and that are gone now. Call it first. */
    void remember(CableHistory history) {
        for (CableHistory.Absent cable : history.absent()) {
            Port atSwitch = fabric.port(cable.a().id());
            if (!cable.b().isSwitch() && (atSwitch == null || atSwitch.peer() == null)) {
                HostName.parse(cable.b().name()).map(HostName::host).ifPresent(host -> {
                    cable.ends().forEach(end -> hostAt.putIfAbsent(end.id(), host));
                    unknown(
                            host,
                            "its link at " + cable.a() + (cable.isDownIn(fabric) ? " is down" : " is out of sight"));
                });
            }
        }
    }

    /** {@code doubt} says why the finding is no proof now, or is empty. */
    void found(String check, Finding finding, String doubt) {
        if (finding.severity() == Severity.INFO) {
            return;
        }
        boolean isHarmful = isHarmful(check, finding);
        String message = (doubt.isEmpty() ? "" : doubt + ": ") + finding.message();
        // One about many cables may name only other hosts.
        boolean isShared = finding.ports().size() > 2;
        for (PortId id : finding.ports()) {
            Port port = fabric.port(id);
            if (isHarmful || (port != null && port.isDisabled())) {
                Optional.ofNullable(hostAt.get(id))
                        .or(() -> expectedHost(finding, id))
                        .ifPresent(host -> add(
                                host,
                                doubt.isEmpty() ? HostVerdict.Kind.FAULT : HostVerdict.Kind.UNKNOWN,
                                check + (isShared ? " at " + fabric.name(id) : "") + ": " + message,
                                isShared ? List.of(id) : finding.ports()));
            }
        }
    }

    private boolean isHarmful(String check, Finding finding) {
        CheckTraits own = traits(check);
        return switch (own.harm()) {
            case MISCABLING ->
                finding.actions().stream()
                        .map(Finding.Action::kind)
                        .anyMatch(kind -> kind == Finding.Action.Kind.PLUG_IN || kind == Finding.Action.Kind.POWER_ON);
            case UNKNOWN ->
                finding.severity() == Severity.ERROR && (own.mayFind(Finds.Kind.HOST) || own.mayFind(Finds.Kind.CABLE));
            // A weak signal, say, stands for the errors that it causes.
            default ->
                HARMS.contains(own.harm())
                        || finding.wording().evidence().keySet().stream()
                                .anyMatch(absorbed ->
                                        HARMS.contains(traits(absorbed).harm()));
        };
    }

    /** A far end may be a switch, whose name reads like a host's. */
    private Optional<String> expectedHost(Finding finding, PortId port) {
        return Optional.ofNullable(finding.expected().get(port))
                .flatMap(far -> HostName.parse(far.description()))
                .filter(name -> verdicts.containsKey(HostKinds.host(name))
                        || HostKinds.adapter(name.adapter()).startsWith("hca-"))
                .map(HostName::host);
    }

    /** What a check could not judge is unknown, if its findings would count. */
    void covered(String check, Coverage coverage) {
        if (HARMS.contains(traits(check).harm())) {
            isJudged |= !coverage.judged().isEmpty();
            coverage.unread().forEach(this::unread);
            coverage.unproven()
                    .forEach(part -> unknownAt(
                            part.subjects(), check + ": " + part.evidence().reason()));
        }
    }

    private CheckTraits traits(String check) {
        return traits.getOrDefault(check, CheckTraits.UNKNOWN);
    }

    private void unread(Gap gap) {
        if (gap.ports().isEmpty()) {
            allUnknown(gap.problem());
        } else {
            unknownAt(gap.ports(), fabric.describe(gap));
        }
    }

    private void unknownAt(List<PortId> ports, String reason) {
        ports.stream().flatMap(port -> Stream.ofNullable(hostAt.get(port))).forEach(host -> unknown(host, reason));
    }

    private void allUnknown(String reason) {
        List.copyOf(verdicts.values()).forEach(host -> unknown(host.name(), reason));
    }

    private void unknown(String host, String reason) {
        add(host, HostVerdict.Kind.UNKNOWN, reason, List.of());
    }

    private void add(String host, HostVerdict.Kind kind, String reason, List<PortId> ports) {
        String key = HostVerdict.key(host);
        verdicts.merge(
                key,
                new HostVerdict(host.substring(0, key.length()), kind, Text.printable(reason), ports, Set.of(subnet)),
                HostVerdict::and);
    }

    /** Joins its verdicts to those of other subnets, which are by {@link HostVerdict#key}. */
    void addTo(Map<String, HostVerdict> all) {
        if (!isJudged) {
            allUnknown("no check has judged its cables");
        }
        verdicts.forEach((key, verdict) -> all.merge(key, verdict, HostVerdict::and));
    }
}
