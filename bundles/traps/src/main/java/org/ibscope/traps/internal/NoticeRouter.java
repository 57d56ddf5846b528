package org.ibscope.traps.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.Notice;
import org.jspecify.annotations.Nullable;

/** Tells the watch where a trap points. A trap is never believed: only what the watch then reads becomes an event. */
final class NoticeRouter implements Consumer<Data<Notice>> {
    private final WatchedSubnet subnet;
    private final Map<Lid, Guid> switchByLid = new HashMap<>();
    private final Map<Guid, Guid> switchByHostPort = new HashMap<>();
    private @Nullable Fabric indexed;

    NoticeRouter(WatchedSubnet subnet) {
        this.subnet = subnet;
    }

    /** Reports of other traps come too, if an earlier holder of the port has left its subscriptions. */
    @Override
    public void accept(Data<Notice> notice) {
        int trap = notice.getInt(Notice.TRAP_NUMBER);
        if (notice.get(Notice.IS_GENERIC) == 0 || !Subscription.TRAPS.contains(trap)) {
            return;
        }
        index(subnet.fabric());
        Guid node = trap == Notice.LINK_CHANGED
                ? switchByLid.get(new Lid(notice.getInt(Notice.SWITCH_LID)))
                : switchByHostPort.get(Gid.of(notice.get(Notice.PORT_GID)).guid());
        if (node == null) {
            subnet.scanSoon();
        } else {
            subnet.lookAt(node);
        }
    }

    private void index(Fabric fabric) {
        if (fabric.equals(indexed)) {
            return;
        }
        indexed = fabric;
        switchByLid.clear();
        switchByHostPort.clear();
        for (Node node : fabric.nodes(NodeType.SWITCH)) {
            node.endPorts().forEach(own -> switchByLid.put(own.lid(), node.guid()));
            node.ports().stream()
                    .flatMap(port -> Stream.ofNullable(port.peer()))
                    .filter(peer -> !peer.node().isSwitch())
                    .forEach(peer -> switchByHostPort.put(peer.guid(), node.guid()));
        }
    }
}
