package org.ibscope.mad;

import java.util.Set;
import org.ibscope.mad.LinkSpeed.Group;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/**
 * A port's widths and speeds, read from the attributes that they are spread over.
 *
 * @param capabilities the PortInfo with the capability masks: port 0's on a switch, else the port's own
 * @param mellanox null if it was not read
 */
public record LinkSettings(
        Data<PortInfo> info,
        Data<PortInfo> capabilities,
        @Nullable Data<MlnxExtPortInfo> mellanox) {
    /** In LinkSpeedExtEnabled this is not a mask: it turns the extended speeds off. */
    private static final int EXTENDED_OFF = 30;

    public LinkRate active() {
        int width = info.getInt(PortInfo.WIDTH_ACTIVE);
        if (hasExtended2() && info.get(PortInfo.EXT2_SPEED_ACTIVE) != 0) {
            return new LinkRate(width, Group.EXTENDED2, info.getInt(PortInfo.EXT2_SPEED_ACTIVE));
        }
        if (hasExtended() && info.get(PortInfo.EXT_SPEED_ACTIVE) != 0) {
            return new LinkRate(width, Group.EXTENDED, info.getInt(PortInfo.EXT_SPEED_ACTIVE));
        }
        if (mellanox != null && (mellanox.get(MlnxExtPortInfo.SPEED_ACTIVE) & MlnxExtPortInfo.FDR10) != 0) {
            return new LinkRate(width, Group.MELLANOX, MlnxExtPortInfo.FDR10);
        }
        return new LinkRate(width, Group.BASE, info.getInt(PortInfo.SPEED_ACTIVE));
    }

    public Set<LinkWidth> enabledWidths() {
        return LinkWidth.in(info.get(PortInfo.WIDTH_ENABLED));
    }

    public Set<LinkWidth> supportedWidths() {
        return LinkWidth.in(info.get(PortInfo.WIDTH_SUPPORTED));
    }

    public Set<LinkSpeed> enabledSpeeds() {
        return speeds(
                PortInfo.SPEED_ENABLED,
                MlnxExtPortInfo.SPEED_ENABLED,
                PortInfo.EXT_SPEED_ENABLED,
                PortInfo.EXT2_SPEED_ENABLED);
    }

    public Set<LinkSpeed> supportedSpeeds() {
        return speeds(
                PortInfo.SPEED_SUPPORTED,
                MlnxExtPortInfo.SPEED_SUPPORTED,
                PortInfo.EXT_SPEED_SUPPORTED,
                PortInfo.EXT2_SPEED_SUPPORTED);
    }

    private Set<LinkSpeed> speeds(
            Field<PortInfo> base, Field<MlnxExtPortInfo> vendor, Field<PortInfo> extended, Field<PortInfo> extended2) {
        Set<LinkSpeed> speeds = LinkSpeed.in(Group.BASE, info.get(base));
        if (mellanox != null) {
            speeds.addAll(LinkSpeed.in(Group.MELLANOX, mellanox.get(vendor)));
        }
        if (hasExtended() && info.get(extended) != EXTENDED_OFF) {
            speeds.addAll(LinkSpeed.in(Group.EXTENDED, info.get(extended)));
        }
        if (hasExtended2()) {
            speeds.addAll(LinkSpeed.in(Group.EXTENDED2, info.get(extended2)));
        }
        return speeds;
    }

    private boolean hasExtended() {
        return (capabilities.get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_EXTENDED_SPEEDS) != 0;
    }

    private boolean hasExtended2() {
        return hasExtended() && PortInfo.hasCapability2(capabilities, PortInfo.HAS_EXTENDED_SPEEDS2);
    }
}
