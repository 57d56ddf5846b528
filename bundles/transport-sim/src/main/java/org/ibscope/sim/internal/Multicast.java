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
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;

/** The multicast groups, each carried by a tree of shortest routes to the subnet manager's switch. */
final class Multicast {
    static final int MAX_GROUPS = 1024;

    private static final int PORTS_PER_POSITION = 16;

    private final SimFabric fabric;
    private final SortedMap<Integer, Set<SimPort>> groups = new TreeMap<>();

    Multicast(SimFabric fabric) {
        this.fabric = fabric;
    }

    void join(int mlid, SimPort port) {
        groups.computeIfAbsent(mlid, unused -> new LinkedHashSet<>()).add(port);
    }

    /** A record for each member, or for an untrusted asker one for each group, which does not say who is in it. */
    Stream<Data<McMemberRecord>> members(boolean trusted) {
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
                            .filter(SimPort::isUp)
                            .map(port -> record.set(
                                            McMemberRecord.PORT_GID, port.gid().bytes())
                                    .set(McMemberRecord.JOIN_STATE, 1)
                                    .build())
                    : Stream.of(record.build());
        });
    }

    /** Every block of the switches' tables, up to the highest MLID in use. */
    Stream<Data<MftRecord>> tables(Stream<SimPort> switches) {
        Map<Integer, Set<SimPort>> trees = new HashMap<>();
        groups.forEach((mlid, members) -> trees.put(mlid, tree(members)));
        int size = MftRecord.PORT_MASKS.length();
        int blocks = groups.isEmpty() ? 0 : (groups.lastKey() - MftRecord.FIRST_MLID) / size + 1;
        return switches.flatMap(management -> IntStream.range(
                        0, (management.node.model.portCount() / PORTS_PER_POSITION + 1) * blocks)
                .mapToObj(index -> {
                    int position = index / blocks;
                    int block = index % blocks;
                    Data.Builder<MftRecord> record = MftRecord.LAYOUT
                            .builder()
                            .set(MftRecord.LID, management.lid)
                            .set(MftRecord.POSITION, position)
                            .set(MftRecord.BLOCK, block);
                    for (int i = 0; i < size; i++) {
                        Set<SimPort> tree = trees.getOrDefault(MftRecord.FIRST_MLID + block * size + i, Set.of());
                        record.set(
                                MftRecord.PORT_MASKS,
                                i,
                                Arrays.stream(management.node.ports)
                                        .filter(port ->
                                                port.number / PORTS_PER_POSITION == position && tree.contains(port))
                                        .mapToInt(port -> 1 << (port.number % PORTS_PER_POSITION))
                                        .sum());
                    }
                    return record.build();
                }));
    }

    /** The switch ports that forward a group's packets. */
    private Set<SimPort> tree(Set<SimPort> members) {
        Set<SimPort> ports = new HashSet<>();
        SimPort root = fabric.local.node.isSwitch() ? fabric.local : fabric.local.peer();
        for (SimPort member : members) {
            SimPort at = member.node.isSwitch() ? member : member.peer();
            while (root != null && at != null && at.node.isSwitch() && ports.add(at) && !at.node.equals(root.node)) {
                SimPort up = fabric.routes.outPort(at.node, root.endPort(), 0);
                at = up != null && ports.add(up) ? up.peer() : null;
            }
        }
        return ports;
    }
}
