package org.ibscope.jobs.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;
import org.jspecify.annotations.Nullable;

/** Finds the fewest parts that explain the slow pairs and spare the good ones. */
public final class PairLocator {
    private static final int SEARCH_STEPS = 200_000, PARTNERS_TRIED = 64, MOST_NEXT = 6;

    /**
     * One fault.
     *
     * @param parts those that the pairs cannot tell apart, the likeliest first
     * @param slow the pairs that it explains
     * @param good how many good pairs may have passed it too
     */
    public record Culprit(List<TestedPart> parts, List<PairVerdicts.Pair> slow, int good) {}

    private record Candidate(BitSet slow, int good) {
        /** Where traffic has several ways, a good pair may have gone round a fault. It still makes that fault less likely. */
        double score(BitSet open) {
            BitSet explained = (BitSet) slow.clone();
            explained.and(open);
            return explained.cardinality() * Math.pow(slow.cardinality() / (double) (slow.cardinality() + good), 2);
        }
    }

    private final PairVerdicts pairs;
    private final PairRoutes routes;
    private final Map<Candidate, List<TestedPart>> candidates = new LinkedHashMap<>();
    private final BitSet explicable = new BitSet();
    private int steps;

    public PairLocator(PairVerdicts pairs, PairRoutes routes) {
        this.pairs = pairs;
        this.routes = routes;
        Map<TestedPart, BitSet> slow = new LinkedHashMap<>();
        for (int i = 0; i < pairs.slow().size(); i++) {
            for (TestedPart part : parts(pairs.slow().get(i), PairRoutes.Route::parts)) {
                slow.computeIfAbsent(part, unused -> new BitSet()).set(i);
            }
        }
        Map<TestedPart, Integer> good = new HashMap<>();
        for (PairVerdicts.Pair pair : slow.isEmpty() ? List.<PairVerdicts.Pair>of() : pairs.good()) {
            parts(pair, PairRoutes.Route::certain).forEach(slow::remove);
            parts(pair, PairRoutes.Route::parts).forEach(part -> good.merge(part, 1, Integer::sum));
        }
        slow.keySet().stream().sorted(Comparator.comparing(TestedPart::kind)).forEach(part -> {
            Candidate candidate = new Candidate(requireNonNull(slow.get(part)), good.getOrDefault(part, 0));
            // A part that mostly carries good pairs explains nothing.
            if (candidate.good <= 3 * candidate.slow.cardinality()) {
                candidates
                        .computeIfAbsent(candidate, unused -> new ArrayList<>())
                        .add(part);
                explicable.or(candidate.slow);
            }
        });
    }

    private Set<TestedPart> parts(PairVerdicts.Pair pair, Function<PairRoutes.Route, Set<TestedPart>> which) {
        Set<TestedPart> parts = new LinkedHashSet<>();
        pair.rails().forEach(ends -> parts.addAll(which.apply(routes.of(ends.get(0), ends.get(1)))));
        return parts;
    }

    /** The slow pairs whose whole path is cleared by good ones. */
    public List<PairResult> unexplained() {
        return IntStream.range(0, pairs.slow().size())
                .filter(i -> !explicable.get(i))
                .mapToObj(i -> pairs.slow().get(i).result())
                .toList();
    }

    /** The one that explains most comes first. */
    public List<Culprit> culprits() {
        List<Candidate> chosen = new ArrayList<>();
        for (BitSet open = (BitSet) explicable.clone(); !open.isEmpty(); ) {
            BitSet left = open;
            Candidate best = Collections.max(candidates.keySet(), Comparator.comparingDouble(each -> each.score(left)));
            chosen.add(best);
            open.andNot(best.slow);
        }
        // The greedy choice is not always the smallest.
        steps = 0;
        for (List<Candidate> fewer = chosen;
                fewer != null;
                fewer = chosen.isEmpty() ? null : cover(explicable, chosen.size() - 1)) {
            chosen = fewer;
        }
        List<Candidate> all = chosen;
        return all.stream()
                .sorted(Comparator.comparingDouble(each -> -each.score(explicable)))
                .map(each -> new Culprit(
                        alike(each, all),
                        each.slow.stream().mapToObj(pairs.slow()::get).toList(),
                        each.good))
                .toList();
    }

    /** Its own parts, and those that could take its place beside the others. */
    private List<TestedPart> alike(Candidate one, List<Candidate> all) {
        BitSet own = (BitSet) one.slow.clone();
        all.stream().filter(other -> !other.equals(one)).forEach(other -> own.andNot(other.slow));
        Set<TestedPart> parts = new LinkedHashSet<>(requireNonNull(candidates.get(one)));
        candidates.forEach((other, theirs) -> {
            if (!own.isEmpty() && other.good <= one.good && own.stream().allMatch(other.slow::get)) {
                parts.addAll(theirs);
            }
        });
        // A host says more than its cable only if several of its cables are involved.

        one.slow.stream()
                .mapToObj(pairs.slow()::get)
                .flatMap(PairVerdicts.Pair::ports)
                .collect(Collectors.groupingBy(TestedPart::ofHost, Collectors.toSet()))
                .forEach((host, ports) -> {
                    if (ports.size() == 1 && parts.size() > 1) {
                        parts.remove(host);
                    }
                });
        return List.copyOf(parts);
    }

    /** Of parts that no good pair passed. Null if there is none that small, or if the search takes too long. */
    private @Nullable List<Candidate> cover(BitSet open, int most) {
        if (open.isEmpty()) {
            return new ArrayList<>();
        }
        for (Candidate each : candidates.keySet()) {
            if (most == 0 || steps++ > SEARCH_STEPS) {
                break;
            }
            if (each.good == 0 && each.slow.get(open.nextSetBit(0))) {
                BitSet left = (BitSet) open.clone();
                left.andNot(each.slow);
                List<Candidate> rest = cover(left, most - 1);
                if (rest != null) {
                    rest.add(each);
                    return rest;
                }
            }
        }
        return null;
    }

    /** Pairs that each pass some of a culprit's parts and not the others, as "A to B". Ports that did well are the first choice of partner. */
    public List<String> next(Culprit culprit, List<Port> others) {
        List<Port> ends = culprit.slow.stream()
                .flatMap(PairVerdicts.Pair::ports)
                .distinct()
                .limit(16)
                .toList();
        List<Port> known = Stream.concat(pairs.good().stream().flatMap(PairVerdicts.Pair::ports), others.stream())
                .distinct()
                .toList();
        Map<String, Set<TestedPart>> options = new LinkedHashMap<>();
        for (Port end : ends) {
            known.stream()
                    .filter(port -> !AdapterList.host(port).equals(AdapterList.host(end)))
                    .sorted(Comparator.comparing(
                            port -> !PairRoutes.adapter(port).equals(PairRoutes.adapter(end))))
                    .limit(PARTNERS_TRIED)
                    .forEach(port -> options.put(
                            PairRoutes.name(end) + " to " + PairRoutes.name(port),
                            routes.of(end, port).parts()));
        }
        List<String> next = new ArrayList<>();
        List<List<TestedPart>> groups = List.of(culprit.parts);
        while (next.size() < MOST_NEXT) {
            String best = null;
            List<List<TestedPart>> finest = groups;
            for (Map.Entry<String, Set<TestedPart>> option : options.entrySet()) {
                List<List<TestedPart>> split = groups.stream()
                        .flatMap(group ->
                                group.stream()
                                        .collect(Collectors.groupingBy(option.getValue()::contains))
                                        .values()
                                        .stream())
                        .toList();
                if (split.size() > finest.size()) {
                    finest = split;
                    best = option.getKey();
                }
            }
            if (best == null) {
                break;
            }
            next.add(best);
            groups = finest;
        }
        return next;
    }
}
