package org.ibscope.sim.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.MulticastForwardingTable;
import org.ibscope.mad.transport.MadHeader;

/** The multicast groups, each carried by a tree of shortest routes to the subnet manager's switch. */
final class Multicast {
    static final int MAX_GROUPS = 1024;

    private static final int PORTS_PER_POSITION = MulticastForwardingTable.PORT_MASKS.width();
    private static final int BLOCK = MulticastForwardingTable.PORT_MASKS.length();

    private final SimFabric fabric;
    private final SortedMap<Integer, Set<SimPort>> groups = new TreeMap<>();

    /** Each group's tree by MLID. This cache is dropped when the routes change. */
    private final Map<Integer, Set<SimPort>> trees = new HashMap<>();

    private int treesAt = -1;

    Multicast(SimFabric fabric) {
        this.fabric = fabric;
    }

    void join(int mlid, SimPort port) {
        groups.computeIfAbsent(mlid, unused -> new LinkedHashSet<>()).add(port);
    }

    /** One record for each member. An untrusted caller gets one for each group instead, without its members. */
    Stream<Data<McMemberRecord>> members(SimSubnet subnet, boolean trusted) {
        return groups.entrySet().stream().flatMap(group -> {
            int mlid = group.getKey();
            Data.Builder<McMemberRecord> record = McMemberRecord.LAYOUT
                    .builder()
                    .set(
                            McMemberRecord.MGID,
                            new Gid(
                                            0xff12401bffff0000L,
                                            new Guid(
                                                    mlid == MftRecord.FIRST_MLID
                                                            ? 0xffffffffL
                                                            : mlid - MftRecord.FIRST_MLID))
                                    .bytes())
                    .set(McMemberRecord.Q_KEY, 0xb1b)
                    .set(McMemberRecord.MLID, mlid)
                    .set(McMemberRecord.P_KEY, 0xffff)
                    .set(McMemberRecord.SCOPE, 2)
                    .set(McMemberRecord.MTU_SELECTOR, Selectors.EXACTLY)
                    .set(McMemberRecord.MTU, 4)
                    .set(McMemberRecord.RATE_SELECTOR, Selectors.EXACTLY)
                    .set(McMemberRecord.RATE, Selectors.rateCode(SimPort.DEFAULT_RATE))
                    .set(McMemberRecord.LIFE_SELECTOR, Selectors.EXACTLY)
                    .set(McMemberRecord.LIFE, Selectors.PACKET_LIFE);
            return trusted
                    ? group.getValue().stream()
                            .filter(port -> subnet.equals(port.subnet))
                            .filter(SimPort::isUp)
                            .map(port -> record.set(
                                            McMemberRecord.PORT_GID, port.gid().bytes())
                                    .set(McMemberRecord.JOIN_STATE, 1)
                                    .build())
                    : Stream.of(record.build());
        });
    }

    /** The highest MLID in use. */
    private int top() {
        return groups.isEmpty() ? MftRecord.FIRST_MLID - 1 : groups.lastKey();
    }

    /** Every block of the switches' tables, up to the highest MLID in use. */
    Stream<Data<MftRecord>> tables(Stream<SimPort> switches) {
        int blocks = Math.floorDiv(top() - MftRecord.FIRST_MLID, BLOCK) + 1;
        return switches.flatMap(management -> IntStream.range(
                        0, MulticastForwardingTable.positions(management.node.model.portCount()) * blocks)
                .mapToObj(index -> {
                    Data.Builder<MftRecord> record = MftRecord.LAYOUT
                            .builder()
                            .set(MftRecord.LID, management.lid)
                            .set(MftRecord.POSITION, index / blocks)
                            .set(MftRecord.BLOCK, index % blocks);
                    return fill(record, MftRecord.PORT_MASKS, management.node, index % blocks, index / blocks);
                }));
    }

    /** Answers for one block of a switch's table. */
    byte[] answer(SimRequest query) {
        int block = query.modifier() & 0x1ff;
        int position = query.modifier() >>> 28;
        return position >= MulticastForwardingTable.positions(query.node().model.portCount())
                ? query.refuse(MadHeader.BAD_VALUE)
                : query.answer(fill(
                        MulticastForwardingTable.LAYOUT.builder(),
                        MulticastForwardingTable.PORT_MASKS,
                        query.node(),
                        block,
                        position));
    }

    private <T> Data<T> fill(Data.Builder<T> data, ArrayField<T> masks, SimNode node, int block, int position) {
        if (treesAt != fabric.routes.changes()) {
            treesAt = fabric.routes.changes();
            groups.forEach((mlid, members) -> trees.put(mlid, tree(members)));
        }
        for (int i = 0; i < BLOCK; i++) {
            Set<SimPort> tree = trees.get(MftRecord.FIRST_MLID + block * BLOCK + i);
            if (tree == null) {
                continue;
            }
            data.set(
                    masks,
                    i,
                    Arrays.stream(node.ports)
                            .filter(port -> port.number / PORTS_PER_POSITION == position && tree.contains(port))
                            .mapToInt(port -> 1 << (port.number % PORTS_PER_POSITION))
                            .sum());
        }
        return data.build();
    }

    /** The switch ports that forward a group's packets. */
    private Set<SimPort> tree(Set<SimPort> members) {
        Set<SimPort> ports = new HashSet<>();
        for (SimPort member : members) {
            SimPort manager = fabric.manager(member);
            SimPort root = manager.node.isSwitch() ? manager : manager.peer();
            SimPort at = member.node.isSwitch() ? member : member.peer();
            while (root != null && at != null && at.node.isSwitch() && ports.add(at) && !at.node.equals(root.node)) {
                SimPort up = fabric.routes.outPort(at.node, root.endPort(), 0);
                at = up != null && ports.add(up) ? up.peer() : null;
            }
        }
        return ports;
    }
}
