package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostList;

/** Finds the hosts that have fewer adapters than the hosts that are named and cabled like them. */
final class ShortHosts {
    /** Enough models to outvote a few that are miswired themselves. */
    private static final int MODELS = 32;

    /** How a host with too few adapters sits among the others. */
    enum Situation {
        /** Hosts with all their adapters are on its leaves. */
        AMONG_FULL_HOSTS,
        /** It is one of several hosts on the same leaves, none of which has a leaf for the rest. */
        WITHOUT_LEAF,
        /** The same, and the spines have a gap for that leaf. */
        LEAF_LEFT_GAP,
        ALONE
    }

    /**
     * @param models hosts with all their adapters
     * @param like how many hosts of its family have as many adapters as the models
     */
    record ShortHost(CabledHost host, List<CabledHost> models, Situation situation, int like) {
        int usual() {
            return models.get(0).seats().size();
        }

        int leavesLacking() {
            return models.get(0).leaves().size() - host.leaves().size();
        }

        boolean lacksLeaf() {
            return situation == Situation.WITHOUT_LEAF || situation == Situation.LEAF_LEFT_GAP;
        }

        boolean hasMost() {
            return host.seats().size() * 2 > usual();
        }
    }

    /** In the order of their names. */
    private final List<CabledHost> family;

    private final Map<Set<String>, List<CabledHost>> byRails;
    private final Map<Integer, Long> bySize;
    private final Map<Node, List<CabledHost>> byLeaf = new HashMap<>();

    private ShortHosts(List<CabledHost> family) {
        this.family = family;
        byRails = family.stream()
                .collect(Collectors.groupingBy(CabledHost::rails, LinkedHashMap::new, Collectors.toList()));
        bySize = family.stream()
                .collect(Collectors.groupingBy(host -> host.seats().size(), Collectors.counting()));
        if (bySize.size() > 1) {
            family.forEach(host -> host.leaves()
                    .forEach(leaf -> byLeaf.computeIfAbsent(leaf, unused -> new ArrayList<>())
                            .add(host)));
        }
    }

    static List<ShortHost> among(List<CabledHost> hosts) {
        return hosts.stream()
                .collect(Collectors.groupingBy(CabledHost::family, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ShortHosts::new)
                .flatMap(ShortHosts::find)
                .sorted(Comparator.comparing(found -> found.host.name(), HostList.ORDER))
                .toList();
    }

    private Stream<ShortHost> find() {
        // The nearest in size goes first, so that a host is charged with as little as possible.
        List<List<CabledHost>> patterns = byRails.values().stream()
                .filter(group -> group.size() > 1)
                .sorted(Comparator.comparingInt(
                                (List<CabledHost> group) -> group.get(0).seats().size())
                        .thenComparingInt(group -> -group.size()))
                .toList();
        Map<CabledHost, ShortHost> found = new HashMap<>();
        for (List<CabledHost> twins : byRails.values()) {
            for (List<CabledHost> pattern : patterns) {
                int like =
                        bySize.getOrDefault(pattern.get(0).seats().size(), 0L).intValue();
                if (twins.get(0).seats().size() < pattern.get(0).seats().size() && like * 3L >= twins.size() * 2L) {
                    faults(twins, pattern, like).forEach(fault -> found.putIfAbsent(fault.host, fault));
                }
            }
        }
        return found.values().stream();
    }

    /** @param twins all hosts that have the same few adapters */
    private Stream<ShortHost> faults(List<CabledHost> twins, List<CabledHost> pattern, int like) {
        Map<Set<Node>, Long> units =
                twins.stream().collect(Collectors.groupingBy(CabledHost::leaves, Collectors.counting()));
        Map<Set<Node>, Boolean> gaps = new HashMap<>();
        List<ShortHost> candidates = twins.stream()
                .flatMap(host -> compare(host, pattern, like, units, gaps).stream())
                .toList();
        // Those whose leaf is plainly gone say nothing of what is usual.
        long others = twins.size()
                - candidates.stream()
                        .filter(each -> each.situation == Situation.LEAF_LEFT_GAP)
                        .count();
        boolean isMinority = others < like && (others < 4 || others * 2 < like);
        return candidates.stream().filter(each -> switch (each.situation) {
            case LEAF_LEFT_GAP -> true;
            case WITHOUT_LEAF -> {
                long unit = units.getOrDefault(each.host.leaves(), 0L);
                yield each.hasMost()
                        ? isMinority || (unit * 4 >= others * 3 && unit <= like)
                        : each.leavesLacking() == 1
                                && unit == others
                                && others <= like
                                && isLikeFullUnit(twins, pattern);
            }
            case AMONG_FULL_HOSTS -> isMinority && (each.hasMost() || fitsAmongFullHosts(each, pattern));
            case ALONE -> isMinority && each.hasMost();
        });
    }

    private Optional<ShortHost> compare(
            CabledHost host,
            List<CabledHost> pattern,
            int like,
            Map<Set<Node>, Long> units,
            Map<Set<Node>, Boolean> gaps) {
        CabledHost full = pattern.get(0);
        boolean hasMost = host.seats().size() * 2 > full.seats().size();
        boolean isNamedAlike = full.rails().containsAll(host.rails());
        // An adapter that drops off the PCIe bus renumbers those after it, so on rails the leaves tell more than names.
        List<CabledHost> neighbours = byLeaf.getOrDefault(host.seats().get(0).leaf(), List.of()).stream()
                .filter(other -> other.rails().equals(full.rails()) && new AdapterMatch(host, other, true).isWhole())
                .filter(other -> isNamedAlike
                        || (hasMost && other.leaves().size() > host.leaves().size()))
                .limit(MODELS)
                .toList();
        if (!neighbours.isEmpty()) {
            return Optional.of(new ShortHost(host, neighbours, Situation.AMONG_FULL_HOSTS, like));
        }
        List<CabledHost> models = pattern.stream()
                .limit(MODELS)
                .filter(other -> isNamedAlike && new AdapterMatch(host, other, false).isWhole())
                .toList();
        if (models.isEmpty()) {
            return Optional.empty();
        }
        int leavesLacking = models.get(0).leaves().size() - host.leaves().size();
        if (leavesLacking == 0 || units.getOrDefault(host.leaves(), 0L) < 2) {
            return Optional.of(new ShortHost(host, models, Situation.ALONE, like));
        }
        // On the spines, a leaf lies beside the other leaves of its hosts, or beside the other leaves of its rail.
        boolean leftGap = gaps.computeIfAbsent(
                host.leaves(),
                own -> Stream.concat(
                                own.stream(),
                                pattern.stream()
                                        .flatMap(other -> other.seats().stream())
                                        .filter(seat -> !host.rails().contains(seat.rail()))
                                        .map(CabledHost.Seat::leaf))
                        .distinct()
                        .anyMatch(leaf -> SpineGaps.existBeside(leaf, leavesLacking)));
        return Optional.of(
                new ShortHost(host, models, leftGap ? Situation.LEAF_LEFT_GAP : Situation.WITHOUT_LEAF, like));
    }

    /** Whether they are as many as the full hosts on one leaf, and their names go on where those hosts' leave off. */
    private static boolean isLikeFullUnit(List<CabledHost> unit, List<CabledHost> pattern) {
        ToIntFunction<Stream<CabledHost>> runs =
                hosts -> HostList.compress(hosts.map(CabledHost::name).toList()).split(",").length;
        return pattern.stream()
                        .collect(Collectors.groupingBy(CabledHost::leaves, Collectors.counting()))
                        .containsValue((long) unit.size())
                && runs.applyAsInt(Stream.concat(unit.stream(), pattern.stream())) <= runs.applyAsInt(pattern.stream());
    }

    /** With half the adapters or fewer it may be another kind of host. Such hosts come after the full ones, and in a run. */
    private boolean fitsAmongFullHosts(ShortHost found, List<CabledHost> pattern) {
        NavigableSet<Integer> used = pattern.stream()
                .flatMap(other -> other.seats().stream())
                .map(seat -> seat.port().number())
                .collect(Collectors.toCollection(TreeSet::new));
        int port = found.host.seats().get(0).port().number();
        return (port >= used.first() && port <= used.last())
                || (port >= used.first() - 2 && port <= used.last() + 2 && !isInRun(found));
    }

    private boolean isInRun(ShortHost found) {
        int index = family.indexOf(found.host);
        long run = 1
                + IntStream.of(-1, 1)
                        .mapToLong(step -> IntStream.of(index + step, index + 2 * step)
                                .takeWhile(at -> at >= 0
                                        && at < family.size()
                                        && family.get(at).rails().equals(found.host.rails()))
                                .count())
                        .sum();
        return run >= (found.usual() - found.host.seats().size() > 1 ? 2 : 3);
    }
}
