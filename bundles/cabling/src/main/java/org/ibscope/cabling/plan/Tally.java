package org.ibscope.cabling.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counting and grouping. */
public final class Tally {
    private Tally() {}

    /** Of equally common ones, the first. */
    public static <T> Optional<T> commonest(List<T> items) {
        return items.stream()
                .collect(Collectors.groupingBy(item -> item, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .reduce((best, next) -> next.getValue() > best.getValue() ? next : best)
                .map(Map.Entry::getKey);
    }

    /** The commonest number, and of equally common ones the highest. 0 if there are none. */
    public static int usual(Stream<Integer> numbers) {
        return commonest(numbers.sorted(Comparator.reverseOrder()).toList()).orElse(0);
    }

    /** Puts items that share a key, directly or through others, in one group. */
    public static <T> List<List<T>> clusters(List<T> items, Function<T, Stream<?>> keys) {
        Map<Object, List<T>> byKey = new HashMap<>();
        items.forEach(item -> keys.apply(item)
                .forEach(key ->
                        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(item)));
        Set<T> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<List<T>> clusters = new ArrayList<>();
        for (T item : items) {
            if (seen.add(item)) {
                List<T> cluster = new ArrayList<>(List.of(item));
                for (int i = 0; i < cluster.size(); i++) {
                    keys.apply(cluster.get(i))
                            .flatMap(key -> Stream.ofNullable(byKey.remove(key)).flatMap(List::stream))
                            .filter(seen::add)
                            .forEach(cluster::add);
                }
                clusters.add(cluster);
            }
        }
        return clusters;
    }

    /** The item that more than half are equal to. */
    public static <T> Optional<T> majority(List<T> items) {
        return commonest(items).filter(item -> Collections.frequency(items, item) * 2 > items.size());
    }
}
