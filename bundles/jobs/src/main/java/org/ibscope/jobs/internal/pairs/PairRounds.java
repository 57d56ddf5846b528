package org.ibscope.jobs.internal.pairs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.fabric.names.HostList;

/**
 * Rounds of simultaneous pairs. They keep to their rails, unless only pairs across rails load a cable or tell two apart.
 * The first round stays within leaves, which tells a leaf from its uplinks.
 * No round asks more of a cable than it can carry, so on a sound fabric every pair is fast.
 *
 * @param unloaded the cables that no pair was found for
 */
record PairRounds(List<List<List<Port>>> rounds, List<Link> unloaded) {
    /** With one test, a cable cannot be told from the others of that pair. */
    private static final int TESTS = 2;

    /** Where a pair uses many cables, partners differ little, and each costs far more to weigh. */
    private static final int STATIC_PARTNERS = 48, OTHER_PARTNERS = 6;

    static PairRounds plan(List<Port> ports, Set<Link> cables, PairRoutes routes) {
        Map<String, Long> counts =
                ports.stream().collect(Collectors.groupingBy(AdapterList::host, Collectors.counting()));
        Map<String, List<Port>> rails = ports.stream()
                .sorted(Comparator.comparing(PairRoutes::name, HostList.ORDER))
                .collect(Collectors.groupingBy(
                        port -> counts.getOrDefault(AdapterList.host(port), 0L) == 1
                                ? ""
                                : PairRoutes.adapter(port) + ":" + port.number(),
                        TreeMap::new,
                        Collectors.toCollection(ArrayList::new)));
        // A port that is alone on its rail takes any partner.
        List<Port> everyone = rails.values().stream().flatMap(List::stream).toList();
        Map<Link, Integer> tests = new HashMap<>();
        Set<Set<Port>> used = new HashSet<>();
        Random random = new Random(1);
        List<List<List<Port>>> rounds = new ArrayList<>();
        cables.forEach(cable -> tests.put(cable, 0));
        Map<Link, Set<Link>> alike = new HashMap<>();
        Set<Link> all = new HashSet<>(cables);
        cables.forEach(cable -> alike.put(cable, all));
        boolean crossesRails = false;
        for (boolean isLocal = true; ; isLocal = false) {
            Round round = new Round(routes, tests, alike, used, isLocal);
            for (List<Port> rail : rails.values()) {
                List<Port> partners = new ArrayList<>(rail.size() > 1 && !crossesRails ? rail : everyone);
                Collections.shuffle(partners, random);
                rail.stream()
                        .sorted(Comparator.comparing(port -> tests.getOrDefault(Link.of(port), 0)))
                        .toList()
                        .forEach(port -> round.match(port, partners, random.nextInt(partners.size())));
            }
            if (round.gains) {
                rounds.add(round.pairs);
            } else if (!isLocal && !crossesRails && (routes.isStatic() || tests.containsValue(0))) {
                crossesRails = true;
            } else if (!isLocal) {
                return new PairRounds(
                        rounds,
                        cables.stream()
                                .filter(cable -> tests.getOrDefault(cable, 0) == 0)
                                .toList());
            }
        }
    }

    private static final class Round {
        final List<List<Port>> pairs = new ArrayList<>();
        boolean gains;
        private final PairRoutes routes;
        private final Map<Link, Integer> tests;

        /** For each cable, those that were in just the same pairs so far. */
        private final Map<Link, Set<Link>> alike;

        private final Set<Set<Port>> used;
        private final boolean isLocal;
        private final Set<Port> busy = new HashSet<>();
        private final Map<Link, Double> load = new HashMap<>();

        Round(
                PairRoutes routes,
                Map<Link, Integer> tests,
                Map<Link, Set<Link>> alike,
                Set<Set<Port>> used,
                boolean isLocal) {
            this.routes = routes;
            this.tests = tests;
            this.alike = alike;
            this.used = used;
            this.isLocal = isLocal;
        }

        void match(Port port, List<Port> partners, int start) {
            if (busy.contains(port)) {
                return;
            }
            Port best = null;
            double most = 0;
            for (Port other : IntStream.range(0, partners.size())
                    .mapToObj(i -> partners.get((start + i) % partners.size()))
                    .filter(each -> !busy.contains(each)
                            && (!isLocal || PairRoutes.leaf(each).equals(PairRoutes.leaf(port))))
                    .filter(each -> !AdapterList.host(each).equals(AdapterList.host(port))
                            && !used.contains(Set.of(port, each)))
                    .limit(routes.isStatic() ? STATIC_PARTNERS : OTHER_PARTNERS)
                    .toList()) {
                Map<Link, Double> demand = demand(port, other);
                // Adaptive routing goes round a slow uplink until the others are full, so a pair that only adds load
                // counts too.
                double worth = demand.keySet().stream().mapToInt(this::need).sum()
                        + splits(demand.keySet()).size()
                        + (demand.size() > 2 && !routes.isStatic() ? 0.5 : 0);
                if (worth > most
                        && demand.keySet().stream()
                                .allMatch(cable -> !load.containsKey(cable)
                                        || load.get(cable) + demand.getOrDefault(cable, 0.0) <= 1.001)) {
                    most = worth;
                    best = other;
                }
            }
            if (best != null) {
                gains |= most >= 1;
                pairs.add(List.of(port, best));
                busy.addAll(List.of(port, best));
                used.add(Set.of(port, best));
                Map<Link, Double> taken = demand(port, best);
                splits(taken.keySet()).forEach((group, passed) -> {
                    group.removeAll(passed);
                    passed.forEach(cable -> alike.put(cable, passed));
                });
                taken.forEach((cable, part) -> {
                    load.merge(cable, part, Double::sum);
                    tests.computeIfPresent(cable, (unused, count) -> count + 1);
                });
            }
        }

        /** The groups of like cables that a pair passes only in part, each with that part. Only static routes can part them. */
        private IdentityHashMap<Set<Link>, Set<Link>> splits(Set<Link> passed) {
            IdentityHashMap<Set<Link>, Set<Link>> parts = new IdentityHashMap<>();
            passed.stream()
                    .filter(cable -> routes.isStatic() && alike.containsKey(cable))
                    .forEach(cable -> parts.computeIfAbsent(alike.get(cable), unused -> new HashSet<>())
                            .add(cable));
            parts.entrySet()
                    .removeIf(each -> each.getKey().size() == each.getValue().size());
            return parts;
        }

        private int need(Link cable) {
            return Math.max(0, TESTS - tests.getOrDefault(cable, TESTS));
        }

        /** As parts of what each cable can carry. */
        private Map<Link, Double> demand(Port from, Port to) {
            double gbps = Math.min(PairRoutes.gbps(Link.of(from)), PairRoutes.gbps(Link.of(to)));
            Map<Link, Double> demand = new HashMap<>();
            Stream.of(from, to).forEach(end -> demand.put(Link.of(end), 1.0));
            routes.between(from, to).shares().forEach((cable, share) -> {
                double ratio = gbps / PairRoutes.gbps(cable);
                demand.put(cable, Double.isNaN(ratio) ? share : share * ratio);
            });
            return demand;
        }
    }
}
