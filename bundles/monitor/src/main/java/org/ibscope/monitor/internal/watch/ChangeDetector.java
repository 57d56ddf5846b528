package org.ibscope.monitor.internal.watch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;

/** The few SMPs of each sweep that tell whether one scan's picture still holds. */
final class ChangeDetector {
    /** How many ports one sweep looks at: of those likely to change, and of the rest in turn. */
    private static final int SLICE = 256;

    private final MadSession session;
    private final DirectedRoutes routes;
    private final Deque<Port> likely = new ArrayDeque<>();
    private final Deque<Port> rest = new ArrayDeque<>();
    private final List<Object> local;

    /** @param wasCabled ports whose cables have been seen to go down */
    ChangeDetector(MadSession session, Fabric fabric, Set<PortId> wasCabled) {
        this.session = session;
        routes = DirectedRoutes.of(fabric);
        local = local(session);
        fabric.nodes(NodeType.SWITCH).stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.info() != null && routes.to(port) != null)
                .forEach(port ->
                        (wasCabled.contains(port.id()) || port.hasLink() != port.isActive() ? likely : rest).add(port));
    }

    private static List<Object> local(MadSession session) {
        LocalPort port = session.localPort();
        return List.of(port.state(), port.physicalState(), port.lid(), port.smLid());
    }

    boolean seesChange() {
        AtomicBoolean changed = new AtomicBoolean(!local.equals(local(session)));
        try (Batch batch = session.batch()) {
            for (Deque<Port> ports : List.of(likely, rest)) {
                for (int left = Math.min(SLICE, ports.size()); left > 0; left--) {
                    Port port = ports.remove();
                    ports.add(port);
                    // One that does not answer shows in the counters.
                    batch.submit(
                            Request.get(Address.of(requireNonNull(routes.to(port))), PortInfo.LAYOUT, port.number())
                                    .tries(1),
                            reply -> {
                                if (reply.ok() && !link(reply.data()).equals(link(requireNonNull(port.info())))) {
                                    changed.set(true);
                                }
                            });
                }
            }
            batch.drain();
        }
        return changed.get();
    }

    /** A port with no link wanders between Polling and training, and its other fields mean nothing. */
    private static List<Long> link(Data<PortInfo> info) {
        return info.get(PortInfo.STATE) == PortInfo.DOWN
                ? List.of()
                : Stream.of(
                                PortInfo.STATE,
                                PortInfo.WIDTH_ACTIVE,
                                PortInfo.SPEED_ACTIVE,
                                PortInfo.EXT_SPEED_ACTIVE,
                                PortInfo.EXT2_SPEED_ACTIVE)
                        .map(info::get)
                        .toList();
    }
}
