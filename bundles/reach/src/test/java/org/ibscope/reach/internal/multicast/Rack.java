package org.ibscope.reach.internal.multicast;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;

/** One switch with room for ten groups, and hosts h1, h2 and so on. The first is the one that asks. */
public final class Rack {
    private static final Guid SWITCH = new Guid(100);

    private final FabricBuilder fabric = new FabricBuilder();
    private final FabricBuilder.NodeBuilder leaf = fabric.node(SWITCH, NodeType.SWITCH, 8)
            .description("leaf")
            .switchInfo(SwitchInfo.LAYOUT
                    .builder()
                    .set(SwitchInfo.MULTICAST_FDB_CAP, 10)
                    .set(SwitchInfo.PARTITION_ENFORCE_CAP, 32)
                    .build());
    private final Map<PortId, Set<Integer>> keys = new HashMap<>();

    /** Its GUID, its LID and its switch port are its number. */
    public Rack host(int lanes, int mtuCode, Integer... own) {
        int number = keys.size() + 1;
        Data<PortInfo> info = PortInfo.LAYOUT
                .builder()
                .set(PortInfo.LID, number)
                .set(PortInfo.STATE, PortInfo.ACTIVE)
                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                .set(PortInfo.WIDTH_ACTIVE, (lanes == 4 ? LinkWidth.X4 : LinkWidth.X1).code())
                .set(PortInfo.SPEED_ACTIVE, LinkSpeed.QDR.code())
                .set(PortInfo.NEIGHBOR_MTU, mtuCode)
                .build();
        PortId id = new PortId(new Guid(number), 1);
        fabric.node(id.node(), NodeType.CA, 1)
                .description("h" + number)
                .port(1)
                .guid(id.node())
                .info(info);
        leaf.port(number).info(info);
        fabric.connect(id, new PortId(SWITCH, number));
        keys.put(id, Set.of(own));
        return this;
    }

    /** Call it after the last host. */
    public Rack enforcing(int port, Integer... allowed) {
        leaf.port(port)
                .info(PortInfo.LAYOUT
                        .builder()
                        .set(PortInfo.STATE, PortInfo.ACTIVE)
                        .set(PortInfo.ENFORCE_INBOUND, 1)
                        .build());
        keys.put(new PortId(SWITCH, port), Set.of(allowed));
        return this;
    }

    public Snapshot with(Group... groups) {
        return Snapshot.of(fabric.origin(new PortId(new Guid(1), 1)).build())
                .with(Partitions.class, new Partitions(keys))
                .with(Groups.class, new Groups(List.of(groups), ""));
    }

    /** With MTU 2048. */
    public static Group broadcast(int partition, int rateCode) {
        return new Group(
                Gid.parse("ff12:401b:%x::ffff:ffff".formatted(partition | Partitions.FULL)),
                0xc000,
                partition,
                4,
                rateCode,
                List.of());
    }

    /** A group that IPoIB makes for an address. */
    static Group passing(int number, int rateCode, Guid... receivers) {
        return new Group(
                Gid.parse("ff12:601b:ffff::%x".formatted(number)),
                0xc000 + number,
                0x7fff,
                4,
                rateCode,
                List.of(receivers));
    }
}
