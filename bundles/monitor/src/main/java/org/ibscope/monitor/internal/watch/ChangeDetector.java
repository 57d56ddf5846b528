package org.ibscope.monitor.internal.watch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;

/** The few SMPs of each look that tell whether one scan's picture still holds. One thread uses it at a time. */
final class ChangeDetector {
    /** How many ports one look takes: of those likely to change, and of the rest in turn. */
    private static final int SLICE = 256;

    /** The same for the ports with a silent neighbour, each of which costs a timeout. */
    private static final int SILENT_SLICE = 16;

    /** So few silent neighbours get the full timeout, as they do in a scan. */
    private static final int FEW = 6;

    private final DirectedRoutes routes;
    private final Deque<Port> likely = new ArrayDeque<>();
    private final Deque<Port> rest = new ArrayDeque<>();
    private final Deque<Port> silent = new ArrayDeque<>();
    private final List<Object> local;

    /** {@code wasCabled} has the ports whose cables have been seen to go down. */
    ChangeDetector(LocalPort localPort, Fabric fabric, Set<PortId> wasCabled) {
        routes = DirectedRoutes.of(fabric);
        local = state(localPort);
        Set<PortId> unanswered = fabric.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .flatMap(gap -> gap.ports().stream())
                .collect(Collectors.toSet());
        // An adapter's port tells its LID, and a switch's port 0 the switch's.
        fabric.nodes().stream()
                .sorted(Comparator.comparing(node -> !node.isSwitch()))
                .flatMap(node -> Stream.concat(
                        node.endPorts().stream(), node.ports().stream().filter(port -> node.isSwitch())))
                .filter(port -> port.info() != null && routes.to(port) != null)
                .forEach(port -> {
                    boolean isSilent = unanswered.contains(port.id());
                    (isSilent || wasCabled.contains(port.id()) || port.hasLink() != port.isActive() ? likely : rest)
                            .add(port);
                    if (isSilent && requireNonNull(routes.to(port)).hops() < Route.MAX_HOPS) {
                        silent.add(port);
                    }
                });
    }

    private static List<Object> state(LocalPort port) {
        return List.of(port.name(), port.state(), port.physicalState(), port.lid(), port.smLid());
    }

    boolean seesChange(MadSession session) {
        if (!local.equals(state(session.localPort()))) {
            return true;
        }
        AtomicBoolean changed = new AtomicBoolean();
        try (Batch batch = session.batch()) {
            // Behind a cable that has gone, each question costs a timeout. So the nearest are asked first, and one
            // change is enough.
            Consumer<Boolean> note = differs -> {
                if (differs) {
                    changed.set(true);
                    batch.close();
                }
            };
            // One that does not answer shows in the counters.
            Stream.concat(next(likely, SLICE).stream(), next(rest, SLICE).stream())
                    .sorted(Comparator.comparingInt(
                            port -> requireNonNull(routes.to(port)).hops()))
                    .forEach(port -> batch.submit(
                            Request.get(Address.of(requireNonNull(routes.to(port))), PortInfo.LAYOUT, port.number())
                                    .tries(1)
                                    .briefly(),
                            reply -> note.accept(reply.ok()
                                    && !link(port, reply.data()).equals(link(port, requireNonNull(port.info()))))));
            for (Port port : next(silent, SILENT_SLICE)) {
                Request<NodeInfo> probe = Request.get(
                                Address.of(requireNonNull(routes.to(port)).then(port.number())), NodeInfo.LAYOUT, 0)
                        .tries(1);
                batch.submit(silent.size() <= FEW ? probe : probe.briefly(), reply -> note.accept(reply.ok()));
            }
            batch.drain();
        }
        return changed.get();
    }

    private static List<Port> next(Deque<Port> ports, int count) {
        List<Port> slice = Stream.generate(ports::remove)
                .limit(Math.min(count, ports.size()))
                .toList();
        ports.addAll(slice);
        return slice;
    }

    /** A port with no link wanders between Polling and training, and its other fields mean nothing. */
    private static List<Long> link(Port port, Data<PortInfo> info) {
        if (port.number() == 0) {
            return List.of(info.get(PortInfo.LID));
        }
        return info.get(PortInfo.STATE) == PortInfo.DOWN
                ? List.of()
                : Stream.concat(
                                Stream.of(
                                        PortInfo.STATE,
                                        PortInfo.WIDTH_ACTIVE,
                                        PortInfo.SPEED_ACTIVE,
                                        PortInfo.EXT_SPEED_ACTIVE,
                                        PortInfo.EXT2_SPEED_ACTIVE),
                                Stream.of(PortInfo.LID)
                                        .filter(any -> !port.node().isSwitch()))
                        .map(info::get)
                        .toList();
    }
}
