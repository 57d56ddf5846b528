package org.ibscope.routing.internal.paths;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.routing.HostPaths.Kind;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Each switch's groups where it routes adaptively, and its static table where it does not. It remembers what it went by. */
final class KnownRoutes implements Forwarding {
    private final @Nullable Forwarding fixed;
    private final AdaptiveEntries adaptive;

    /** The switches that route adaptively or may, and whose groups are not known. */
    private final Map<Node, OfSwitch> groupless = new LinkedHashMap<>();

    /** Those that do not, and whose static table is not known, as in the history. */
    private final Set<Node> tableless = new HashSet<>();

    private boolean usedGroups, usedStatic;

    /** @param fixed the static tables; null if there are none */
    KnownRoutes(@Nullable Forwarding fixed, AdaptiveEntries adaptive) {
        this.fixed = fixed;
        this.adaptive = adaptive;
    }

    @Override
    public Table of(Node theSwitch) {
        Table linear = fixed == null ? null : fixed.of(theSwitch);
        return (lid, owner) -> {
            OfSwitch own = state(theSwitch, lid);
            if (own == null) {
                return PathWalker.PENDING;
            }
            AdaptiveTable table = own.table();
            if (own.state() == State.OFF && linear != null) {
                return linear.ports(lid, owner);
            }
            return table == null ? null : own.state() == State.OFF ? table.staticPort(lid) : table.ports(lid, owner);
        };
    }

    /** Null if it is yet to be read. */
    @Nullable
    OfSwitch state(Node theSwitch, int lid) {
        OfSwitch own = adaptive.at(theSwitch, lid);
        if (own == null) {
            return null;
        }
        if (own.state() == State.OFF) {
            if (fixed != null || own.table() != null) {
                usedStatic = true;
            } else {
                tableless.add(theSwitch);
            }
        } else if (own.table() == null) {
            groupless.put(theSwitch, own);
        } else {
            usedGroups = true;
        }
        return own;
    }

    /** Asks a question until all that it needs has been read. Each round gets one hop further. */
    <T> T answer(Supplier<T> question) {
        T answer;
        do {
            answer = question.get();
        } while (readPending());
        return answer;
    }

    private boolean readPending() {
        boolean readStatic = fixed instanceof LiveEntries live && live.readPending();
        return adaptive.readPending() || readStatic;
    }

    Kind kind() {
        return usedGroups ? Kind.ADAPTIVE : usedStatic && groupless.isEmpty() ? Kind.TABLES : Kind.SHORTEST;
    }

    /** What the answers so far went by. */
    String words() {
        String whereOff = usedStatic ? "; where it is off, by the forwarding tables" : "";
        String why = problem().map(problem -> " (" + problem + ")").orElse("");
        if (usedGroups) {
            return "by the groups of adaptive routing" + whereOff
                    + (tableless.isEmpty() ? "" : "; where it is off, by all shortest paths")
                    + (groupless.isEmpty()
                            ? ""
                            : "; at " + Text.some(List.copyOf(groupless.keySet()))
                                    + ", whose groups are not known, by all shortest paths" + why);
        }
        if (groupless.isEmpty()) {
            return usedStatic
                    ? "by the forwarding tables"
                    : "by all shortest paths, since there are no forwarding tables";
        }
        return "by all shortest paths, since adaptive routing "
                + (groupless.values().stream().anyMatch(own -> own.state() == State.ON) ? "is" : "may be")
                + " on and its groups are not known" + why + whereOff;
    }

    /** Whether {@link #words} says that its routes are not known. */
    boolean lacksRoutes(Node theSwitch) {
        return groupless.containsKey(theSwitch) || (usedGroups && tableless.contains(theSwitch));
    }

    /** Why the first switch that was asked for its groups did not give them. */
    Optional<String> problem() {
        return groupless.entrySet().stream()
                .filter(each -> !each.getValue().problem().isEmpty())
                .map(each -> each.getKey() + ": " + each.getValue().problem())
                .findFirst();
    }
}
