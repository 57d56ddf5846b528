package org.ibscope.fabric.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/**
 * What a check judged, and what it could not. A subject is named by a port: a device by its port 0, and a cable by its first end.
 *
 * @param unit what its subjects are, in the singular: "cable"
 * @param unread what could not be read, and may hide more subjects. The runner adds these
 */
public record Coverage(String unit, List<PortId> judged, List<Part> exempt, List<Part> unproven, List<Gap> unread) {
    /** Names a subject that is at no port: the subnet as a whole, or a plan's row about an absent device. */
    public static final PortId NOWHERE = new PortId(new Guid(0), 0);

    /** That of a check which has not run. */
    public static final Coverage NONE = new Builder("subnet").build();

    /** Half the ports of a healthy fabric may be exempt, such as all with copper cables. */
    private static final int PORTS_LISTED = 100;

    /**
     * The subjects that were not judged for one reason.
     *
     * @param evidence that of the subject which needs the longest measurement
     * @param times how long each needs, where only time is lacking
     */
    public record Part(Evidence evidence, List<PortId> subjects, Map<PortId, Duration> times) {
        public Part(Evidence evidence, List<PortId> subjects) {
            this(evidence, subjects, Map.of());
        }

        /** The evidence of one subject. A slow link needs longer than a fast one. */
        public Evidence at(PortId subject) {
            Duration own = times.get(subject);
            return own == null
                    ? evidence
                    : new Evidence(evidence.kind(), evidence.reason(), evidence.advice(), own, evidence.isStuck());
        }

        /** The evidence's own advice, or else how long to measure. */
        public String advice() {
            return evidence.needs().isZero()
                    ? evidence.advice()
                    : String.format(
                            Locale.ROOT,
                            "Measure for %d s more.",
                            evidence.needs().plusMillis(999).toSeconds());
        }
    }

    /** Takes one subject at a time. */
    public static final class Builder {
        private final String unit;
        private final List<PortId> judged = new ArrayList<>();
        private final Map<Evidence, List<PortId>> subjects = new LinkedHashMap<>();
        private final Map<Evidence, Evidence> longest = new LinkedHashMap<>();
        private final Map<Evidence, Map<PortId, Duration>> times = new LinkedHashMap<>();

        public Builder(String unit) {
            this.unit = unit;
        }

        public Builder add(PortId subject, Evidence evidence) {
            if (evidence.kind() == Evidence.Kind.JUDGED) {
                judged.add(subject);
            } else {
                Evidence key = new Evidence(
                        evidence.kind(), evidence.reason(), evidence.advice(), Duration.ZERO, evidence.isStuck());
                subjects.computeIfAbsent(key, unused -> new ArrayList<>()).add(subject);
                longest.merge(key, evidence, Evidence::and);
                if (!evidence.needs().isZero()) {
                    times.computeIfAbsent(key, unused -> new LinkedHashMap<>()).put(subject, evidence.needs());
                }
            }
            return this;
        }

        public Coverage build() {
            return new Coverage(unit, judged, parts(Evidence.Kind.EXEMPT), parts(Evidence.Kind.MISSING), List.of());
        }

        private List<Part> parts(Evidence.Kind kind) {
            return subjects.entrySet().stream()
                    .filter(each -> each.getKey().kind() == kind)
                    .map(each -> new Part(
                            longest.getOrDefault(each.getKey(), each.getKey()),
                            List.copyOf(each.getValue()),
                            Map.copyOf(times.getOrDefault(each.getKey(), Map.of()))))
                    .toList();
        }
    }

    public Coverage {
        judged = List.copyOf(judged);
        exempt = List.copyOf(exempt);
        unproven = List.copyOf(unproven);
        unread = List.copyOf(unread);
    }

    /** That of a check whose one subject is the subnet. */
    public static Coverage ofSubnet(Evidence evidence) {
        return new Builder("subnet").add(NOWHERE, evidence).build();
    }

    public static Coverage ofNodes(String unit, Collection<Node> nodes, Function<Node, Evidence> evidence) {
        Builder coverage = new Builder(unit);
        nodes.forEach(node -> coverage.add(new PortId(node.guid(), 0), evidence.apply(node)));
        return coverage.build();
    }

    public static Coverage ofPorts(Collection<Port> ports, Function<Port, Evidence> evidence) {
        Builder coverage = new Builder("port");
        ports.forEach(port -> coverage.add(port.id(), evidence.apply(port)));
        return coverage.build();
    }

    /** Each cable once, with the evidence of all its planes. The links between a switch's own chips are no cables. */
    public static Coverage ofCables(Fabric fabric, Function<Link, Evidence> evidence) {
        Builder coverage = new Builder("cable");
        Planes planes = Planes.of(fabric);
        if (!planes.any()) {
            fabric.links().forEach(link -> coverage.add(link.a().id(), evidence.apply(link)));
            return coverage.build();
        }
        fabric.links().stream()
                .filter(link -> !planes.isInternal(link))
                .collect(Collectors.groupingBy(
                        link -> Collections.min(List.of(
                                planes.whole(link.a().id()),
                                planes.whole(link.b().id()))),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(links -> coverage.add(
                        links.get(0).a().id(),
                        links.stream().map(evidence).reduce(Evidence::and).orElseThrow()));
        return coverage.build();
    }

    /** How many subjects it knows of. */
    public int total() {
        return judged.size()
                + Stream.concat(exempt.stream(), unproven.stream())
                        .mapToInt(part -> part.subjects.size())
                        .sum();
    }

    /** Whether all that should have been judged was. */
    public boolean isWhole() {
        return unproven.isEmpty() && unread.isEmpty();
    }

    public Coverage withUnread(Collection<Gap> gaps) {
        return new Coverage(
                unit,
                judged,
                exempt,
                unproven,
                Stream.concat(unread.stream(), gaps.stream()).distinct().toList());
    }

    /** Only the subjects and gaps at some ports, and those that are at none. */
    public Coverage within(Predicate<PortId> ports) {
        Predicate<PortId> keeps = port -> port.equals(NOWHERE) || ports.test(port);
        return new Coverage(
                unit,
                judged.stream().filter(keeps).toList(),
                only(exempt, keeps),
                only(unproven, keeps),
                unread.stream()
                        .filter(gap ->
                                gap.ports().isEmpty() || gap.ports().stream().anyMatch(ports))
                        .toList());
    }

    /** The same in which some of the judged subjects are unproven after all. */
    public Coverage doubting(Part doubt) {
        Set<PortId> subjects = Set.copyOf(doubt.subjects);
        Map<Boolean, List<PortId>> isDoubted = judged.stream().collect(Collectors.partitioningBy(subjects::contains));
        List<PortId> doubted = isDoubted.getOrDefault(true, List.of());
        return doubted.isEmpty()
                ? this
                : new Coverage(
                        unit,
                        isDoubted.getOrDefault(false, List.of()),
                        exempt,
                        Stream.concat(unproven.stream(), Stream.of(new Part(doubt.evidence, doubted)))
                                .toList(),
                        unread);
    }

    /** The same in which some of the unproven subjects are exempt. */
    public Coverage waiving(Predicate<PortId> which, String reason) {
        List<PortId> waived = unproven.stream()
                .flatMap(part -> part.subjects.stream())
                .filter(which)
                .toList();
        return waived.isEmpty()
                ? this
                : new Coverage(
                        unit,
                        judged,
                        Stream.concat(exempt.stream(), Stream.of(new Part(Evidence.exempt(reason), waived)))
                                .toList(),
                        only(unproven, which.negate()),
                        unread);
    }

    private static List<Part> only(List<Part> parts, Predicate<PortId> keeps) {
        return parts.stream()
                .map(part -> new Part(
                        part.evidence, part.subjects.stream().filter(keeps).toList(), part.times))
                .filter(part -> !part.subjects.isEmpty())
                .toList();
    }

    /** "105 of 106 devices". */
    public String share() {
        return String.format(Locale.ROOT, "%,d of %s", judged.size(), Text.count(total(), unit));
    }

    /** "leaf06: its firmware does not tell", or "5 ports (a, b, c and 2 more): ...". */
    public String describe(Part part, Fabric fabric) {
        String names = Text.some(part.subjects.stream()
                .filter(port -> !port.equals(NOWHERE))
                .map(fabric::name)
                .toList());
        String count = Text.count(part.subjects.size(), unit);
        String who = part.subjects.size() == 1 ? names : names.isEmpty() ? count : count + " (" + names + ")";
        return (who.isEmpty() ? "" : who + ": ") + part.evidence.reason();
    }

    /** The counts, and the first subjects for each reason. */
    public Json json(Fabric fabric) {
        Function<Part, Json> json = part -> Json.object()
                .put("count", part.subjects.size())
                .put("message", describe(part, fabric))
                .put("reason", part.evidence.reason())
                .put("advice", part.advice().isEmpty() ? null : part.advice())
                .put(
                        "ports",
                        part.subjects.stream()
                                .filter(port -> !port.equals(NOWHERE))
                                .limit(PORTS_LISTED)
                                .map(fabric::json));
        return Json.object()
                .put("judged", judged.size())
                .put("of", total())
                .put("unit", Text.plural(unit))
                .put("exempt", exempt.stream().map(json))
                .put("unproven", unproven.stream().map(json));
    }
}
