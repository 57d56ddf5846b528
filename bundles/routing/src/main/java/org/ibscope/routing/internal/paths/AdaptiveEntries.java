package org.ibscope.routing.internal.paths;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Node;
import org.jspecify.annotations.Nullable;

/** The switches' adaptive routing: what a snapshot has, and of the rest only what has been asked for. */
final class AdaptiveEntries {
    /** Reads some switches' entries for some LIDs. */
    interface Live extends BiFunction<Collection<Node>, Set<Integer>, AdaptiveRouting> {}

    private static final OfSwitch OFF = new OfSwitch(State.OFF, 0, null, "");

    private record Reading(Set<Integer> lids, OfSwitch found) {}

    private final @Nullable AdaptiveRouting saved;
    private final @Nullable Live live;
    private final Map<Node, List<Reading>> read = new HashMap<>();
    private final Set<Node> pendingSwitches = new LinkedHashSet<>();
    private final Set<Integer> pendingLids = new HashSet<>();

    /** With neither, no switch routes adaptively. */
    AdaptiveEntries(@Nullable AdaptiveRouting saved, @Nullable Live live) {
        this.saved = saved;
        this.live = live;
    }

    /** A switch's state, and its table if that has the LID's entry. Null if it is yet to be read. */
    @Nullable
    OfSwitch at(Node theSwitch, int lid) {
        OfSwitch known = saved == null ? OFF : saved.switches().getOrDefault(theSwitch.guid(), OFF);
        if (live == null || (saved != null && isFinal(known))) {
            return known;
        }
        for (Reading reading : read.getOrDefault(theSwitch, List.of())) {
            if (reading.found.table() == null || reading.found.state() == State.OFF || reading.lids.contains(lid)) {
                return reading.found;
            }
        }
        pendingSwitches.add(theSwitch);
        pendingLids.add(lid);
        return null;
    }

    private static boolean isFinal(OfSwitch known) {
        return known.state() == State.OFF || known.table() != null;
    }

    /** Reads what has been asked for since the last time. Returns whether that was anything. */
    boolean readPending() {
        if (live == null || pendingSwitches.isEmpty()) {
            return false;
        }
        Set<Integer> lids = Set.copyOf(pendingLids);
        AdaptiveRouting found = live.apply(List.copyOf(pendingSwitches), lids);
        for (Node theSwitch : pendingSwitches) {
            OfSwitch known = saved == null ? OFF : saved.switches().getOrDefault(theSwitch.guid(), OFF);
            read.computeIfAbsent(theSwitch, unused -> new ArrayList<>())
                    .add(new Reading(lids, found.switches().getOrDefault(theSwitch.guid(), known)));
        }
        pendingSwitches.clear();
        pendingLids.clear();
        return true;
    }
}
