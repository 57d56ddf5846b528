package org.ibscope.discovery.diags;

import java.util.List;
import org.ibscope.discovery.internal.chassis.Enclosures;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;

/** The parts of the line that iblinkinfo prints for a port, which other tools of infiniband-diags print too. */
public final class LinkText {
    private final List<Enclosures> enclosures;
    private final NodeNames names;

    /** Takes all the fabrics whose ports it will be asked about. */
    public LinkText(List<Fabric> fabrics, NodeNames names) {
        enclosures = fabrics.stream().map(Enclosures::new).toList();
        this.names = names;
    }

    /** The port's number, and in brackets the one on its chassis. */
    public String number(Port port) {
        int external = enclosures.stream()
                .mapToInt(each -> each.externalPort(port))
                .max()
                .orElse(0);
        return pad(port.number(), 4) + "[" + pad(external == 0 ? "" : external, 2) + "]";
    }

    /** Its rate and states, in parentheses. */
    public String state(Port port) {
        Data<PortInfo> info = port.info();
        if (info == null) {
            return "(not read)";
        }
        String states = pad(info.text(PortInfo.STATE), 6) + "/" + pad(info.text(PortInfo.PHYSICAL_STATE), 8) + ")";
        if (info.get(PortInfo.STATE) == PortInfo.DOWN) {
            return "(" + " ".repeat(14) + states;
        }
        LinkRate rate = port.rate();
        return "(" + pad(info.text(PortInfo.WIDTH_ACTIVE), 3) + " "
                + pad(rate == null ? "unknown" : LinkHints.speed(rate.speedGroup(), rate.speedCode()), 18) + " "
                + states;
    }

    /** The other end of its cable, and the better rate that both ends support. */
    public String farEnd(Port port, boolean withGuid) {
        Port peer = port.peer();
        if (peer == null) {
            return "           [  ] \"\" ( )";
        }
        return (withGuid ? peer.guid() + " " : "") + pad(peer.lid(), 6) + " " + number(peer) + " \""
                + names.asciiName(peer.node().guid(), peer.node().description()) + "\" ("
                + LinkHints.couldBe(port.settings(), peer.settings()) + ")";
    }

    private static String pad(Object value, int width) {
        String text = value.toString();
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }
}
