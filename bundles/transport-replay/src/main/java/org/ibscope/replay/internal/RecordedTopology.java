package org.ibscope.replay.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Where directed routes lead, as the recorded NodeInfos tell. A scan's routes depend on which answer comes first, so a
 * replay may reach a node by a route that was never sent. A route is its exit ports.
 */
final class RecordedTopology {
    /**
     * One end of a cable.
     *
     * @param node a switch's GUID. Any other node is known by the End that it hangs on, which holds even if GUIDs repeat
     */
    record End(Object node, int port) {}

    private final Map<List<Integer>, End> byRoute = new HashMap<>();
    private final Map<End, End> cables = new HashMap<>();

    /** Shorter routes must come first. */
    void learn(List<Integer> route, Data<NodeInfo> info) {
        if (byRoute.containsKey(route)) {
            return;
        }
        End exit = exit(route), known = exit == null ? null : cables.get(exit);
        Object node = info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()
                ? (Object) info.get(NodeInfo.GUID)
                : known != null ? known.node : exit != null ? exit : route;
        End entry = new End(node, info.getInt(NodeInfo.LOCAL_PORT));
        byRoute.put(route, entry);
        if (exit != null) {
            cables.putIfAbsent(exit, entry);
            cables.putIfAbsent(entry, exit);
        }
    }

    /** The node, and the port by which the route enters it; port -1 if that is not known. */
    End entry(List<Integer> route) {
        End direct = byRoute.get(route);
        if (direct != null) {
            return direct;
        }
        End exit = exit(route);
        return exit == null ? new End(route, -1) : cables.getOrDefault(exit, new End(exit, -1));
    }

    private @Nullable End exit(List<Integer> route) {
        int last = route.size() - 1;
        return last < 0 ? null : new End(entry(route.subList(0, last)).node, route.get(last));
    }
}
