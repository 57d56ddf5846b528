package org.ibscope.monitor.internal.watch;

import java.time.Instant;
import java.util.Optional;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.subnet.Subnet;
import org.jspecify.annotations.Nullable;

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
    private @Nullable Subnet known;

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

    SessionOptions options() {
        return options;
    }

    NodeNames names() {
        return names;
    }

    /** With the user's options, whichever port it has kept to. */
    SubnetPorts ports() {
        return SubnetPorts.of(mad, given);
    }

    /** Whether any of them may lead to another subnet than its own port does. */
    boolean mayReachOthers() {
        try (MadSession session = mad.open(given)) {
            return !ports().others(mad, session).isEmpty();
        }
    }

    /** The same through one of them, which {@code known} was last reached by if it is not null. */
    FabricAccess through(Subnet.Via port, @Nullable Subnet known) {
        FabricAccess other = new FabricAccess(mad, discovery, given, names, probes, smpWindow);
        other.moveTo(port);
        other.known = known;
        return other;
    }

    /** The subnet to report on until a scan has told. */
    Optional<Subnet> known() {
        return Optional.ofNullable(known);
    }

    void moveTo(Subnet.Via port) {
        options = given.withDevice(port.device()).withPort(port.port());
    }

    boolean uses(Subnet.Via port) {
        return port.isChosenBy(options.device(), options.port());
    }

    Instant lastWrite() {
        return mad.lastWrite();
    }

    /** Whether it keeps to one port from now on, unless it is moved. */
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
