package org.ibscope.adaptive.internal.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.adaptive.internal.port.PortVerdicts;
import org.ibscope.adaptive.internal.port.UnhealthyReason;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Reports the ports that their own device calls unhealthy. By its harm, a finding of bit errors at the same cable absorbs it. */
@Component
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.ERRORS)
public final class UnhealthyPortCheck implements Check {
    /** Another bundle's quantity, whose label is the trigger. */
    private static final String RECOVERIES = "fast_recovery_errors";

    private static final Evidence NOT_TOLD = Evidence.exempt("the firmware does not tell");

    @Override
    public String id() {
        return "unhealthy-port";
    }

    @Override
    public Set<String> needs() {
        return Set.of(PortVerdicts.COLLECTOR);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        PortVerdicts read = read(snapshot);
        return read.unread().isEmpty()
                        && read.answers().values().stream()
                                .allMatch(said -> said.reason() == UnhealthyReason.NOT_SUPPORTED)
                ? Optional.of("not supported by these devices, or not read")
                : Optional.empty();
    }

    private static PortVerdicts read(Snapshot snapshot) {
        return snapshot.get(PortVerdicts.class).orElse(PortVerdicts.NONE);
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        PortVerdicts read = read(snapshot);
        // An empty socket that was not asked is not worth a mention.
        List<Port> ports = PortVerdicts.subjects(snapshot.fabric()).stream()
                .filter(port -> port.peer() != null
                        || read.answers().containsKey(port.id())
                        || read.unread().contains(port.id()))
                .toList();
        return Coverage.ofPorts(ports, port -> {
            PortVerdicts.Verdict said = read.answers().get(port.id());
            return said == null
                    ? read.withoutAnswer(port, id())
                    : said.reason() == UnhealthyReason.NOT_SUPPORTED ? NOT_TOLD : Evidence.JUDGED;
        });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        PortVerdicts read = read(snapshot);
        Map<Port, Map<Port, Integer>> byCable = new LinkedHashMap<>();
        for (Port port : PortVerdicts.subjects(snapshot.fabric())) {
            PortVerdicts.Verdict said = read.answers().get(port.id());
            if (said != null && said.isUnhealthy()) {
                Link link = Link.of(port);
                byCable.computeIfAbsent(link == null ? port : link.a(), unused -> new LinkedHashMap<>())
                        .put(port, said.reason());
            }
        }
        Map<PortId, List<Measurement>> recoveries = snapshot.measurements().of(RECOVERIES).stream()
                .filter(count -> count.number() > 0)
                .collect(Collectors.groupingBy(Measurement::port));
        return byCable.entrySet().stream()
                .map(cable -> finding(cable.getKey(), cable.getValue(), recoveries))
                .toList();
    }

    private static Finding finding(Port first, Map<Port, Integer> codes, Map<PortId, List<Measurement>> recoveries) {
        Link link = Link.of(first);
        String problem = codes.entrySet().stream()
                .map(end -> (link == null ? "it" : end.getKey()) + " is marked unhealthy: "
                        + UnhealthyReason.of(end.getValue())
                                .map(UnhealthyReason::problem)
                                .orElse("ibscope does not know the reason (code " + end.getValue() + ")"))
                .collect(Collectors.joining("; "));
        List<UnhealthyReason> reasons = codes.values().stream()
                .flatMap(code -> UnhealthyReason.of(code).stream())
                .toList();
        String advice = reasons.isEmpty()
                ? "Look for the port in the subnet manager's log."
                : reasons.stream().map(UnhealthyReason::advice).distinct().collect(Collectors.joining(" "));
        String counts = codes.keySet().stream()
                .flatMap(port -> recoveries.getOrDefault(port.id(), List.of()).stream())
                .map(count -> Text.count((long) count.number(), "error") + " of " + String.join(" ", count.labels()))
                .collect(Collectors.joining(", "));
        Finding finding = (link == null
                        ? new Finding(Severity.ERROR, new Wording(first, problem), advice, List.of(first.id()))
                        : Finding.on(link, Severity.ERROR, problem, advice))
                .withEvidence("fast recovery", counts.isEmpty() ? "" : "Fast recovery has counted " + counts);
        return reasons.stream().anyMatch(UnhealthyReason::isOfCable)
                ? finding.withAction("Clean and reseat {}; if that does not help, replace it.")
                : finding;
    }
}
