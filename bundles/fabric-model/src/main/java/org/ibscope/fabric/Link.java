package org.ibscope.fabric;

import java.util.List;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.jspecify.annotations.Nullable;

/** A cable. Where one end is a switch and the other is not, {@code a} is the switch. */
public record Link(Port a, Port b) {
    /** The cable in a port, or null if its other end is not known. */
    public static @Nullable Link of(Port port) {
        Port peer = port.peer();
        if (peer == null) {
            return null;
        }
        int order = Boolean.compare(peer.node().isSwitch(), port.node().isSwitch());
        if (order == 0) {
            order = port.node().guid().compareTo(peer.node().guid());
        }
        return order < 0 || (order == 0 && port.number() < peer.number()) ? new Link(port, peer) : new Link(peer, port);
    }

    /** Null if neither end tells. */
    public @Nullable LinkRate rate() {
        LinkRate near = a.rate();
        LinkRate far = b.rate();
        // An end that was not asked about FDR10 says QDR.
        return near == null || (far != null && far.speed() == LinkSpeed.FDR10 && near.speed() == LinkSpeed.QDR)
                ? far
                : near;
    }

    public List<Port> ends() {
        return List.of(a, b);
    }

    @Override
    public String toString() {
        return a + " <-> " + b;
    }
}
