package org.ibscope.nodecheck.internal;

import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;

/** An InfiniBand port of this host, with all that its driver shows. */
record HostPort(LocalDevice device, LocalPort local, DriverFacts facts) {
    Guid guid() {
        return local.gid().guid();
    }

    boolean hasGuid() {
        return guid().value() != 0;
    }

    boolean isActive() {
        return local.state() == PortInfo.ACTIVE && hasGuid();
    }

    boolean hasLink() {
        return local.physicalState() == PortInfo.LINK_UP;
    }

    /** "mlx5_0 port 1". */
    @Override
    public String toString() {
        return local.name();
    }
}
