package org.ibscope.porttools.internal.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.ibscope.mad.Address;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;

/**
 * What was read of one port.
 *
 * @param number as it was asked for: on an adapter, 0 is the port that the request came in by
 */
record PortView(Address address, Data<NodeInfo> node, int number, LinkSettings link) {
    /** @param vendorProbes whether MlnxExtPortInfo may be asked for */
    static PortView read(MadSession session, Address address, Data<NodeInfo> node, int number, boolean vendorProbes) {
        Data<PortInfo> info = session.get(address, PortInfo.LAYOUT, number);
        return new PortView(
                address,
                node,
                number,
                new LinkSettings(
                        info,
                        isSwitch(node) && number != 0 ? session.get(address, PortInfo.LAYOUT, 0) : info,
                        vendorProbes && MlnxExtPortInfo.isKnownTo(node)
                                ? session.get(address, MlnxExtPortInfo.LAYOUT, number)
                                : null));
    }

    static boolean isSwitch(Data<NodeInfo> node) {
        return node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
    }

    /** The address of whatever hangs on a port of the switch at {@code address}. */
    static Address beyond(Address address, int port) {
        Route route = Objects.requireNonNullElse(address.route(), Route.LOCAL);
        if (route.hops() == Route.MAX_HOPS) {
            throw new IbException("What lies beyond " + address + " is more than " + Route.MAX_HOPS + " hops away");
        }
        return new Address(address.lid(), route.then(port), 0);
    }

    Data<PortInfo> info() {
        return link.info();
    }

    PortView with(Data<PortInfo> changed) {
        return new PortView(address, node, number, new LinkSettings(changed, link.capabilities(), link.mellanox()));
    }

    boolean isUp() {
        return info().get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP;
    }

    /** The port's own number. */
    int physicalNumber() {
        return number == 0 && !isSwitch(node) ? node.getInt(NodeInfo.LOCAL_PORT) : number;
    }

    /** Whether the requests come in by this port's cable, or it is this host's own. */
    boolean isEntry() {
        return physicalNumber() != 0 && physicalNumber() == node.get(NodeInfo.LOCAL_PORT);
    }

    boolean hasExtendedSpeeds() {
        return (link.capabilities().get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_EXTENDED_SPEEDS) != 0;
    }

    boolean hasExtendedSpeeds2() {
        return PortInfo.hasCapability2(link.capabilities(), PortInfo.HAS_EXTENDED_SPEEDS2);
    }

    /** The fields that ibportstate shows. */
    List<Field<PortInfo>> shown() {
        List<Field<PortInfo>> fields = new ArrayList<>(List.of(
                PortInfo.STATE,
                PortInfo.PHYSICAL_STATE,
                PortInfo.LID,
                PortInfo.SM_LID,
                PortInfo.LMC,
                PortInfo.WIDTH_SUPPORTED,
                PortInfo.WIDTH_ENABLED,
                PortInfo.WIDTH_ACTIVE,
                PortInfo.SPEED_SUPPORTED,
                PortInfo.SPEED_ENABLED,
                PortInfo.SPEED_ACTIVE));
        if (hasExtendedSpeeds()) {
            fields.addAll(List.of(PortInfo.EXT_SPEED_SUPPORTED, PortInfo.EXT_SPEED_ENABLED, PortInfo.EXT_SPEED_ACTIVE));
        }
        if (hasExtendedSpeeds2()) {
            fields.addAll(
                    List.of(PortInfo.EXT2_SPEED_SUPPORTED, PortInfo.EXT2_SPEED_ENABLED, PortInfo.EXT2_SPEED_ACTIVE));
        }
        if (!isSwitch(node) || number == 0) {
            fields.addAll(List.of(PortInfo.M_KEY, PortInfo.M_KEY_LEASE_PERIOD, PortInfo.M_KEY_PROTECT_BITS));
        }
        return fields;
    }

    /** The widest width that both ends support and have enabled. */
    Optional<LinkWidth> bestWidth(PortView peer) {
        return best(
                link.enabledWidths(),
                List.of(link.supportedWidths(), peer.link.enabledWidths(), peer.link.supportedWidths()));
    }

    /** The fastest speed that both ends support and have enabled. */
    Optional<LinkSpeed> bestSpeed(PortView peer) {
        return best(
                link.enabledSpeeds(),
                List.of(link.supportedSpeeds(), peer.link.enabledSpeeds(), peer.link.supportedSpeeds()));
    }

    private static <E extends Enum<E>> Optional<E> best(Set<E> first, List<Set<E>> others) {
        return first.stream()
                .filter(value -> others.stream().allMatch(other -> other.contains(value)))
                .max(Comparator.naturalOrder());
    }
}
