package org.ibscope.discovery.diags;

import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkSpeed.Group;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** iblinkinfo's words for a link's rate, and for the better one that both its ends support. */
final class LinkHints {
    private LinkHints() {}

    static String speed(Group group, int code) {
        return switch (group) {
            case BASE -> PortInfo.SPEED_ACTIVE.text(code);
            case MELLANOX -> "10.0 Gbps (FDR10)";
            case EXTENDED -> PortInfo.EXT_SPEED_ACTIVE.text(code);
            case EXTENDED2 -> PortInfo.EXT2_SPEED_ACTIVE.text(code);
        };
    }

    /** "Could be 4X Could be 53.125 Gbps", with either part possibly empty. */
    static String couldBe(@Nullable LinkSettings near, @Nullable LinkSettings far) {
        if (near == null || far == null) {
            return " ";
        }
        LinkWidth widest = near.supportedWidths().stream()
                .filter(far.supportedWidths()::contains)
                .max(Comparator.naturalOrder())
                .orElse(LinkWidth.X1);
        return (widest == near.active().width() ? "" : "Could be " + PortInfo.WIDTH_ACTIVE.text(widest.code())) + " "
                + speedHint(near, far);
    }

    private static String speedHint(LinkSettings near, LinkSettings far) {
        LinkSpeed active = near.active().speed();
        Set<LinkSpeed> common = near.supportedSpeeds();
        common.retainAll(far.supportedSpeeds());
        LinkSpeed fastest = common.isEmpty() ? LinkSpeed.SDR : Collections.max(common);
        if (fastest == active
                || (active != null && active.group() != fastest.group() && active.compareTo(fastest) > 0)) {
            return "";
        }
        if (fastest == LinkSpeed.FDR10) {
            return "Could be FDR10"
                    + (active == LinkSpeed.QDR ? " (Found link at QDR but expected speed is FDR10)" : "");
        }
        return "Could be " + speed(fastest.group(), fastest.code());
    }
}
