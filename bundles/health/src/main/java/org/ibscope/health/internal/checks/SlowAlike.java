package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.hardware.LinkTraining;
import org.ibscope.mad.LinkRate;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The cables that run below what they could, together with their peers. Comparison blames none of them, so they are one
 * finding for each width or speed.
 */
final class SlowAlike<V extends Comparable<V>> {
    private enum Kind {
        /** No link is meant to run so. */
        FALLEN_BACK,
        /** The cables are rated for more too. */
        ALL_CAN,
        /** The cables' rating is not known, and no cable between such devices does better. */
        ENDS_CAN,
        /** The cables are rated for no more, or other hosts of the model do better, so these were chosen. */
        DESIGN
    }

    private final RateCheck<V> check;
    private final Map<V, Map<Kind, List<Link>>> cables = new TreeMap<>();
    private final Snapshot snapshot;
    private @Nullable Map<PortId, V> ratings;

    SlowAlike(RateCheck<V> check, Snapshot snapshot) {
        this.check = check;
        this.snapshot = snapshot;
    }

    /** {@code isBest} says that none of its peers does better. */
    void add(Link cable, V value, boolean isBest) {
        // Looked up late, since most fabrics have no such cable.
        Map<PortId, V> rated = ratings == null ? check.ratings(snapshot) : ratings;
        ratings = rated;
        Kind kind = LinkTraining.isFallback(value)
                ? Kind.FALLEN_BACK
                : cable.ends().stream()
                        .flatMap(end -> Stream.ofNullable(rated.get(end.id())))
                        .min(Comparator.<V>naturalOrder())
                        .map(rating -> rating.compareTo(value) > 0 ? Kind.ALL_CAN : Kind.DESIGN)
                        .orElse(isBest ? Kind.ENDS_CAN : Kind.DESIGN);
        cables.computeIfAbsent(value, unused -> new EnumMap<>(Kind.class))
                .computeIfAbsent(kind, unused -> new ArrayList<>())
                .add(cable);
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        cables.forEach((value, byKind) -> {
            List<Link> slow = byKind.entrySet().stream()
                    .filter(each -> each.getKey() != Kind.DESIGN)
                    .flatMap(each -> each.getValue().stream())
                    .toList();
            if (!slow.isEmpty()) {
                findings.add(warning(slow, value, byKind.keySet()));
            }
            Optional.ofNullable(byKind.get(Kind.DESIGN)).ifPresent(links -> findings.add(note(links, value)));
        });
        return findings;
    }

    private Finding warning(List<Link> slow, V value, Set<Kind> kinds) {
        String rate = String.valueOf(
                kinds.contains(Kind.FALLEN_BACK) ? commonRate(slow).orElse(value) : value);
        String why = kinds.contains(Kind.FALLEN_BACK)
                ? ", which is what a link falls back to when training fails"
                : kinds.contains(Kind.ENDS_CAN)
                        ? ", though both ends have a higher rate enabled"
                        : ", though both ends and the cables can do more";
        String advice = (slow.size() == 1
                        ? check.repair()
                        : "So many cables probably have one common cause. Check "
                                + (kinds.contains(Kind.ENDS_CAN) ? "the cables' rating, " : "")
                                + "the firmware at both ends, and any limit in the subnet manager's configuration.")
                + " If " + value + " is intended, give --expect-" + check.noun() + " " + value + ".";
        Finding finding = slow.size() == 1
                ? Finding.on(slow.get(0), Severity.WARNING, "runs at " + rate + why, advice)
                        .withActions(check.actions(slow.get(0), value))
                : new Finding(
                        Severity.WARNING,
                        Text.count(slow.size(), "cable") + " run at " + rate + why + ": " + Text.some(slow),
                        advice,
                        slow.stream()
                                .flatMap(cable -> cable.ends().stream())
                                .map(Port::id)
                                .toList());
        return finding.explaining(kinds.contains(Kind.FALLEN_BACK) ? check.fallsBackWith() : Set.of());
    }

    private static Optional<Object> commonRate(List<Link> cables) {
        Set<LinkRate> rates =
                cables.stream().map(Link::rate).filter(Objects::nonNull).collect(Collectors.toSet());
        return rates.size() == 1 ? Optional.of(rates.iterator().next()) : Optional.empty();
    }

    private Finding note(List<Link> alike, V value) {
        return Finding.on(
                alike.get(0),
                Severity.INFO,
                "this and " + Text.count(alike.size() - 1, "similar cable") + " run at " + value
                        + ", though their ends have a higher rate enabled",
                "This is probably by design. If it is not, give --expect-" + check.noun() + ".");
    }
}
