package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.ibscope.mad.Gid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkSpeed.Group;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;

/** The attributes that describe a simulated port's link. */
final class PortAttributes {
    /** 0x848 announces traps, SL mapping and a system image GUID. */
    private static final int CAPABILITIES = 0x848 | PortInfo.HAS_EXTENDED_SPEEDS | PortInfo.HAS_MASK2;
    /** 0x430 announces the width 2x and the speeds HDR and NDR. */
    private static final int CAPABILITIES2 = 0x430 | PortInfo.HAS_PORT_INFO_EXTENDED | PortInfo.HAS_EXTENDED_SPEEDS2;

    static final int MTU_4096 = 5;
    private static final int EIGHT_LANES = 4, RS_FEC = 2;

    private PortAttributes() {}

    static Data<PortInfo> portInfo(SimFabric fabric, SimPort port, int arrival) {
        Data.Builder<PortInfo> info = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.LOCAL_PORT, arrival)
                .set(
                        PortInfo.STATE,
                        !port.isUp() ? PortInfo.DOWN : fabric.managed ? PortInfo.ACTIVE : port.unmanagedState)
                .set(
                        PortInfo.PHYSICAL_STATE,
                        port.isUp() ? PortInfo.LINK_UP : port.disabled ? PortInfo.DISABLED : PortInfo.POLLING)
                .set(PortInfo.LINK_DOWN_DEFAULT, PortInfo.POLLING)
                .set(PortInfo.MTU_CAP, MTU_4096)
                .set(PortInfo.NEIGHBOR_MTU, MTU_4096)
                .set(PortInfo.VL_CAP, EIGHT_LANES)
                .set(PortInfo.OPERATIONAL_VLS, EIGHT_LANES)
                .set(PortInfo.VL_ARBITRATION_HIGH_CAP, 8)
                .set(PortInfo.VL_ARBITRATION_LOW_CAP, 8)
                .set(PortInfo.VL_STALL_COUNT, 7)
                .set(PortInfo.HOQ_LIFE, 16);
        if (port.enforcesPartitions()) {
            info.set(PortInfo.ENFORCE_INBOUND, 1).set(PortInfo.ENFORCE_OUTBOUND, 1);
        }
        if (port.endPort().equals(port)) {
            info.set(PortInfo.M_KEY, port.mKey)
                    .set(PortInfo.M_KEY_PROTECT_BITS, port.protection())
                    .set(PortInfo.GID_PREFIX, Gid.DEFAULT_PREFIX)
                    .set(PortInfo.LID, fabric.lidOf(port))
                    .set(PortInfo.LMC, fabric.managed ? port.lmc : 0)
                    .set(PortInfo.SM_LID, fabric.smLid(port))
                    .set(
                            PortInfo.CAPABILITY_MASK,
                            CAPABILITIES | (fabric.managed && port.equals(fabric.manager(port)) ? PortInfo.IS_SM : 0))
                    .set(PortInfo.CAPABILITY_MASK2, CAPABILITIES2)
                    .set(PortInfo.GUID_CAP, 8)
                    .set(
                            PortInfo.P_KEY_VIOLATIONS,
                            Math.min(0xffff, port.counters.get(PortInfo.P_KEY_VIOLATIONS.name(), fabric.now())))
                    .set(PortInfo.SUBNET_TIMEOUT, 18)
                    .set(PortInfo.RESPONSE_TIME, 16);
        }
        info.set(PortInfo.WIDTH_SUPPORTED, widthsUpTo(port.supported))
                .set(PortInfo.WIDTH_ENABLED, widthsUpTo(port.enabled))
                .set(PortInfo.WIDTH_ACTIVE, port.active.widthCode());
        speeds(info, port, Group.BASE, PortInfo.SPEED_SUPPORTED, PortInfo.SPEED_ENABLED, PortInfo.SPEED_ACTIVE);
        speeds(
                info,
                port,
                Group.EXTENDED,
                PortInfo.EXT_SPEED_SUPPORTED,
                PortInfo.EXT_SPEED_ENABLED,
                PortInfo.EXT_SPEED_ACTIVE);
        speeds(
                info,
                port,
                Group.EXTENDED2,
                PortInfo.EXT2_SPEED_SUPPORTED,
                PortInfo.EXT2_SPEED_ENABLED,
                PortInfo.EXT2_SPEED_ACTIVE);
        port.written.forEach((field, value) -> {
            // While a subnet manager runs, the LID and LMC are the ones that it has assigned.
            if (!fabric.managed || !(field.equals(PortInfo.LID) || field.equals(PortInfo.LMC))) {
                info.set(field, value);
            }
        });
        return info.build();
    }

    static Data<MlnxExtPortInfo> mellanox(SimPort port) {
        Data.Builder<MlnxExtPortInfo> info = MlnxExtPortInfo.LAYOUT.builder();
        speeds(
                info,
                port,
                Group.MELLANOX,
                MlnxExtPortInfo.SPEED_SUPPORTED,
                MlnxExtPortInfo.SPEED_ENABLED,
                MlnxExtPortInfo.SPEED_ACTIVE);
        if (port.writtenFdr10 != null) {
            info.set(MlnxExtPortInfo.SPEED_ENABLED, port.writtenFdr10);
        }
        return info.build();
    }

    static Data<PortInfoExtended> extended(SimPort port) {
        boolean fec = requireNonNull(port.active.speed()).compareTo(LinkSpeed.EDR) >= 0;
        return PortInfoExtended.LAYOUT
                .builder()
                .set(PortInfoExtended.CAPABILITY_MASK, 1)
                .set(PortInfoExtended.FEC_ACTIVE, fec ? RS_FEC : 0)
                .build();
    }

    /**
     * As on devices, a speed field that is too old for the link shows its highest value: LinkSpeedActive has QDR for
     * HDR.
     */
    private static <T> void speeds(
            Data.Builder<T> info, SimPort port, Group group, Field<T> supported, Field<T> enabled, Field<T> active) {
        boolean overridden = group == Group.MELLANOX && port.active.speedGroup() != group;
        info.set(supported, speedsUpTo(port.supported, group)).set(enabled, speedsUpTo(port.enabled, group));
        info.set(active, overridden ? 0 : Integer.highestOneBit(speedsUpTo(port.active, group)));
    }

    private static int speedsUpTo(LinkRate rate, Group group) {
        return Arrays.stream(LinkSpeed.values())
                .filter(speed -> speed.group() == group && speed.compareTo(requireNonNull(rate.speed())) <= 0)
                .mapToInt(LinkSpeed::code)
                .sum();
    }

    private static int widthsUpTo(LinkRate rate) {
        return Arrays.stream(LinkWidth.values())
                .filter(width -> width.compareTo(requireNonNull(rate.width())) <= 0)
                .mapToInt(LinkWidth::code)
                .sum();
    }
}
