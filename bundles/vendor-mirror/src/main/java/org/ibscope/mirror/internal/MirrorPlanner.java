package org.ibscope.mirror.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.MirrorFilter;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorRoute;
import org.ibscope.mirror.Mirroring;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Sink;
import org.ibscope.mirror.Write;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.osgi.service.component.annotations.Component;

@Component(service = Mirroring.class)
public final class MirrorPlanner implements Mirroring {
    private static final int ETHER_TYPE = 0x1123, WORD_BYTES = 4;

    @Override
    public List<Data<?>> read(MadSession session, Lid theSwitch) {
        portCount(session, theSwitch);
        Address address = Address.of(theSwitch);
        return List.of(
                session.get(address, MirrorRoute.LAYOUT, 0),
                session.get(address, MirrorFilter.LAYOUT, 0),
                session.get(address, MirrorPorts.LAYOUT, 0));
    }

    @Override
    public Optional<Sink> destination(MadSession session, Lid theSwitch) {
        portCount(session, theSwitch);
        Data<MirrorRoute> route = session.get(Address.of(theSwitch), MirrorRoute.LAYOUT, 0);
        if (route.get(MirrorRoute.TYPE) == MirrorRoute.ENCAPSULATED) {
            return Optional.of(new Sink.Remote(
                    new Lid(route.getInt(MirrorRoute.DLID)),
                    route.getInt(MirrorRoute.SL),
                    Math.max(0, route.getInt(MirrorRoute.MAX_LENGTH) - 1) * WORD_BYTES));
        }
        return route.get(MirrorRoute.TYPE) == MirrorRoute.OFF || route.get(MirrorRoute.PORT) == 0
                ? Optional.empty()
                : Optional.of(new Sink.Local(route.getInt(MirrorRoute.PORT)));
    }

    /** Also makes sure that it is a switch that can mirror. */
    private static int portCount(MadSession session, Lid lid) {
        Data<NodeInfo> node = session.get(Address.of(lid), NodeInfo.LAYOUT, 0);
        if (node.get(NodeInfo.NODE_TYPE) != NodeType.SWITCH.code()) {
            throw new IbException("LID " + lid + " is no switch");
        }
        Firmware.ofSwitch(session, lid);
        return Math.min(node.getInt(NodeInfo.NUM_PORTS), MirrorPorts.MAX_PORT);
    }

    private static int within(int port, int count, Lid lid) {
        if (port < 1 || port > count) {
            throw new InputException("LID " + lid + " can mirror on ports 1 to " + count + ", not on port " + port);
        }
        return port;
    }

    @Override
    public int outPort(MadSession session, Lid theSwitch, Sink destination) {
        if (destination instanceof Sink.Local port) {
            return within(port.number(), portCount(session, theSwitch), theSwitch);
        }
        int lid = ((Sink.Remote) destination).lid().value();
        Address address = Address.of(theSwitch);
        int size = LinearForwardingTable.PORTS.length();
        long port = lid > session.get(address, SwitchInfo.LAYOUT, 0).get(SwitchInfo.LINEAR_FDB_TOP)
                ? LinearForwardingTable.NO_PORT
                : session.get(address, LinearForwardingTable.LAYOUT, lid / size)
                        .get(LinearForwardingTable.PORTS, lid % size);
        if (port == LinearForwardingTable.NO_PORT || port == 0) {
            throw new InputException(
                    port == 0
                            ? "LID " + lid + " is the switch itself"
                            : "LID " + theSwitch + " has no route to LID " + lid);
        }
        return (int) port;
    }

    @Override
    public Plan set(MadSession session, Lid theSwitch, Mirror mirror) {
        int count = portCount(session, theSwitch);
        Stream.concat(mirror.receive().stream(), mirror.transmit().stream())
                .sorted()
                .forEach(port -> within(port, count, theSwitch));
        int out = outPort(session, theSwitch, mirror.destination());
        if (mirror.receive().contains(out) || mirror.transmit().contains(out)) {
            throw new InputException("the copies would leave by port " + out + ", which is itself mirrored");
        }
        // The ports go last, so that nothing is copied before it has somewhere to go.
        return filter(
                        session,
                        theSwitch,
                        Objects.requireNonNullElse(
                                mirror.filter(), MirrorFilter.LAYOUT.builder().build()))
                .then(write(session, theSwitch, route(theSwitch, mirror.destination())))
                .then(write(session, theSwitch, ports(mirror)));
    }

    @Override
    public Plan clear(MadSession session, Lid theSwitch) {
        portCount(session, theSwitch);
        return write(session, theSwitch, MirrorPorts.LAYOUT.builder().build())
                .then(write(session, theSwitch, MirrorRoute.LAYOUT.builder().build()))
                .then(filter(session, theSwitch, MirrorFilter.LAYOUT.builder().build()));
    }

    /** Most mirrors have no filter, and leave that attribute alone. */
    private static Plan filter(MadSession session, Lid lid, Data<MirrorFilter> filter) {
        Plan plan = write(session, lid, filter);
        return plan.writes().get(0).changes().isEmpty() ? new Plan(List.of()) : plan;
    }

    private static <T> Plan write(MadSession session, Lid lid, Data<T> value) {
        return new Plan(List.of(new Write<>(lid, 0, session.get(Address.of(lid), value.layout(), 0), value)));
    }

    private static Data<MirrorRoute> route(Lid theSwitch, Sink destination) {
        Data.Builder<MirrorRoute> route = MirrorRoute.LAYOUT.builder().set(MirrorRoute.ETHER_TYPE, ETHER_TYPE);
        if (destination instanceof Sink.Remote remote) {
            return route.set(MirrorRoute.TYPE, MirrorRoute.ENCAPSULATED)
                    .set(MirrorRoute.SL, remote.serviceLevel())
                    .set(MirrorRoute.DLID, remote.lid().value())
                    .set(MirrorRoute.SLID, theSwitch.value())
                    .set(MirrorRoute.MAX_LENGTH, remote.size() / WORD_BYTES + 1L)
                    .build();
        }
        return route.set(MirrorRoute.TYPE, MirrorRoute.NATIVE)
                .set(MirrorRoute.PORT, ((Sink.Local) destination).number())
                .set(MirrorRoute.MAX_LENGTH, Sink.MAX_SIZE)
                .build();
    }

    private static Data<MirrorPorts> ports(Mirror mirror) {
        int chosen = mirror.filter() == null
                ? MirrorPorts.ALWAYS
                : mirror.invert() ? MirrorPorts.UNLESS_MATCHED : MirrorPorts.IF_MATCHED;
        Data.Builder<MirrorPorts> ports = MirrorPorts.LAYOUT.builder();
        for (int port = 1; port <= MirrorPorts.MAX_PORT; port++) {
            ports.set(MirrorPorts.receive(port), mirror.receive().contains(port) ? chosen : MirrorPorts.NEVER)
                    .set(
                            MirrorPorts.transmit(port),
                            mirror.transmit().contains(port) ? MirrorPorts.ALWAYS : MirrorPorts.AS_ON_RECEIVE);
        }
        return ports.build();
    }
}
