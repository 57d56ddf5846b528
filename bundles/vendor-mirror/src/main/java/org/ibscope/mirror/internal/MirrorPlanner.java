package org.ibscope.mirror.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.MirrorFilter;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorRoute;
import org.ibscope.mirror.MirrorSwitch;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Sink;
import org.ibscope.mirror.Write;
import org.ibscope.util.InputException;

final class MirrorPlanner implements MirrorSwitch {
    private static final int ETHER_TYPE = 0x1123, WORD_BYTES = 4;

    private final MadSession session;
    private final Lid theSwitch;
    private final int portCount;

    MirrorPlanner(MadSession session, Lid theSwitch, int portCount) {
        this.session = session;
        this.theSwitch = theSwitch;
        this.portCount = portCount;
    }

    @Override
    public List<Data<?>> read() {
        Address address = Address.of(theSwitch);
        return List.of(
                session.get(address, MirrorRoute.LAYOUT, 0),
                session.get(address, MirrorFilter.LAYOUT, 0),
                session.get(address, MirrorPorts.LAYOUT, 0));
    }

    @Override
    public Optional<Sink> destination() {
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

    private int within(int port) {
        if (port < 1 || port > portCount) {
            throw new InputException(
                    "LID " + theSwitch + " can mirror on ports 1 to " + portCount + ", not on port " + port);
        }
        return port;
    }

    @Override
    public int outPort(Sink destination) {
        if (destination instanceof Sink.Local port) {
            return within(port.number());
        }
        Lid lid = ((Sink.Remote) destination).lid();
        int port = LinearForwardingTable.port(session, Address.of(theSwitch), lid);
        if (port == LinearForwardingTable.NO_PORT || port == 0) {
            throw new InputException(
                    port == 0
                            ? "LID " + lid + " is the switch itself"
                            : "LID " + theSwitch + " has no route to LID " + lid);
        }
        return port;
    }

    @Override
    public Plan set(Mirror mirror) {
        Stream.concat(mirror.receive().stream(), mirror.transmit().stream())
                .sorted()
                .forEach(this::within);
        int out = outPort(mirror.destination());
        if (mirror.receive().contains(out) || mirror.transmit().contains(out)) {
            throw new InputException("the copies would leave by port " + out + ", which is itself mirrored");
        }
        // The ports go last, so that nothing is copied before it has somewhere to go.
        return filter(Objects.requireNonNullElse(
                        mirror.filter(), MirrorFilter.LAYOUT.builder().build()))
                .then(write(route(mirror.destination())))
                .then(write(ports(mirror)));
    }

    @Override
    public Plan clear() {
        return write(MirrorPorts.LAYOUT.builder().build())
                .then(write(MirrorRoute.LAYOUT.builder().build()))
                .then(filter(MirrorFilter.LAYOUT.builder().build()));
    }

    /** Most mirrors have no filter, so the filter attribute is written only if it changes. */
    private Plan filter(Data<MirrorFilter> filter) {
        Plan plan = write(filter);
        return plan.writes().get(0).changes().isEmpty() ? new Plan(List.of()) : plan;
    }

    private <T> Plan write(Data<T> value) {
        return new Plan(
                List.of(new Write<>(theSwitch, 0, session.get(Address.of(theSwitch), value.layout(), 0), value)));
    }

    private Data<MirrorRoute> route(Sink destination) {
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
