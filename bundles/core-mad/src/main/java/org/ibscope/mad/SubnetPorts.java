package org.ibscope.mad;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;

/** Tells without a scan which of this host's ports lead to other subnets than a session's. */
public final class SubnetPorts {
    private SubnetPorts() {}

    /**
     * The other Active ports that the session's options allow, but for those whose subnet manager is known to be that of the session
     * or of a port before them. So two may be in one subnet after all, while its manager changes or does not answer.
     */
    public static List<LocalPort> others(MadService mad, MadSession session) {
        SessionOptions options = session.options();
        LocalPort own = session.localPort();
        List<LocalPort> ports = active(mad, options).stream()
                .filter(port -> !port.gid().guid().equals(own.gid().guid()))
                .toList();
        Optional<Guid> first = ports.isEmpty() ? Optional.empty() : manager(session);
        if (first.isEmpty()) {
            return ports;
        }
        Set<Guid> managers = new HashSet<>(Set.of(first.get()));
        return ports.stream()
                .filter(port ->
                        manager(mad, through(port, options)).map(managers::add).orElse(true))
                .toList();
    }

    /** The Active ports that some options allow. */
    public static List<LocalPort> active(MadService mad, SessionOptions options) {
        return allowed(mad, options).stream()
                .filter(port -> port.state() == PortInfo.ACTIVE)
                .toList();
    }

    /** The same in any state. A virtual function is left out, since it is in its parent's subnet. */
    public static List<LocalPort> allowed(MadService mad, SessionOptions options) {
        return mad.fabricPorts().stream()
                .filter(port -> (options.device() == null || port.device().equals(options.device()))
                        && (options.port() == 0 || port.number() == options.port())
                        && mad.driverFacts(port).parent() == null)
                .toList();
    }

    /** The GUIDs of all of this host's Active ports. */
    public static Set<Guid> activeGuids(MadService mad) {
        return active(mad, SessionOptions.DEFAULT).stream()
                .map(port -> port.gid().guid())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The same options for another local port. */
    public static SessionOptions through(LocalPort port, SessionOptions options) {
        return options.withDevice(port.device()).withPort(port.number());
    }

    private static Optional<Guid> manager(MadService mad, SessionOptions options) {
        try (MadSession session = mad.open(options)) {
            return manager(session);
        } catch (IbException e) {
            // Whoever reads through that port meets the same failure, and reports it.
            return Optional.empty();
        }
    }

    /** Its port answers even if its program has ended. */
    private static Optional<Guid> manager(MadSession session) {
        Lid lid = session.localPort().smLid();
        if (!lid.isUnicast() || !session.options().allowsSmps()) {
            return Optional.empty();
        }
        Reply<NodeInfo> reply = session.call(
                Request.get(Address.of(lid), NodeInfo.LAYOUT, 0).tries(2).briefly());
        return reply.ok() ? Optional.of(new Guid(reply.data().get(NodeInfo.PORT_GUID))) : Optional.empty();
    }
}
