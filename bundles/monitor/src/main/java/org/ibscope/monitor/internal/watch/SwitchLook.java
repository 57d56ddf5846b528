package org.ibscope.monitor.internal.watch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** Reads the ports of a few switches, for the links that have come or gone. What it cannot read is left to a scan. */
final class SwitchLook {
    /** A link that has come. {@code rate} is null if only a scan can tell it. */
    record Arrival(
            CableHistory.End near,
            CableHistory.End far,
            @Nullable LinkRate rate) {}

    final Set<PortId> gone = new HashSet<>();
    final List<Arrival> come = new ArrayList<>();

    private final Set<Guid> answered = new HashSet<>();
    private final Fabric fabric;
    private final NodeNames names;
    private final Set<PortId> wasUp;

    /** {@code wasUp} has those switches' ports whose links count as up. */
    SwitchLook(Fabric fabric, NodeNames names, Set<PortId> wasUp) {
        this.fabric = fabric;
        this.names = names;
        this.wasUp = wasUp;
    }

    void read(MadSession session, Set<Guid> switches) {
        try (Batch batch = session.batch()) {
            switches.stream()
                    .flatMap(guid -> Stream.ofNullable(fabric.node(guid)))
                    .forEach(node ->
                            reach(batch, node, route -> node.ports().forEach(port -> readPort(batch, route, port))));
            batch.drain();
            // A switch that has lost a cable and has not answered may have lost them all, and not every trap has come
            // yet.
            List<Port> facing = gone.stream()
                    .flatMap(id -> Stream.ofNullable(fabric.port(id)))
                    .flatMap(port -> Stream.ofNullable(port.peer()))
                    .map(Port::node)
                    .distinct()
                    .filter(far -> far.isSwitch() && !answered.contains(far.guid()))
                    .flatMap(SwitchLook::switchPortsFacing)
                    .filter(port -> !switches.contains(port.node().guid()))
                    .toList();
            facing.forEach(port -> reach(
                    batch,
                    port.node(),
                    route -> ask(batch, route, PortInfo.LAYOUT, port.number(), info -> {
                        if (isDown(info)) {
                            gone.add(port.id());
                        }
                    })));
            batch.drain();
        }
    }

    /** Whether a switch has not answered, and no other switch has a link to it any more. */
    boolean isCutOff(Node node) {
        return node.isSwitch()
                && !answered.contains(node.guid())
                && switchPortsFacing(node).allMatch(port -> gone.contains(port.id()));
    }

    private static Stream<Port> switchPortsFacing(Node node) {
        return node.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .filter(far -> far.node().isSwitch() && !far.node().equals(node));
    }

    private void reach(Batch batch, Node node, Consumer<Route> reached) {
        Port own = node.port(0);
        Route route = own == null ? null : DirectedRoutes.of(fabric).to(own);
        if (route != null && route.hops() < Route.MAX_HOPS) {
            // After a recabling, the route may lead to another switch.
            ask(batch, route, NodeInfo.LAYOUT, 0, info -> {
                if (info.get(NodeInfo.GUID) == node.guid().value()) {
                    answered.add(node.guid());
                    reached.accept(route);
                }
            });
        }
    }

    private static boolean isDown(Data<PortInfo> info) {
        return info.get(PortInfo.PHYSICAL_STATE) != PortInfo.LINK_UP && info.get(PortInfo.STATE) == PortInfo.DOWN;
    }

    private void readPort(Batch batch, Route route, Port port) {
        ask(batch, route, PortInfo.LAYOUT, port.number(), info -> {
            boolean isUp = info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP;
            if (wasUp.contains(port.id()) && isDown(info)) {
                gone.add(port.id());
            } else if (!wasUp.contains(port.id()) && isUp) {
                CableHistory.End near =
                        new CableHistory.End(port.id(), port.node().shortName(), true);
                readFarEnd(batch, route.then(port.number()), far -> come.add(new Arrival(near, far, rate(port, info))));
            }
        });
    }

    private void readFarEnd(Batch batch, Route route, Consumer<CableHistory.End> found) {
        ask(batch, route, NodeInfo.LAYOUT, 0, info -> {
            PortId id = new PortId(new Guid(info.get(NodeInfo.GUID)), info.getInt(NodeInfo.LOCAL_PORT));
            boolean isSwitch = NodeType.of(info.get(NodeInfo.NODE_TYPE)).equals(Optional.of(NodeType.SWITCH));
            Node known = fabric.node(id.node());
            if (known != null) {
                found.accept(new CableHistory.End(id, known.shortName(), isSwitch));
                return;
            }
            ask(batch, route, NodeDescription.LAYOUT, 0, text -> {
                String name = names.name(id.node(), text.text(NodeDescription.TEXT));
                found.accept(new CableHistory.End(id, name.isBlank() ? id.node().toString() : name, isSwitch));
            });
        });
    }

    /** In PortInfo, FDR10 passes for QDR. */
    private static @Nullable LinkRate rate(Port port, Data<PortInfo> info) {
        Data<PortInfo> capabilities = requireNonNull(port.node().port(0)).info();
        LinkRate rate = capabilities == null ? null : new LinkSettings(info, capabilities, null).active();
        return rate == null || rate.speed() == LinkSpeed.QDR ? null : rate;
    }

    private static <T> void ask(Batch batch, Route route, Layout<T> layout, int modifier, Consumer<Data<T>> answered) {
        batch.submit(Request.get(Address.of(route), layout, modifier).tries(2).briefly(), reply -> {
            if (reply.ok()) {
                answered.accept(reply.data());
            }
        });
    }
}
