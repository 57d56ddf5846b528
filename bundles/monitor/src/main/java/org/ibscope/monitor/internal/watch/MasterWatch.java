package org.ibscope.monitor.internal.watch;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Reach;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.LocalPort;
import org.jspecify.annotations.Nullable;

/** Asks the subnet manager that the local port names whether it is still master. */
final class MasterWatch {

    static final String EVENT = "master-changed";

    private @Nullable Guid master;
    private boolean started;

    /** Where the last master that answered ran. */
    private @Nullable PortId formerPort;

    private String formerName = "";

    /** Returns whether the master is another than at the last look. */
    boolean look(MadSession session, Fabric fabric, Consumer<Event> events) {
        LocalPort local = session.localPort();
        if (local.physicalState() != PortInfo.LINK_UP && local.number() != 0) {
            return false;
        }
        boolean gone = master == null && started;
        Guid now = null;
        Lid named = namedMaster(session);
        if (named.isUnicast()) {
            Request<SmInfo> question = Request.get(address(named, fabric), SmInfo.LAYOUT, 0);
            // One that is gone already is not worth three timeouts in every sweep.
            Reply<SmInfo> reply = session.call(question.tries(gone ? 1 : 4));
            if (!reply.ok() && !gone && Reach.of(session, question.address()) == Reach.LOSSY) {
                // The questions may have been lost, so nothing is known that was not known before.
                return false;
            }
            if (!reply.ok() && question.address().route() != null) {
                // The route may have been cut since the scan, or the LID may have moved.
                reply = session.call(
                        Request.get(Address.of(named), SmInfo.LAYOUT, 0).tries(1));
            }
            Lid next = reply.ok() ? named : namedMaster(session);
            if (next.isUnicast() && !next.equals(named)) {
                // A standby has taken over during the timeouts.
                reply = session.call(Request.get(address(next, fabric), SmInfo.LAYOUT, 0));
            }
            now = reply.ok() && reply.data().get(SmInfo.STATE) == SmInfo.MASTER
                    ? new Guid(reply.data().get(SmInfo.GUID))
                    : null;
        }
        boolean changed = started && !Objects.equals(now, master);
        boolean isFirst = !started;
        master = now;
        started = true;
        if (!changed && !isFirst) {
            return false;
        }
        List<Port> host = fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.guid().equals(master))
                .toList();
        if (changed) {
            List<PortId> ports = Stream.concat(host.stream().map(Port::id), Stream.ofNullable(formerPort))
                    .distinct()
                    .toList();
            String was =
                    formerPort == null || (!host.isEmpty() && ports.size() == 1) ? "" : ". It was on " + formerName;
            events.accept(Event.of(
                    EVENT,
                    (now == null
                                    ? "The master subnet manager has stopped answering"
                                    : "The master subnet manager is now on " + (host.isEmpty() ? now : host.get(0)))
                            + was,
                    ports,
                    fabric));
        }
        if (now != null) {
            formerPort = host.isEmpty() ? null : host.get(0).id();
            formerName = host.isEmpty() ? "" : host.get(0).toString();
        }
        return changed;
    }

    /** The port itself knows first. What the kernel says of it is a copy. */
    private static Lid namedMaster(MadSession session) {
        LocalPort local = session.localPort();
        Reply<PortInfo> own = session.call(Request.get(Address.of(Route.LOCAL), PortInfo.LAYOUT, local.number())
                .tries(1));
        return own.ok() ? new Lid(own.data().getInt(PortInfo.SM_LID)) : local.smLid();
    }

    /** A directed route gets there even while the forwarding tables are wrong, which is when the master matters most. */
    private static Address address(Lid lid, Fabric fabric) {
        return fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.lid().equals(lid))
                .flatMap(port -> Stream.ofNullable(DirectedRoutes.of(fabric).to(port)))
                .findFirst()
                .map(Address::of)
                .orElseGet(() -> Address.of(lid));
    }
}
