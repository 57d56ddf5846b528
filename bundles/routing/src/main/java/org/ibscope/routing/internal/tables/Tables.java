package org.ibscope.routing.internal.tables;

import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;

/**
 * A fabric's forwarding tables, by the GUIDs of their switches. They are the static form of {@link Forwarding}.
 *
 * @param multicast empty if none was saved
 * @param gaps the tables that are missing or damaged
 */
public record Tables(Map<Guid, UnicastTable> unicast, Map<Guid, MulticastTable> multicast, List<Gap> gaps)
        implements Forwarding {
    @Override
    public Table of(Node theSwitch) {
        Table table = unicast.get(theSwitch.guid());
        return table != null ? table : (lid, owner) -> null;
    }

    /** The highest LID that any has room for. */
    public int top() {
        return unicast.values().stream().mapToInt(UnicastTable::top).max().orElse(0);
    }

    /** A gap for one switch's table. */
    static Gap gap(Node node, String problem, String advice) {
        return new Gap(List.of(new PortId(node.guid(), 0)), problem, advice);
    }
}
