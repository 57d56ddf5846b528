package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;

/**
 * What the checks make of a cable on trial.
 *
 * @param obstacles why it cannot be proved, however long one waits
 * @param left how much longer it must be measured
 * @param proof which checks have judged it, and which cannot
 * @param measured the checks that had counts since the trial began, and found no fault in them
 */
record TrialVerdict(List<String> faults, List<String> obstacles, Duration left, String proof, Set<String> measured) {
    static TrialVerdict failed(List<String> faults) {
        return new TrialVerdict(faults, List.of(), Duration.ZERO, "", Set.of());
    }

    static TrialVerdict blocked(String obstacle) {
        return new TrialVerdict(List.of(), List.of(obstacle), Duration.ZERO, "", Set.of());
    }

    /** The checks that count cables and have something to go by at this one, or should have. */
    static List<String> judges(Report report, Link cable) {
        Set<PortId> ports = ports(cable, report.snapshot().fabric());
        return report.outcomes().stream()
                .filter(outcome -> {
                    Coverage own = outcome.coverage().within(ports::contains);
                    // One that declares no kind, and names no subject here, may be about anything.
                    return isOfCables(outcome)
                            && Stream.concat(
                                            own.judged().stream(),
                                            own.unproven().stream().flatMap(part -> part.subjects().stream()))
                                    .anyMatch(subject -> ports.contains(subject)
                                            || !outcome.traits().kinds().isEmpty());
                })
                .map(Outcome::id)
                .toList();
    }

    private static boolean isOfCables(Outcome outcome) {
        return outcome.traits().mayFind(Finds.Kind.CABLE);
    }

    /** Both ends, with all their planes. */
    static Set<PortId> ports(Link cable, Fabric scanned) {
        return cable.ends().stream()
                .flatMap(port -> Planes.of(scanned).planes(port.id()).stream())
                .map(Port::id)
                .collect(Collectors.toSet());
    }

    /** A finding that is about other cables too, such as a fabric that is slow everywhere, is not this one's fault. */
    static List<String> faults(Report report, Link cable) {
        Set<PortId> ports = ports(cable, report.snapshot().fabric());
        return report.outcomes().stream()
                .filter(TrialVerdict::isOfCables)
                .flatMap(outcome -> outcome.findings().stream())
                .filter(finding -> finding.severity() != Severity.INFO
                        && !finding.ports().isEmpty()
                        && ports.containsAll(finding.ports()))
                .map(finding -> finding.wording().at(cable.toString()).toString())
                .toList();
    }

    /**
     * Judges a cable.
     *
     * @param report of what was counted since the trial began
     * @param required the checks that could judge it then. One that no longer can is no reason to pass
     * @param countsErrors whether a check's data grows with time. Only of those is it worth telling that they had none
     */
    static TrialVerdict of(
            Report report, Link cable, List<String> required, Predicate<String> countsErrors, Duration elapsed) {
        List<String> faults = faults(report, cable);
        if (!faults.isEmpty()) {
            return failed(faults);
        }
        Fabric fabric = report.snapshot().fabric();
        Set<PortId> ports = ports(cable, fabric);
        List<String> judges = judges(report, cable);
        Set<String> obstacles = new LinkedHashSet<>();
        report.snapshot().gaps().forEach(gap -> obstacles.add(fabric.describe(gap)));
        // Port counters have no limit of their own that says how long to watch them.
        Duration left = LinkErrors.timeToProve(cable.rate()).minus(elapsed);
        Set<String> measured = new HashSet<>();
        Map<String, List<String>> unable = new LinkedHashMap<>();
        for (Outcome outcome : report.outcomes()) {
            Coverage own = outcome.coverage().within(ports::contains);
            if (judges.contains(outcome.id())) {
                if (countsErrors.test(outcome.id())
                        && own.unproven().stream()
                                .noneMatch(part -> part.evidence().needs().isZero())) {
                    measured.add(outcome.id());
                }
                for (Coverage.Part part : own.unproven()) {
                    Duration needs = part.evidence().needs();
                    if (needs.isZero()) {
                        obstacles.add((outcome.id() + ": " + part.evidence().reason() + ". " + part.advice()).strip());
                    }
                    left = Collections.max(List.of(left, needs));
                }
            } else if (countsErrors.test(outcome.id()) && isOfCables(outcome)) {
                own.exempt().stream()
                        .map(part -> part.evidence().reason())
                        .findFirst()
                        .or(() -> Optional.ofNullable(outcome.notRun()))
                        .ifPresent(reason -> unable.computeIfAbsent(reason, unused -> new ArrayList<>())
                                .add(outcome.id()));
            }
        }
        if (obstacles.isEmpty()) {
            required.stream()
                    .filter(id -> !judges.contains(id))
                    .forEach(id -> obstacles.add(id + " judged it when the trial began, and has no reading now"));
            if (judges.stream().noneMatch(countsErrors)) {
                obstacles.add("no check could count its errors");
            }
        }
        StringBuilder proof = new StringBuilder("Judged by " + Text.all(judges) + ".");
        unable.forEach((reason, ids) -> proof.append(" Not judged by " + Text.all(ids) + ": " + reason + "."));
        return new TrialVerdict(
                List.of(),
                List.copyOf(obstacles),
                left.isNegative() ? Duration.ZERO : left,
                proof.toString(),
                measured);
    }

    TrialVerdict withObstacles(List<String> more) {
        return new TrialVerdict(
                faults, Stream.concat(more.stream(), obstacles.stream()).toList(), left, proof, measured);
    }

    TrialVerdict withProof(String more) {
        return new TrialVerdict(faults, obstacles, left, proof + " " + more, measured);
    }

    boolean isBad() {
        return !faults.isEmpty();
    }

    boolean isGood() {
        return !isBad() && obstacles.isEmpty() && left.isZero();
    }

    /** "40 s", "25 min" or "2 h 5 min", rounded up. */
    static String text(Duration time) {
        long seconds = time.plusMillis(999).toSeconds(), minutes = (seconds + 59) / 60;
        return seconds < 120
                ? seconds + " s"
                : minutes < 120 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    Json json() {
        return Json.object()
                .put("faults", faults)
                .put("obstacles", obstacles)
                .put("millisLeft", left.toMillis())
                .put("proof", proof)
                .put("measured", measured.stream().sorted());
    }

    static TrialVerdict read(JsonInput saved) {
        return new TrialVerdict(
                Trial.texts(saved.get("faults")),
                Trial.texts(saved.get("obstacles")),
                Duration.ofMillis(saved.get("millisLeft").number(Long.MAX_VALUE)),
                Text.printable(saved.get("proof").text()),
                Set.copyOf(Trial.texts(saved.get("measured"))));
    }
}
