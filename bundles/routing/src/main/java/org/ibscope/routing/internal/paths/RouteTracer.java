package org.ibscope.routing.internal.paths;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.Trace;
import org.ibscope.routing.Trace.End;

/** Follows a packet to a port's first LID, by every way that it may take. Unlike {@link PathWalker} it assumes nothing where a table fails it. */
final class RouteTracer {
    private final Port to;

    /** Each plane of {@link #to}. */
    private final List<Port> ends;

    private final Forwarding tables;

    /** The way so far. */
    private final List<Port> exits = new ArrayList<>();

    private final Map<Node, Trace> followed = new HashMap<>();

    private RouteTracer(Port to, List<Port> ends, Forwarding tables) {
        this.ends = ends;
        this.to = to;
        this.tables = tables;
    }

    /** The way that ends worst, and of those the first. */
    static Trace trace(Port from, Port to, Forwarding tables) {
        return trace(from, to, List.of(to), tables);
    }

    /** The same to one plane's LID, where the packet may arrive by any of {@code ends}. */
    static Trace trace(Port from, Port to, List<Port> ends, Forwarding tables) {
        return new RouteTracer(to, ends, tables).leave(from);
    }

    private Trace end(End end, String problem) {
        return new Trace(end, List.copyOf(exits), problem);
    }

    private Trace leave(Port exit) {
        Port entry = exit.peer();
        if (isDown(exit)) {
            return end(End.LOST, "the route leads into " + exit + ", which is not Active");
        }
        if (entry == null) {
            return end(End.UNREAD, "what is behind " + exit + " could not be read");
        }
        Node at = entry.node();
        if (!at.isSwitch()) {
            return ends.contains(entry) ? end(End.ARRIVES, "") : end(End.LOST, "the route ends at " + entry);
        }
        if (exits.stream().anyMatch(earlier -> earlier.node().equals(at))) {
            return end(End.LOST, "the route runs in a loop through " + at);
        }
        Trace trace = followed.get(at);
        if (trace == null) {
            trace = forward(at);
            followed.put(at, trace);
        }
        return trace;
    }

    private static boolean isDown(Port port) {
        return port.info() != null && !port.isActive();
    }

    private Trace forward(Node at) {
        Data<SwitchInfo> info = at.switchInfo();
        // A switch drops what is above its top, whatever the entry says.
        int[] ports = info != null && to.lid().value() > info.get(SwitchInfo.LINEAR_FDB_TOP)
                ? new int[0]
                : tables.of(at).ports(to.lid().value(), to);
        if (ports == null) {
            return end(End.UNREAD, "the forwarding table of " + at + " could not be read");
        }
        int[] real = IntStream.of(ports)
                .filter(port -> port > 0 && port <= at.portCount())
                .toArray();
        // A switch passes over the members of a group that are down, while it has another.
        int[] working = IntStream.of(real)
                .filter(number -> {
                    Port port = at.port(number);
                    return port == null || !isDown(port);
                })
                .toArray();
        return IntStream.of(working.length > 0 ? working : real)
                .mapToObj(port -> take(at, port))
                .reduce(RouteTracer::worse)
                .orElseGet(() -> end(End.LOST, at + " has no route to LID " + to.lid()));
    }

    static Trace worse(Trace first, Trace next) {
        return harm(next) > harm(first) ? next : first;
    }

    private static int harm(Trace trace) {
        return trace.end() == End.ARRIVES ? 0 : trace.end() == End.LOST ? 2 : 1;
    }

    private Trace take(Node at, int number) {
        Port exit = at.port(number);
        if (exit == null) {
            return end(End.UNREAD, at + " port " + number + " could not be read");
        }
        exits.add(exit);
        Trace trace = leave(exit);
        exits.remove(exits.size() - 1);
        return trace;
    }
}
