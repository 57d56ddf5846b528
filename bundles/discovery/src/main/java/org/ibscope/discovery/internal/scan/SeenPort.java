package org.ibscope.discovery.internal.scan;

import java.util.List;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** What a scan knows of a port so far. */
final class SeenPort {
    final SeenNode node;
    final int number;

    @Nullable
    Guid guid;

    @Nullable
    Data<PortInfo> info;

    @Nullable
    SeenPort peer;

    /** What its peer reported, if it was not read itself. */
    @Nullable
    LinkRate rate;

    List<Data<?>> attributes = List.of();
    /** On an adapter, the way that ends at this port. */
    @Nullable
    ScanPath arrival;
    /** How many requests that left by this port have failed. */
    int failures;

    boolean probed;

    /** The last question to its neighbour got no answer. */
    boolean wasSilent;

    /** It is waiting to be followed, or the answer is on its way. */
    boolean following;
    /** Two answers have disagreed about its cable. */
    boolean contested;

    SeenPort(SeenNode node, int number) {
        this.node = node;
        this.number = number;
    }

    PortId id() {
        return new PortId(node.guid, number);
    }

    ScanPath way() {
        return arrival != null ? arrival : node.way;
    }

    boolean isUp() {
        return info != null && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP;
    }

    /** Takes the rate from the cable's other end. False if that is unknown, or has a vendor's say in it. */
    boolean borrowRate() {
        Data<PortInfo> capabilities = peer != null && peer.node.isSwitch ? peer.node.port(0).info : null;
        if (peer != null && peer.info != null && capabilities != null && peer.attributes.isEmpty()) {
            rate = new LinkSettings(peer.info, capabilities, null).active();
        }
        return rate != null;
    }

    void unplug() {
        if (peer != null) {
            peer.peer = null;
            peer = null;
        }
    }
}
