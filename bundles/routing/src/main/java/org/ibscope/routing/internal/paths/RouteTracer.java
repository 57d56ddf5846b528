package org.ibscope.routing.internal.paths;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.Trace;
import org.ibscope.routing.Trace.End;

/** Follows one packet, to a port's first LID. Unlike {@link PathWalker} it assumes nothing where a table fails it. */
final class RouteTracer {
    private RouteTracer() {}

    static Trace trace(Port from, Port to, Forwarding tables) {
        List<Port> exits = new ArrayList<>();
        for (Port exit = from; ; ) {
            Port entry = exit.peer();
            if (exit.info() != null && !exit.isActive()) {
                return new Trace(End.LOST, exits, "the route leads into " + exit + ", which is not Active");
            }
            if (entry == null) {
                return new Trace(End.UNREAD, exits, "what is behind " + exit + " could not be read");
            }
            Node at = entry.node();
            if (!at.isSwitch()) {
                return entry.equals(to)
                        ? new Trace(End.ARRIVES, exits, "")
                        : new Trace(End.LOST, exits, "the route ends at " + entry);
            }
            if (exits.stream().anyMatch(earlier -> earlier.node().equals(at))) {
                return new Trace(End.LOST, exits, "the route runs in a loop through " + at);
            }
            Data<SwitchInfo> info = at.switchInfo();
            // A switch drops what is above its top, whatever the entry says.
            int[] ports = info != null && to.lid().value() > info.get(SwitchInfo.LINEAR_FDB_TOP)
                    ? new int[0]
                    : tables.of(at).ports(to.lid().value(), to);
            if (ports == null) {
                return new Trace(End.UNREAD, exits, "the forwarding table of " + at + " could not be read");
            }
            if (ports.length == 0 || ports[0] == 0 || ports[0] > at.portCount()) {
                return new Trace(End.LOST, exits, at + " has no route to LID " + to.lid());
            }
            exit = at.port(ports[0]);
            if (exit == null) {
                return new Trace(End.UNREAD, exits, at + " port " + ports[0] + " could not be read");
            }
            exits.add(exit);
        }
    }
}
