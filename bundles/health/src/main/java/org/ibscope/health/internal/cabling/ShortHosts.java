package org.ibscope.health.internal.cabling;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;

/** Finds the hosts that have fewer adapters than the hosts that are named and cabled like them. */
final class ShortHosts {
    /** Enough models to outvote a few that are miswired themselves. */
    private static final int MODELS = 32;

    /**
     * @param models hosts with all their adapters
     * @param sharesLeaves whether the models are on this host's leaves
     * @param lacksLeaf whether it is one of several hosts on the same leaves, none of which has a leaf for the rest
     * @param like how many hosts of its family have as many adapters as the models
     */
    record ShortHost(Host host, List<Host> models, boolean sharesLeaves, boolean lacksLeaf, int like) {
        int usual() {
            return models.get(0).seats().size();
        }
    }

    /** In the order of their names. */
    private final List<Host> family;

    private final Map<Set<String>, List<Host>> byRails;
    private final Map<Integer, List<Host>> bySize;
    private final Map<Node, List<Host>> byLeaf = new HashMap<>();

    private ShortHosts(List<Host> family) {
        this.family = family;
        byRails = family.stream().collect(Collectors.groupingBy(Host::rails, LinkedHashMap::new, Collectors.toList()));
        bySize = family.stream()
                .collect(Collectors.groupingBy(host -> host.seats().size()));
        if (bySize.size() > 1) {
            family.forEach(host -> host.leaves()
                    .forEach(leaf -> byLeaf.computeIfAbsent(leaf, unused -> new ArrayList<>())
                            .add(host)));
        }
    }

    static List<ShortHost> among(List<Host> hosts) {
        return hosts.stream()
                .collect(Collectors.groupingBy(Host::family, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ShortHosts::new)
                .flatMap(ShortHosts::find)
                .toList();
    }

    private Stream<ShortHost> find() {
        // The nearest in size goes first, so that a host is charged with as little as possible.
        List<List<Host>> patterns = byRails.values().stream()
                .filter(group -> group.size() > 1)
                .sorted(Comparator.comparingInt(
                                (List<Host> group) -> group.get(0).seats().size())
                        .thenComparingInt(group -> -group.size()))
                .toList();
        return IntStream.range(0, family.size())
                .boxed()
                .flatMap(index -> patterns.stream()
                        .flatMap(pattern -> judge(index, pattern).stream())
                        .limit(1));
    }

    private int asManyAs(Host host) {
        return requireNonNull(bySize.get(host.seats().size())).size();
    }

    private Optional<ShortHost> judge(int index, List<Host> pattern) {
        Host host = family.get(index);
        Host full = pattern.get(0);
        int like = asManyAs(full);
        if (host.seats().size() >= full.seats().size() || asManyAs(host) > like) {
            return Optional.empty();
        }
        boolean hasMost = host.seats().size() * 2 > full.seats().size();
        boolean isNamedAlike = full.rails().containsAll(host.rails());
        // An adapter that drops off the PCIe bus renumbers those after it, so on rails the leaves tell more than names.
        List<Host> neighbours = onLeavesOf(host)
                .filter(other -> other.rails().equals(full.rails()) && new AdapterMatch(host, other, true).isWhole())
                .filter(other -> isNamedAlike
                        || (hasMost && other.leaves().size() > host.leaves().size()))
                .limit(MODELS)
                .toList();
        List<Host> models = !neighbours.isEmpty() || !isNamedAlike
                ? neighbours
                : pattern.stream()
                        .limit(MODELS)
                        .filter(other -> new AdapterMatch(host, other, false).isWhole())
                        .toList();
        if (models.isEmpty()) {
            return Optional.empty();
        }
        List<Host> twins = requireNonNull(byRails.get(host.rails()));
        long beside = onLeavesOf(host)
                .filter(other ->
                        other.rails().equals(host.rails()) && other.leaves().equals(host.leaves()))
                .count();
        int leavesLacking = models.get(0).leaves().size() - host.leaves().size();
        boolean lacksLeaf = neighbours.isEmpty() && beside > 1 && leavesLacking > 0;
        boolean isFault;
        if (lacksLeaf && beside == twins.size()) {
            isFault = hasMost || (leavesLacking == 1 && asManyAs(host) < like);
        } else if (hasMost) {
            isFault = asManyAs(host) < like && !isLargeGroup(twins.size(), like);
        } else {
            // With half the adapters or fewer it may well be another kind of host.
            isFault = !neighbours.isEmpty()
                    && asManyAs(host) < like
                    && !isLargeGroup(asManyAs(host), like)
                    && !isInRun(index, full);
        }
        return isFault
                ? Optional.of(new ShortHost(host, models, !neighbours.isEmpty(), lacksLeaf, like))
                : Optional.empty();
    }

    private Stream<Host> onLeavesOf(Host host) {
        return byLeaf.getOrDefault(host.seats().get(0).leaf(), List.of()).stream();
    }

    private static boolean isLargeGroup(int size, int like) {
        return size >= 4 && size * 3 >= like;
    }

    /** Faults are scattered, while hosts of another kind have consecutive names. */
    private boolean isInRun(int index, Host full) {
        Host host = family.get(index);
        long run = 1
                + IntStream.of(-1, 1)
                        .mapToLong(step -> IntStream.of(index + step, index + 2 * step)
                                .takeWhile(at -> at >= 0
                                        && at < family.size()
                                        && family.get(at).rails().equals(host.rails()))
                                .count())
                        .sum();
        return run >= (full.seats().size() - host.seats().size() > 1 ? 2 : 3);
    }
}
