package org.ibscope.health.internal.checks;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;

/** Cables that should run alike, with the width or speed of each. */
final class PeerCables<V extends Comparable<V>> {
    /** Fewer cables than this show no pattern. */
    private static final int PATTERN = 4;

    private final Map<Link, V> values = new LinkedHashMap<>();
    private final TreeMap<V, Integer> counts = new TreeMap<>();
    private final Map<List<String>, PeerCables<V>> byKind = new HashMap<>();
    private final Map<String, V> bestByHost = new HashMap<>();

    private record Model(NodeType type, long vendor, long device) {
        static Model of(Port port) {
            return new Model(
                    port.node().type(),
                    port.node().info().get(NodeInfo.VENDOR_ID),
                    port.node().info().get(NodeInfo.DEVICE_ID));
        }

        // Written out, since a record's own are slow until the optimizing compiler has run.
        @Override
        public int hashCode() {
            return Long.hashCode(device);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Model that && type == that.type && vendor == that.vendor && device == that.device;
        }
    }

    /** Groups cables by the two models of device that they join. Those whose value is not known are left out. */
    static <V extends Comparable<V>> Collection<PeerCables<V>> of(
            List<Link> links, Function<LinkRate, @Nullable V> valueOf) {
        Map<Set<Model>, PeerCables<V>> groups = new LinkedHashMap<>();
        for (Link link : links) {
            LinkRate rate = link.rate();
            V value = rate == null ? null : valueOf.apply(rate);
            if (value != null) {
                Model a = Model.of(link.a()), b = Model.of(link.b());
                groups.computeIfAbsent(a.equals(b) ? Set.of(a) : Set.of(a, b), unused -> new PeerCables<>())
                        .add(link, value);
            }
        }
        return groups.values();
    }

    private void add(Link cable, V value) {
        values.put(cable, value);
        counts.merge(value, 1, Integer::sum);
    }

    /** Those of the group that lead to the same adapter of hosts that are named like a cable's. Empty if it names no host. */
    Optional<PeerCables<V>> ofLikeHosts(Link cable) {
        if (byKind.isEmpty()) {
            values.forEach((each, value) -> byKind.computeIfAbsent(kind(each), unused -> new PeerCables<>())
                    .add(each, value));
        }
        return Optional.of(kind(cable)).filter(kind -> !kind.isEmpty()).map(byKind::get);
    }

    private static List<String> kind(Link cable) {
        return HostName.of(cable.b().node())
                .map(name -> List.of(HostKinds.family(name), HostKinds.adapter(name.adapter())))
                .orElse(List.of());
    }

    /** Whether there are several, and none does better. */
    boolean allReach(V value) {
        return values.size() > 1 && betterThan(value) == 0;
    }

    Map<Link, V> cables() {
        return values;
    }

    int others() {
        return values.size() - 1;
    }

    int betterThan(V value) {
        int better = 0;
        for (int count : counts.tailMap(value, false).values()) {
            better += count;
        }
        return better;
    }

    /** Whether two thirds of the others, and at least two, do better. */
    boolean outdo(V value) {
        return betterThan(value) >= 2 && betterThan(value) * 3 >= others() * 2;
    }

    /** Whether there are enough of them to tell, and fewer than a third do better. */
    boolean share(V value) {
        return values.size() >= PATTERN && betterThan(value) * 3 < others();
    }

    /**
     * A switch of the cable on which so many run as it does that this is design, not decay: half of those to hosts, or all of
     * those to switches.
     */
    Optional<Node> switchWithMostAlike(Link cable, V value) {
        return cable.ends().stream()
                .map(Port::node)
                .filter(Node::isSwitch)
                .filter(node -> {
                    List<V> local = node.ports().stream()
                            .map(Link::of)
                            .filter(values::containsKey)
                            .map(values::get)
                            .toList();
                    int alike = Collections.frequency(local, value);
                    return alike >= PATTERN && alike * (cable.b().node().isSwitch() ? 1 : 2) >= local.size();
                })
                .findFirst();
    }

    /** Whether another adapter of the cable's host does better. */
    boolean isBelowItsHost(Link cable, V value) {
        if (bestByHost.isEmpty()) {
            values.forEach((each, own) -> HostName.of(each.b().node())
                    .ifPresent(name ->
                            bestByHost.merge(name.host(), own, BinaryOperator.maxBy(Comparator.<V>naturalOrder()))));
        }
        return HostName.of(cable.b().node())
                .map(name -> bestByHost.get(name.host()))
                .filter(best -> best.compareTo(value) > 0)
                .isPresent();
    }
}
