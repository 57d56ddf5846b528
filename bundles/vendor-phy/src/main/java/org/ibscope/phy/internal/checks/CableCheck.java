package org.ibscope.phy.internal.checks;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A check that makes one finding of all that it sees at the two ends of a cable. */
abstract class CableCheck implements Check {

    /** serve asks at each sweep, but a reading holds for minutes. */
    private volatile @Nullable Verdict latest;

    private record Verdict(
            WeakReference<Cables> cables,
            WeakReference<Fabric> fabric,
            List<String> thresholds,
            List<Finding> findings,
            Coverage coverage) {
        boolean isOf(Cables other, Snapshot snapshot) {
            return cables.refersTo(other)
                    && fabric.refersTo(snapshot.fabric())
                    && thresholds.equals(snapshot.settings("threshold"));
        }
    }

    /** What a check needs to judge one snapshot. */
    interface Judge {
        /** The most telling first. {@code far} is empty if the other end is unknown or was not read. */
        List<Symptom> at(CableEnd end, Optional<CableEnd> far);

        /** What there was to go by at an end. Empty if it is no subject of this check. */
        Optional<Evidence> evidence(CableEnd end);
    }

    abstract Judge judge(Snapshot snapshot, Cables cables, PortLabels labels);

    /** As for the counters, -1 is never. Nothing is below a limit of 0 either, so that is never too. */
    static double limit(Threshold threshold, Snapshot snapshot) {
        double limit = threshold.in(snapshot);
        return limit > 0 ? limit : Double.POSITIVE_INFINITY;
    }

    /** Whether a port without a link can have this fault. */
    abstract boolean judgesDownPorts();

    @Override
    public Set<String> needs() {
        return Set.of(Cables.COLLECTOR);
    }

    /** Readings are minutes apart, so a second sweep would only see the same one. */
    @Override
    public boolean opensAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(Cables.class)
                        .filter(cables -> !cables.ends().isEmpty())
                        .isPresent()
                ? Optional.empty()
                : Optional.of(Readings.NONE);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return verdict(snapshot).findings;
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return verdict(snapshot).coverage;
    }

    private Verdict verdict(Snapshot snapshot) {
        Cables cables = snapshot.get(Cables.class).orElseThrow();
        Verdict known = latest;
        if (known == null || !known.isOf(cables, snapshot)) {
            known = judgeAll(snapshot, cables);
            latest = known;
        }
        return known;
    }

    private Verdict judgeAll(Snapshot snapshot, Cables cables) {
        PortLabels labels = PortLabels.of(snapshot);
        Judge judge = judge(snapshot, cables, labels);
        Fabric fabric = snapshot.fabric();
        List<Finding> findings = new ArrayList<>();
        CableCoverage coverage = new CableCoverage(fabric, cables, judgesDownPorts());
        Stream.concat(fabric.links().stream().map(Link::ends), looseEnds(fabric, cables))
                .forEach(ports -> {
                    // In serve, a link may have come or gone since it was read. Without PortInfo that is not known.
                    List<CableEnd> ends = new ArrayList<>(ports.size());
                    for (Port port : ports) {
                        cables.at(port)
                                .filter(end -> port.info() == null || end.wasUp() == port.hasLink())
                                .ifPresent(end -> ends.add(end.unpacked()));
                    }
                    List<Symptom> symptoms = new ArrayList<>();
                    for (int i = 0; i < ends.size(); i++) {
                        symptoms.addAll(judge.at(
                                ends.get(i), ends.size() == 2 ? Optional.of(ends.get(1 - i)) : Optional.empty()));
                    }
                    if (!symptoms.isEmpty()) {
                        findings.add(finding(ports, symptoms, parts(ends, labels)));
                    }
                    boolean hasFault = symptoms.stream().anyMatch(symptom -> symptom.severity() != Severity.INFO);
                    coverage.add(ports, ends, hasFault, judge::evidence);
                });
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return new Verdict(
                new WeakReference<>(cables),
                new WeakReference<>(fabric),
                snapshot.settings("threshold"),
                findings,
                coverage.build());
    }

    /** The ports whose far end is unknown. Two on different nodes that alone have one serial number are the ends of one cable. */
    private static Stream<List<Port>> looseEnds(Fabric fabric, Cables cables) {
        return fabric.nodes().stream()
                .flatMap(node -> Cables.sockets(node, fabric))
                .filter(port -> port.peer() == null)
                .collect(Collectors.groupingBy(
                        port -> cables.at(port)
                                .flatMap(CableEnd::module)
                                .filter(module -> !module.serial().isEmpty())
                                .<Object>map(CableCheck::identity)
                                .orElse(port),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(ports -> ports.size() == 2
                                && !ports.get(0).node().equals(ports.get(1).node())
                        ? Stream.of(ports)
                        : ports.stream().map(List::of));
    }

    private Finding finding(List<Port> ports, List<Symptom> symptoms, String parts) {
        Severity severity = symptoms.stream()
                .map(Symptom::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        String problem = symptoms.stream().map(Symptom::text).collect(Collectors.joining("; "));
        String advice = symptoms.stream()
                .filter(symptom -> severity == Severity.INFO || symptom.severity() != Severity.INFO)
                .map(Symptom::advice)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" "));
        Link link = Link.of(ports.get(0));
        return (link != null
                        ? Finding.on(link, severity, problem, advice)
                        : new Finding(
                                severity,
                                problem,
                                advice,
                                ports.stream().map(Port::id).toList()))
                .withEvidence("parts", parts)
                .withActions(
                        severity == Severity.INFO
                                ? List.of()
                                : symptoms.stream()
                                        .filter(symptom -> symptom.severity() != Severity.INFO
                                                && !symptom.advice().isEmpty())
                                        .map(symptom -> new Finding.Action(null, symptom.action()))
                                        .distinct()
                                        .toList());
    }

    /** The sentence that someone needs to find the cable and to return it. */
    private static String parts(List<CableEnd> ends, PortLabels labels) {
        Map<String, List<String>> places = ends.stream()
                .filter(end -> end.module().isPresent())
                .collect(Collectors.groupingBy(
                        end -> identity(end.module().orElseThrow()),
                        LinkedHashMap::new,
                        Collectors.mapping(end -> labels.name(end.id()), Collectors.toList())));
        if (places.isEmpty()) {
            return "";
        }
        boolean isPlain = places.size() == 1
                && ends.stream()
                        .allMatch(end -> labels.at(end.id()).isEmpty()
                                && end.module().filter(ModuleInfo::isOnePiece).isPresent());
        return isPlain
                ? "Cable: " + places.keySet().iterator().next()
                : places.entrySet().stream()
                        .map(each -> each.getKey() + " in " + Text.all(each.getValue()))
                        .collect(Collectors.joining("; ", "Parts: ", ""));
    }

    private static String identity(ModuleInfo module) {
        return (module.vendor() + " " + module.part() + ", serial " + module.serial()).strip();
    }
}
