package org.ibscope.routing.internal.command;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;

/** Follows forwarding tables from node to node by directed routes, so that it needs no scan. */
final class Tracer {
    /**
     * A node on the way.
     *
     * @param out the port by which the node before it was left
     * @param in the port by which it was entered
     */
    record Stop(Route route, LidEndpoint at, int out, int in, boolean active) {}

    private final MadSession session;
    private final NodeNames names;
    private final boolean force;

    /** @param force whether to follow a LID whose port does not answer */
    Tracer(MadSession session, NodeNames names, boolean force) {
        this.session = session;
        this.names = names;
        this.force = force;
    }

    /** The port with a LID, as packets from the local port reach it. */
    Stop locate(Lid lid) {
        Stop found = unicast(visit(Route.LOCAL, 0), target(lid), stop -> {});
        return new Stop(found.route, found.at, 0, found.in, found.active);
    }

    /** A LID, and how to know the port that has it. */
    record Target(Lid lid, Predicate<LidEndpoint> isAt) {}

    Target target(Lid lid) {
        try {
            Guid port =
                    new Guid(session.get(Address.of(lid), NodeInfo.LAYOUT, 0).get(NodeInfo.PORT_GUID));
            return new Target(lid, at -> at.portGuid().equals(port));
        } catch (MadException e) {
            MadException.rethrowIfCancelled(e);
            if (!force) {
                throw new IbException(e.getMessage() + "; -f follows the tables regardless", e);
            }
            return new Target(lid, at -> lid.value() >= at.baseLid() && lid.value() <= at.lastLid());
        }
    }

    /** Tells of each stop after the first as it is reached, since those before a failure are what the user is after. */
    Stop unicast(Stop start, Target target, Consumer<Stop> reached) {
        Set<Guid> passed = new HashSet<>();
        Stop stop = start;
        int out = start.at.isSwitch() && !target.isAt.test(start.at) ? outPort(start, target.lid) : start.in;
        while (!target.isAt.test(stop.at)) {
            if (!stop.at.isSwitch() && !stop.equals(start)) {
                throw new IbException("The route to LID " + target.lid + " ends at " + stop.at.name()
                        + ", which has LID " + stop.at.baseLid());
            }
            if (stop.at.isSwitch() && !passed.add(stop.at.guid())) {
                throw new IbException("The route to LID " + target.lid + " loops: it comes back to " + stop.at.name());
            }
            stop = leave(stop, out);
            if (!stop.active) {
                throw new IbException(
                        "The route to LID " + target.lid + " comes to " + stop.at.name() + ", which is not Active");
            }
            // As in the original, a switch that has no route is named in the error, and is no hop.
            if (stop.at.isSwitch() && !target.isAt.test(stop.at)) {
                out = outPort(stop, target.lid);
            }
            reached.accept(stop);
        }
        return stop;
    }

    private int outPort(Stop stop, Lid lid) {
        int port = LinearForwardingTable.port(session, Address.of(stop.route), lid);
        if (port == 0 || port > stop.at.portCount()) {
            throw new IbException(stop.at.name() + " has no route to LID " + lid
                    + (port == LinearForwardingTable.NO_PORT ? "" : ": its table gives port " + port));
        }
        return port;
    }

    /** The stops after {@code start} along a multicast tree. A switch that the tree reaches twice goes to {@code circle}. */
    List<Stop> multicast(Stop start, int mlid, Target target, Consumer<Stop> circle, Consumer<String> skipped) {
        if (target.isAt.test(start.at)) {
            throw new InputException("a multicast trace needs two ports, and both are " + start.at.name());
        }
        Set<Guid> seen = new HashSet<>(Set.of(start.at.portGuid()));
        for (Deque<List<Stop>> ways = new ArrayDeque<>(List.of(List.of())); !ways.isEmpty(); ) {
            List<Stop> way = ways.remove();
            Stop stop = way.isEmpty() ? start : way.get(way.size() - 1);
            for (int port : branches(stop, way.isEmpty(), mlid, skipped)) {
                try {
                    Stop next = leave(stop, port);
                    List<Stop> longer =
                            Stream.concat(way.stream(), Stream.of(next)).toList();
                    if (target.isAt.test(next.at)) {
                        return longer;
                    }
                    if (next.at.isSwitch() && seen.add(next.at.portGuid())) {
                        ways.add(longer);
                    } else if (next.at.isSwitch()) {
                        circle.accept(next);
                    }
                } catch (IbException e) {
                    MadException.rethrowIfCancelled(e);
                    skipped.accept(String.valueOf(e.getMessage()));
                }
            }
        }
        throw new IbException("The tree of MLID 0x" + Integer.toHexString(mlid) + " does not lead from "
                + start.at.name() + " to LID " + target.lid);
    }

    private int[] branches(Stop stop, boolean isStart, int mlid, Consumer<String> skipped) {
        if (!stop.at.isSwitch()) {
            return new int[] {stop.in};
        }
        try (Batch batch = session.batch()) {
            MulticastTable table = new TableReader(batch, status -> {})
                    .multicast(Address.of(stop.route), stop.at.portCount(), mlid, mlid, skipped);
            batch.drain();
            return table.ports(mlid)
                    .filter(port -> port > 0 && (isStart || port != stop.in))
                    .toArray();
        }
    }

    private Stop leave(Stop stop, int port) {
        Route route = stop.route;
        if (!stop.at.isSwitch() && route.hops() > 0) {
            // Another host does not forward, so the way out of it is the way by which it was reached, backwards.
            Stop before = visit(route.parent(), port);
            return new Stop(before.route, before.at, port, route.port(route.hops()), before.active);
        }
        if (route.hops() == Route.MAX_HOPS) {
            throw new IbException("The way is longer than the " + Route.MAX_HOPS + " hops of a directed route");
        }
        Data<PortInfo> exit = session.get(Address.of(route), PortInfo.LAYOUT, port);
        if (exit.get(PortInfo.PHYSICAL_STATE) != PortInfo.LINK_UP) {
            throw new IbException("The way leaves " + stop.at.name() + " by port " + port + ", which is "
                    + exit.text(PortInfo.PHYSICAL_STATE));
        }
        return visit(route.then(port), port);
    }

    private Stop visit(Route route, int out) {
        Address address = Address.of(route);
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        Data<PortInfo> port = session.get(address, PortInfo.LAYOUT, 0);
        LidEndpoint at = LidEndpoint.of(node, session.get(address, NodeDescription.LAYOUT, 0), port, names);
        // A base port 0 has no state, and a switch forwards whatever that of its port 0.
        return new Stop(
                route,
                at,
                out,
                node.getInt(NodeInfo.LOCAL_PORT),
                at.isSwitch() || port.get(PortInfo.STATE) == PortInfo.ACTIVE);
    }
}
