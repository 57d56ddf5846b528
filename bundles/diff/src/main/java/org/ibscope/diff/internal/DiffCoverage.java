package org.ibscope.diff.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a diff could compare. A topology file on either side asks only about nodes, cables and rates. Otherwise a reading
 * that one side has is missing where the other lacks it.
 */
final class DiffCoverage {
    /** One thing that is compared, such as {@code errors} or a quantity. */
    record Aspect(String id, String name, Coverage coverage, boolean isQuantity) {
        Aspect(String id, Coverage coverage) {
            this(id, id.replace('-', ' '), coverage, false);
        }
    }

    static final String CABLES = "cables", RATES = "rates", ERRORS = "errors";
    private static final String NEW_SNAPSHOT = "Compare with a snapshot, or with the live fabric.";

    private final Snapshot old;
    private final Snapshot now;
    /** The cables that both sides have, as the new one has them. The others are changes. */
    private final List<Link> kept;
    /** The ports and devices at which a text has changed, such as a serial number or the firmware. */
    private final Set<PortId> renewed = new HashSet<>();

    private DiffCoverage(Snapshot old, Snapshot now) {
        this.old = old;
        this.now = now;
        kept = now.fabric().links().stream()
                .filter(link -> before(link) != null)
                .toList();
        for (Quantity quantity : now.measurements().quantities()) {
            if (quantity.kind() == Quantity.Kind.TEXT
                    && !now.measurements()
                            .of(quantity)
                            .equals(old.measurements().of(quantity))) {
                Map<PortId, Set<String>> earlier = texts(old, quantity);
                texts(now, quantity).forEach((port, texts) -> {
                    if (!earlier.getOrDefault(port, texts).equals(texts)) {
                        renewed.add(port);
                    }
                });
            }
        }
    }

    static List<Aspect> of(Snapshot old, Snapshot now, Coverage rates, Reboots reboots) {
        DiffCoverage both = new DiffCoverage(old, now);
        List<Aspect> aspects = new ArrayList<>(List.of(
                new Aspect(CABLES, Coverage.ofCables(now.fabric(), cable -> Evidence.JUDGED)),
                new Aspect(RATES, rates),
                new Aspect(ERRORS, both.errors(reboots))));
        Stream.concat(old.measurements().quantities().stream(), ValueChanges.onlyIn(now, old).stream())
                .filter(ValueChanges::isCompared)
                .forEach(quantity ->
                        aspects.add(new Aspect(quantity.id(), quantity.toString(), both.values(quantity), true)));
        return aspects;
    }

    /** Whether it has only what a topology file can hold. */
    static boolean isTopology(Snapshot snapshot) {
        return snapshot.get(Counters.class).isEmpty()
                && snapshot.measurements().quantities().isEmpty()
                && snapshot.taken().isEmpty();
    }

    private @Nullable Link before(Link link) {
        Port port = old.fabric().port(link.a().id());
        Port peer = port == null ? null : port.peer();
        return port != null && peer != null && peer.id().equals(link.b().id()) ? Link.of(port) : null;
    }

    private static Map<PortId, Set<String>> texts(Snapshot snapshot, Quantity quantity) {
        return snapshot.measurements().of(quantity).stream()
                .collect(Collectors.groupingBy(
                        Measurement::port, Collectors.mapping(Measurement::text, Collectors.toSet())));
    }

    private Coverage errors(Reboots reboots) {
        Counters none = new Counters(Map.of(), Map.of());
        Counters before = old.get(Counters.class).orElse(none),
                after = now.get(Counters.class).orElse(none);
        if (isTopology(old)
                || isTopology(now)
                || (before.latest().isEmpty()
                        && after.latest().isEmpty()
                        && old.taken().isEmpty())) {
            return Coverage.NONE;
        }
        return Coverage.ofPorts(
                kept.stream().flatMap(link -> link.ends().stream()).toList(),
                port -> CounterChanges.evidence(
                        before.latest().get(port.id()), after.latest().get(port.id()), reboots.has(port.id())));
    }

    private Coverage values(Quantity quantity) {
        List<PortId> before = places(old, quantity), after = places(now, quantity);
        // A later release, or a bundle more, measures more. And of all saved fabrics, only a snapshot has every
        // quantity.
        if ((after.isEmpty() && now.taken().isEmpty())
                || (before.isEmpty()
                        && (old.measurements().quantities().stream().anyMatch(ValueChanges::isCompared)
                                || old.taken().isEmpty()))) {
            return Coverage.NONE;
        }
        Coverage.Builder coverage = new Coverage.Builder("place");
        for (int inOld = 0, inNew = 0; inOld < before.size() || inNew < after.size(); ) {
            int order = inOld == before.size()
                    ? 1
                    : inNew == after.size() ? -1 : before.get(inOld).compareTo(after.get(inNew));
            PortId place = order < 0 ? before.get(inOld) : after.get(inNew);
            inOld += order <= 0 ? 1 : 0;
            inNew += order >= 0 ? 1 : 0;
            if (order == 0) {
                coverage.add(place, Evidence.JUDGED);
            } else if (isAsBefore(place)) {
                coverage.add(
                        place,
                        order < 0
                                ? Evidence.missing("the new side lacks it", after.isEmpty() ? NEW_SNAPSHOT : "")
                                : Evidence.missing("the old side lacks it", ""));
            }
        }
        return coverage.build();
    }

    /** In order, each once. */
    private static List<PortId> places(Snapshot snapshot, Quantity quantity) {
        List<PortId> places = new ArrayList<>();
        for (Measurement value : snapshot.measurements().of(quantity)) {
            if (places.isEmpty() || !places.get(places.size() - 1).equals(value.port())) {
                places.add(value.port());
            }
        }
        return places;
    }

    /** Whether the same device or cable is there on both sides, so that it should tell the same things. */
    private boolean isAsBefore(PortId place) {
        if (renewed.contains(place) || renewed.contains(new PortId(place.node(), 0))) {
            return false;
        }
        if (place.port() == 0) {
            return old.fabric().node(place.node()) != null && now.fabric().node(place.node()) != null;
        }
        return Optional.ofNullable(now.fabric().port(place))
                .map(Link::of)
                .map(this::before)
                .isPresent();
    }
}
