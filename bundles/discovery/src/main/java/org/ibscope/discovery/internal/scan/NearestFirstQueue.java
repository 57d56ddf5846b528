package org.ibscope.discovery.internal.scan;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.TreeMap;

/** What waits its turn in a scan, nearest first. That keeps the routes shortest. */
final class NearestFirstQueue<T> {
    private final TreeMap<Integer, ArrayDeque<T>> byHops = new TreeMap<>();

    void add(ScanPath way, T waiting) {
        byHops.computeIfAbsent(way.route().hops(), unused -> new ArrayDeque<>()).add(waiting);
    }

    boolean isEmpty() {
        return byHops.isEmpty();
    }

    T takeOne() {
        ArrayDeque<T> nearest = byHops.firstEntry().getValue();
        if (nearest.size() == 1) {
            byHops.pollFirstEntry();
        }
        return nearest.remove();
    }

    Collection<T> takeTier() {
        return byHops.pollFirstEntry().getValue();
    }
}
