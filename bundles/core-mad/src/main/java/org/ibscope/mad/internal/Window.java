package org.ibscope.mad.internal;

import java.util.HashSet;
import java.util.Set;

/**
 * How many requests may be in flight: fewer while loss persists. Only a request that is answered after a timeout shows
 * loss, so a dead node shows none; and it takes several nodes, so one bad cable does not slow the rest.
 */
final class Window {
    private static final int PERIOD = 32;
    private static final int LOSSY_NODES = 3;

    private final int widest;
    private final Set<Object> lossy = new HashSet<>();
    private int size;
    private int answers;

    Window(int widest) {
        this.widest = widest;
        this.size = widest;
    }

    int size() {
        return size;
    }

    void answered(Object node, boolean afterTimeout) {
        if (afterTimeout) {
            lossy.add(node);
        }
        if (++answers < PERIOD) {
            return;
        }
        int step = Math.max(1, widest / 4);
        if (lossy.size() >= LOSSY_NODES) {
            size = Math.max(step, size / 2);
        } else {
            size = Math.min(widest, size + step);
        }
        lossy.clear();
        answers = 0;
    }
}
