package org.ibscope.monitor.internal.watch;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;

/** How the watch gets at its fabric. Until a port has been Active, the choice of port is made anew each time. */
public final class FabricAccess {
    private final MadService mad;
    private final Discovery discovery;
    private final NodeNames names;
    private final boolean probes;
    private final int smpWindow;
    private final SessionOptions given;
    private volatile SessionOptions options;
    private volatile boolean isSettled;

    /** {@code smpWindow} is the engine's. */
    public FabricAccess(
            MadService mad,
            Discovery discovery,
            SessionOptions options,
            NodeNames names,
            boolean probes,
            int smpWindow) {
        this.mad = mad;
        this.discovery = discovery;
        this.options = options;
        given = options;
        this.names = names;
        this.probes = probes;
        this.smpWindow = smpWindow;
    }

    NodeNames names() {
        return names;
    }

    /** The Active ports that the user's options allow, whichever of them it has kept to. */
    List<LocalPort> activePorts() {
        return SubnetPorts.active(mad, given);
    }

    /** The same in any state. */
    List<LocalPort> allowedPorts() {
        return SubnetPorts.allowed(mad, given);
    }

    Set<Guid> hostPorts() {
        return SubnetPorts.activeGuids(mad);
    }

    /** Whether any of them may lead to another subnet than its own port does. */
    boolean mayReachOthers() {
        try (MadSession session = mad.open(given)) {
            return !SubnetPorts.others(mad, session).isEmpty();
        }
    }

    /** The same through one of them. */
    FabricAccess through(LocalPort port) {
        return new FabricAccess(mad, discovery, SubnetPorts.through(port, given), names, probes, smpWindow);
    }

    Instant lastWrite() {
        return mad.lastWrite();
    }

    /** Whether it keeps to one port from now on. */
    boolean isSettled() {
        return isSettled;
    }

    /** Once a port is Active it is kept: while it is down, the default would be another, perhaps of another subnet. */
    MadSession open() {
        return open(options);
    }

    /** A session that leaves some of the window to the sweeps, however long its own SMPs wait for silent nodes. */
    MadSession openBeside() {
        int share = Math.max(1, smpWindow - Math.max(1, smpWindow / 4));
        return open(options.withMaxSmps(options.maxSmps() == 0 ? share : Math.min(share, options.maxSmps())));
    }

    private MadSession open(SessionOptions chosen) {
        MadSession session = mad.open(chosen);
        try {
            LocalPort port = isSettled ? null : session.localPort();
            if (port != null && port.state() == PortInfo.ACTIVE) {
                // One that was named stays as named, since it may be one of several that send a split port's SMPs.
                options = options.device() != null && options.port() != 0
                        ? options
                        : options.withDevice(port.device()).withPort(port.number());
                isSettled = true;
            }
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    Fabric scan(MadSession session) {
        return discovery.scanFailFast(session, probes).withNames(names);
    }
}
