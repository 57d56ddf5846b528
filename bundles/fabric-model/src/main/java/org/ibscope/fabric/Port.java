package org.ibscope.fabric;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** A port of a node. A switch's ports all have the GUID, LID and LMC of its port 0. */
public final class Port {
    private final Node node;
    private final int number;
    private final Guid guid;
    private final Lid lid;
    private final int lmc;
    private final @Nullable Data<PortInfo> info;
    private final @Nullable LinkRate statedRate;
    /** Bytes, not Data, so that a fabric keeps no vendor's classes alive. */
    final Map<String, byte[]> attributes;

    private @Nullable Port peer;

    /** Worked out at first use. Threads that race for it come to the same. */
    private @Nullable LinkRate rate;

    /** Likewise. Much that is kept of a port holds its id, so they share one. */
    private @Nullable PortId id;

    Port(
            Node node,
            int number,
            Guid guid,
            Lid lid,
            int lmc,
            @Nullable Data<PortInfo> info,
            @Nullable LinkRate statedRate,
            Map<String, byte[]> attributes) {
        this.node = node;
        this.number = number;
        this.guid = guid;
        this.lid = lid;
        this.lmc = lmc;
        this.info = info;
        this.statedRate = statedRate;
        this.attributes = attributes.isEmpty() ? Map.of() : attributes;
    }

    void join(Port other) {
        peer = other;
        other.peer = this;
    }

    /** This port without its cable, as part of another node, with the GUID and LID of {@code addressed}. */
    Port copy(Node owner, int ownNumber, Port addressed) {
        return new Port(owner, ownNumber, addressed.guid, addressed.lid, addressed.lmc, info, rate(), attributes);
    }

    public Node node() {
        return node;
    }

    public int number() {
        return number;
    }

    public PortId id() {
        PortId known = id;
        if (known == null) {
            known = new PortId(node.guid(), number);
            id = known;
        }
        return known;
    }

    public Guid guid() {
        return guid;
    }

    /** The first of its LIDs. It may be no valid one: see {@link Lid#isUnicast}. */
    public Lid lid() {
        return lid;
    }

    /** The port owns 2^LMC LIDs. */
    public int lmc() {
        return lmc;
    }

    /** Without its M_Key. Null if it was not read, as from a text file. */
    public @Nullable Data<PortInfo> info() {
        return info;
    }

    /** The port at the other end of its cable. Null if there is no cable, or if that end was not read. */
    public @Nullable Port peer() {
        return peer;
    }

    /** Whether its PortInfo was read, and says LinkUp. What is at the other end may yet be unknown. */
    public boolean hasLink() {
        return info != null && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP;
    }

    /** Whether its PortInfo was read, and says Active. */
    public boolean isActive() {
        return info != null && info.get(PortInfo.STATE) == PortInfo.ACTIVE;
    }

    /** Whether its PortInfo was read, and says that someone has disabled it. */
    public boolean isDisabled() {
        return info != null && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.DISABLED;
    }

    /** Copies of all that probes read for it, by the names of the layouts. */
    public SortedMap<String, byte[]> attributes() {
        SortedMap<String, byte[]> copies = new TreeMap<>();
        attributes.forEach((name, bytes) -> copies.put(name, bytes.clone()));
        return copies;
    }

    /** What a probe read for this port, or null. */
    public <T> @Nullable Data<T> attribute(Layout<T> layout) {
        byte[] bytes = attributes.get(layout.name());
        return bytes == null || bytes.length < layout.size() ? null : layout.decode(bytes, 0);
    }

    /** Its widths and speeds. Null unless its PortInfo, and on a switch port 0's, were read. */
    public @Nullable LinkSettings settings() {
        Port owner = node.isSwitch() ? node.port(0) : this;
        Data<PortInfo> capabilities = owner == null ? null : owner.info;
        return info == null || capabilities == null
                ? null
                : new LinkSettings(info, capabilities, attribute(MlnxExtPortInfo.LAYOUT));
    }

    /** The rate that this end reports, or null. It means nothing without a link. */
    public @Nullable LinkRate rate() {
        LinkRate known = rate;
        if (known == null) {
            LinkSettings settings = settings();
            known = settings == null ? statedRate : settings.active();
            rate = known;
        }
        return known;
    }

    /** "leaf0 port 4", or "leaf0" for port 0. */
    @Override
    public String toString() {
        return number == 0 ? node.toString() : node + " port " + number;
    }
}
