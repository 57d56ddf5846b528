package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
    private final IdentityHashMap<Limit<T>, int[]> loads = new IdentityHashMap<>();
    private final @Nullable Predicate<List<T>> test;
    private final List<List<T>> groups = new ArrayList<>();
    private int stepsLeft, testsLeft;

    private BatchSearch(List<T> items, Collection<Limit<T>> all, @Nullable Predicate<List<T>> test, int count) {
        this.items = items;
        this.test = test;
        all.forEach(limit -> limit.weights
                .keySet()
                .forEach(item -> limits.computeIfAbsent(item, unused -> new ArrayList<>())
                        .add(limit)));
        IntStream.range(0, count).forEach(unused -> groups.add(new ArrayList<>()));
        all.forEach(limit -> loads.put(limit, new int[count]));
        stepsLeft = items.size() + SPARE_STEPS;
        testsLeft = items.size() * count + SPARE_TESTS;
    }

    /** {@code test} is a costly further rule for a group, which each item alone passes; or null. */
    static <T> Split<T> split(List<T> items, Collection<Limit<T>> limits, @Nullable Predicate<List<T>> test) {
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
            if (search.testsLeft < 0 && !isFewest) {
                // The search spreads items over all groups, so one that fits with few others finds no room in more.
                List<List<T>> packed = new BatchSearch<>(items, limits, test, items.size()).pack();
                return new Split<>(packed, packed.size() <= least);
            }
            // If this many are proved too few, so are fewer.
            isFewest = !search.isSpent();
        }
    }

    /** Puts each item into the first group that takes it, and never goes back. There must be a group for each item. */
    private List<List<T>> pack() {
        for (T item : items) {
            for (int choice = 0; ; choice++) {
                List<T> group = groups.get(choice);
                group.add(item);
                if (shift(item, choice, 1) && passes(group)) {
                    break;
                }
                shift(item, choice, -1);
                group.remove(group.size() - 1);
            }
        }
        return groups.stream().filter(group -> !group.isEmpty()).toList();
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
        int[] load = IntStream.range(0, groups.size())
                .map(group -> own.stream()
                        .mapToInt(limit -> requireNonNull(loads.get(limit))[group])
                        .sum())
                .toArray();
        // Empty groups are all alike, and come last. The lightest is tried first, which evens them out.
        List<Integer> choices = IntStream.range(0, groups.size())
                .filter(group -> group == 0 || !groups.get(group - 1).isEmpty())
                .boxed()
                .sorted(Comparator.comparingInt(group -> load[group]))
                .toList();
        for (int choice : choices) {
            List<T> group = groups.get(choice);
            group.add(item);
            if (shift(item, choice, 1) && !isSpent() && passes(group) && place(index + 1)) {
                return true;
            }
            shift(item, choice, -1);
            group.remove(group.size() - 1);
        }
        return false;
    }

    /** Adds an item's weights to a group's loads, or takes them off. Returns whether its limits hold. */
    private boolean shift(T item, int group, int sign) {
        boolean holds = true;
        for (Limit<T> limit : limits.getOrDefault(item, List.of())) {
            int[] load = requireNonNull(loads.get(limit));
            load[group] += sign * limit.weights.getOrDefault(item, 0);
            holds &= load[group] <= limit.most;
        }
        return holds;
    }

    private boolean passes(List<T> group) {
        if (test == null || group.size() == 1) {
            return true;
        }
        testsLeft--;
        return test.test(group);
    }
}
