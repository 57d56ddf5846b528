package org.ibscope.sim.internal;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.transport.MadHeader;

/** The subnet administrator. It answers PathRecord queries for paths from the local port. */
final class Administrator {
    private static final int EXACTLY = 2, MTU_4096 = 5;

    private Administrator() {}

    static byte[] answer(SimFabric fabric, Query query) {
        if (!query.isFor(PathRecord.LAYOUT)) {
            return query.refuse(MadHeader.BAD_ATTRIBUTE);
        }
        Data<PathRecord> wanted = query.payload(PathRecord.LAYOUT);
        long mask = MadHeader.SA_COMPONENT_MASK.read(query.mad());
        List<Member<PathRecord>> compared = Stream.<Member<PathRecord>>of(
                        PathRecord.DGID, PathRecord.SGID, PathRecord.DLID, PathRecord.SLID)
                .filter(field -> (mask & field.componentMask()) != 0)
                .toList();
        List<Data<PathRecord>> paths = fabric.nodes.stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(SimPort::isUp)
                .map(port -> path(fabric.local, port))
                .filter(path ->
                        compared.stream().allMatch(field -> path.text(field).equals(wanted.text(field))))
                .toList();
        return switch (query.method()) {
            case MadHeader.GET -> paths.isEmpty() ? query.refuse(MadHeader.NO_RECORDS) : query.answer(paths.get(0));
            case MadHeader.GET_TABLE -> table(query, paths);
            default -> query.refuse(MadHeader.BAD_METHOD);
        };
    }

    private static Data<PathRecord> path(SimPort from, SimPort to) {
        return PathRecord.LAYOUT
                .builder()
                .set(PathRecord.SGID, new Gid(Gid.DEFAULT_PREFIX, from.guid).bytes())
                .set(PathRecord.DGID, new Gid(Gid.DEFAULT_PREFIX, to.guid).bytes())
                .set(PathRecord.SLID, from.lid)
                .set(PathRecord.DLID, to.lid)
                .set(PathRecord.REVERSIBLE, 1)
                .set(PathRecord.P_KEY, 0xffff)
                .set(PathRecord.MTU_SELECTOR, EXACTLY)
                .set(PathRecord.MTU, MTU_4096)
                .build();
    }

    /** As the kernel hands a table over: one header, then the records. An empty one has no record length. */
    private static byte[] table(Query query, List<Data<PathRecord>> records) {
        int start = MadClass.SA.dataOffset();
        int stride = PathRecord.LAYOUT.size();
        byte[] reply = Arrays.copyOf(query.refuse(0), start + records.size() * stride);
        MadHeader.SA_RECORD_STRIDE.write(reply, records.isEmpty() ? 0 : stride / 8);
        for (int i = 0; i < records.size(); i++) {
            System.arraycopy(records.get(i).bytes(), 0, reply, start + i * stride, stride);
        }
        return reply;
    }
}
