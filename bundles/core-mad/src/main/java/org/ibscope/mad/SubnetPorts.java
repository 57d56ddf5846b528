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

/**
 * This host's ports at one moment. It tells without a scan which of them lead to other subnets than a session's.
 *
 * @param all in any state. A virtual function is left out, since it is in its parent's subnet
 * @param options may allow only some of them
 */
public record SubnetPorts(List<LocalPort> all, SessionOptions options) {
    public static SubnetPorts of(MadService mad, SessionOptions options) {
        return new SubnetPorts(
                mad.fabricPorts().stream()
                        .filter(port -> mad.driverFacts(port).parent() == null)
                        .toList(),
                options);
    }

    /**
     * The other Active ports that the options allow, but for those whose subnet manager is known to be that of the session
     * or of a port before them. So two may be in one subnet after all, while its manager changes or does not answer.
     */
    public List<LocalPort> others(MadService mad, MadSession session) {
        LocalPort own = session.localPort();
        List<LocalPort> ports = active().stream()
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

    /** The Active ports that the options allow. */
    public List<LocalPort> active() {
        return all.stream()
                .filter(port -> port.state() == PortInfo.ACTIVE
                        && (options.device() == null || port.device().equals(options.device()))
                        && (options.port() == 0 || port.number() == options.port()))
                .toList();
    }

    /** The GUIDs of all Active ports, allowed or not. */
    public Set<Guid> activeGuids() {
        return all.stream()
                .filter(port -> port.state() == PortInfo.ACTIVE)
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
