package org.ibscope.repair.internal.impact;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Deals items into the fewest groups that keep some limits. That is bin packing, so the search is bounded. */
final class BatchSearch<T> {
    /** Beyond those that a search needs if it never goes back. */
    private static final int SPARE_STEPS = 20_000, SPARE_TESTS = 200;

    /** The weights of a group's items may add up to {@code most}, which no single one exceeds. */
    record Limit<T>(Map<T, Integer> weights, int most) {
        int load(Collection<T> group) {
            return group.stream()
                    .mapToInt(item -> weights.getOrDefault(item, 0))
                    .sum();
        }
    }

    /** {@code isFewest} is false if the search for fewer groups was given up. */
    record Split<T>(List<List<T>> groups, boolean isFewest) {}

    private final List<T> items;
    private final Map<T, List<Limit<T>>> limits = new HashMap<>();
    private final Predicate<List<T>> test;
    private final List<List<T>> groups = new ArrayList<>();
    private int stepsLeft, testsLeft;

    private BatchSearch(List<T> items, Collection<Limit<T>> all, Predicate<List<T>> test, int count) {
        this.items = items;
        this.test = test;
        all.forEach(limit -> limit.weights
                .keySet()
                .forEach(item -> limits.computeIfAbsent(item, unused -> new ArrayList<>())
                        .add(limit)));
        IntStream.range(0, count).forEach(unused -> groups.add(new ArrayList<>()));
        stepsLeft = items.size() + SPARE_STEPS;
        testsLeft = items.size() * count + SPARE_TESTS;
    }

    /** {@code test} is a costly further rule for a group, which each item alone passes. */
    static <T> Split<T> split(List<T> items, Collection<Limit<T>> limits, Predicate<List<T>> test) {
        int least = limits.stream()
                .filter(limit -> limit.most > 0)
                .mapToInt(limit -> (limit.load(items) + limit.most - 1) / limit.most)
                .max()
                .orElse(0);
        boolean isFewest = true;
        for (int count = least; ; count++) {
            BatchSearch<T> search = new BatchSearch<>(items, limits, test, count);
            if (search.place(0)) {
                return new Split<>(
                        search.groups.stream().filter(group -> !group.isEmpty()).toList(), isFewest);
            }
            // If this many are proved too few, so are fewer.
            isFewest = !search.isSpent();
        }
    }

    private boolean isSpent() {
        return stepsLeft < 0 || testsLeft < 0;
    }

    private boolean place(int index) {
        if (index == items.size()) {
            return true;
        }
        stepsLeft--;
        T item = items.get(index);
        List<Limit<T>> own = limits.getOrDefault(item, List.of());
        // Empty groups are all alike. The lightest comes first, which evens them out.
        List<List<T>> choices = Stream.concat(
                        groups.stream().filter(group -> !group.isEmpty()),
                        groups.stream().filter(List::isEmpty).limit(1))
                .sorted(Comparator.comparingInt(group ->
                        own.stream().mapToInt(limit -> limit.load(group)).sum()))
                .toList();
        for (List<T> group : choices) {
            group.add(item);
            if (!isSpent()
                    && own.stream().allMatch(limit -> limit.load(group) <= limit.most)
                    && passes(group)
                    && place(index + 1)) {
                return true;
            }
            group.remove(group.size() - 1);
        }
        return false;
    }

    private boolean passes(List<T> group) {
        testsLeft--;
        return group.size() == 1 || test.test(group);
    }
}
