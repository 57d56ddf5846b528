package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;

/**
 * Carries out the Sets of PortInfo and MlnxExtPortInfo. As on a device, new enabled rates apply at the link's next
 * reset.
 */
final class PortControl {
    /** In LinkSpeedExtEnabled this is not a mask: it turns the extended speeds off. */
    private static final int EXTENDED_OFF = 30;

    /**
     * Maps each "enabled" field to its "supported" field. In a Set, 0 means no change, and all ones mean all
     * supported.
     */
    private static final Map<Field<PortInfo>, Field<PortInfo>> RATES = Map.of(
            PortInfo.WIDTH_ENABLED, PortInfo.WIDTH_SUPPORTED,
            PortInfo.SPEED_ENABLED, PortInfo.SPEED_SUPPORTED,
            PortInfo.EXT_SPEED_ENABLED, PortInfo.EXT_SPEED_SUPPORTED,
            PortInfo.EXT2_SPEED_ENABLED, PortInfo.EXT2_SPEED_SUPPORTED);

    private final SimFabric fabric;
    private final SimPort port;
    private final Data<PortInfo> before;
    private final Data<PortInfo> given;

    private PortControl(SimFabric fabric, SimPort port, Data<PortInfo> given) {
        this.fabric = fabric;
        this.port = port;
        this.given = given;
        before = PortAttributes.portInfo(fabric, port, 0);
    }

    /** Answers any SMP but a Get. */
    static byte[] answer(SimFabric fabric, SimRequest query) {
        if (query.method() != MadHeader.SET || !(query.isFor(PortInfo.LAYOUT) || query.isFor(MlnxExtPortInfo.LAYOUT))) {
            return query.refuse(MadHeader.BAD_METHOD);
        }
        SimPort port = query.port(query.modifier() & ~PortInfo.KNOWS_EXTENDED_SPEEDS);
        if (port == null || query.isRefusedSet()) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        if (query.isFor(PortInfo.LAYOUT)) {
            return new PortControl(fabric, port, query.payload(PortInfo.LAYOUT)).apply()
                    ? query.answer(PortAttributes.portInfo(fabric, port, query.arrival().number))
                    : query.refuse(MadHeader.BAD_VALUE);
        }
        Data<MlnxExtPortInfo> given = query.payload(MlnxExtPortInfo.LAYOUT);
        if ((given.get(MlnxExtPortInfo.STATE_CHANGE_ENABLE) & MlnxExtPortInfo.FDR10) != 0) {
            if ((given.get(MlnxExtPortInfo.SPEED_ENABLED)
                            & ~PortAttributes.mellanox(port).get(MlnxExtPortInfo.SPEED_SUPPORTED))
                    != 0) {
                return query.refuse(MadHeader.BAD_VALUE);
            }
            port.writtenFdr10 = given.get(MlnxExtPortInfo.SPEED_ENABLED);
        }
        return query.answer(PortAttributes.mellanox(port));
    }

    /** Applies the Set. Returns false, and changes nothing, if a value is not valid. */
    private boolean apply() {
        if (!statesAreValid()
                || RATES.keySet().stream().anyMatch(field -> rate(field) < 0)
                || (port.endPort().equals(port) && !setAddress())) {
            return false;
        }
        RATES.keySet().stream()
                .filter(field -> given.get(field) != 0)
                .forEach(field -> port.written.put(field, rate(field)));
        keep(PortInfo.OPERATIONAL_VLS);
        keep(PortInfo.NEIGHBOR_MTU);
        int state = given.getInt(PortInfo.STATE);
        int physical = given.getInt(PortInfo.PHYSICAL_STATE);
        if (physical != 0 || state == PortInfo.DOWN) {
            fabric.traps.reporting(() -> {
                port.disabled = physical == 0 ? port.disabled : physical == PortInfo.DISABLED;
                train();
            });
        } else if (state != 0) {
            port.unmanagedState = state;
        }
        return true;
    }

    private boolean statesAreValid() {
        int state = given.getInt(PortInfo.STATE);
        int physical = given.getInt(PortInfo.PHYSICAL_STATE);
        int now = before.getInt(PortInfo.STATE);
        if (port.number == 0 && (physical != 0 || state == PortInfo.DOWN)) {
            return false;
        }
        return Set.of(0, PortInfo.POLLING, PortInfo.DISABLED).contains(physical)
                && (state <= PortInfo.DOWN
                        || (state == PortInfo.ARMED && now == PortInfo.INITIALIZE)
                        || (state == PortInfo.ACTIVE && now >= PortInfo.ARMED));
    }

    /** The enabled rates that one field asks for, or -1 if the port does not support them. */
    private long rate(Field<PortInfo> field) {
        long value = given.get(field);
        long supported = before.get(requireNonNull(RATES.get(field)));
        if (field.equals(PortInfo.EXT_SPEED_ENABLED) && value == EXTENDED_OFF) {
            return 0;
        }
        return value == field.max() ? supported : (value & ~supported) == 0 ? value : -1;
    }

    private boolean setAddress() {
        if (!fabric.managed) {
            keep(PortInfo.LID);
            keep(PortInfo.LMC);
        } else if ((changes(PortInfo.LID) || changes(PortInfo.LMC))
                && !fabric.subnetOf(port).move(port, given.getInt(PortInfo.LID), given.getInt(PortInfo.LMC))) {
            return false;
        }
        keep(PortInfo.SM_LID);
        keep(PortInfo.M_KEY_LEASE_PERIOD);
        if (changes(PortInfo.M_KEY) || changes(PortInfo.M_KEY_PROTECT_BITS)) {
            port.mKey = given.get(PortInfo.M_KEY);
            port.writtenProtection = given.getInt(PortInfo.M_KEY_PROTECT_BITS);
        }
        return true;
    }

    private boolean changes(Field<PortInfo> field) {
        return given.get(field) != before.get(field);
    }

    private void keep(Field<PortInfo> field) {
        if (changes(field)) {
            port.written.put(field, given.get(field));
        }
    }

    /** The link drops, and comes back at the best rate that both ends have enabled. With none, it stays down. */
    private void train() {
        SimPort peer = port.cable;
        if (peer == null) {
            return;
        }
        Optional<LinkWidth> width = settings(port).enabledWidths().stream()
                .filter(settings(peer).enabledWidths()::contains)
                .max(Comparator.naturalOrder());
        Optional<LinkSpeed> speed = settings(port).enabledSpeeds().stream()
                .filter(settings(peer).enabledSpeeds()::contains)
                .max(Comparator.naturalOrder());
        for (SimPort end : List.of(port, peer)) {
            end.drops++;
            end.unmanagedState = PortInfo.INITIALIZE;
            end.untrained = width.isEmpty() || speed.isEmpty();
            if (width.isPresent() && speed.isPresent() && !end.keepsRate) {
                end.active = LinkRate.of(width.get(), speed.get());
            }
        }
        fabric.routes.invalidate();
    }

    private LinkSettings settings(SimPort end) {
        return new LinkSettings(
                PortAttributes.portInfo(fabric, end, 0),
                PortAttributes.portInfo(fabric, end.endPort(), 0),
                PortAttributes.mellanox(end));
    }
}
