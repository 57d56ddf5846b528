package org.ibscope.sim.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.GuidInfoRecord;
import org.ibscope.mad.sa.InformInfo;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.LftRecord;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PKeyRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SlToVlRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.sa.VlArbitrationRecord;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** The subnet administrator. As in OpenSM, SM_Key 1 sees everything, 0 sees less, and any other key gets no answer. */
final class Administrator {
    private static final long KEY = 1;
    private static final Layout<ClassPortInfo> CLASS_PORT_INFO = ClassPortInfo.LAYOUT.inClass(MadClass.SA);
    /** ClassPortInfo's bits for: it can match single bits of a port's capability mask; it reports MulticastFDBTop. */
    private static final int CAPABILITIES = 1 << 13, CAPABILITIES2 = 1 << 3;

    private record Table<T>(Layout<T> layout, Function<SaMatcher<T>, Stream<Data<T>>> records) {}

    private Administrator() {}

    static byte @Nullable [] answer(SimFabric fabric, SimRequest query) {
        long key = MadHeader.SM_KEY.read(query.mad());
        if (key != 0 && key != KEY) {
            return null;
        }
        if (query.method() == MadHeader.SET && query.isFor(InformInfo.LAYOUT)) {
            return fabric.traps.inform(query);
        }
        if (query.method() != MadHeader.GET && query.method() != MadHeader.GET_TABLE) {
            return query.refuse(MadHeader.BAD_METHOD);
        }
        if (query.isFor(CLASS_PORT_INFO)) {
            return query.answer(CLASS_PORT_INFO
                    .builder()
                    .set(ClassPortInfo.BASE_VERSION, 1)
                    .set(ClassPortInfo.CLASS_VERSION, MadClass.SA.version())
                    .set(ClassPortInfo.CAPABILITY_MASK, CAPABILITIES)
                    .set(ClassPortInfo.CAPABILITY_MASK2, CAPABILITIES2)
                    .set(ClassPortInfo.RESPONSE_TIME, 16)
                    .build());
        }
        SaTables sa = new SaTables(fabric, fabric.manager(query.arrival()), key == KEY);
        return Stream.<Table<?>>of(
                        new Table<>(NodeRecord.LAYOUT, sa::nodes),
                        new Table<>(PortInfoRecord.LAYOUT, match -> sa.ports(match, query.modifier())),
                        new Table<>(SlToVlRecord.LAYOUT, sa::slToVl),
                        new Table<>(PKeyRecord.LAYOUT, sa::pKeys),
                        new Table<>(VlArbitrationRecord.LAYOUT, sa::arbitration),
                        new Table<>(
                                InformInfoRecord.LAYOUT,
                                match -> Stream.concat(
                                        sa.subscriptions(), fabric.traps.records(fabric.manager(query.arrival())))),
                        new Table<>(LinkRecord.LAYOUT, sa::links),
                        new Table<>(ServiceRecord.LAYOUT, match -> sa.services()),
                        new Table<>(PathRecord.LAYOUT, sa::paths),
                        new Table<>(McMemberRecord.LAYOUT, sa::members),
                        new Table<>(LftRecord.LAYOUT, sa::unicast),
                        new Table<>(MftRecord.LAYOUT, sa::multicast),
                        new Table<>(GuidInfoRecord.LAYOUT, sa::guids),
                        new Table<>(SwitchInfoRecord.LAYOUT, sa::switchInfo),
                        new Table<>(SmInfoRecord.LAYOUT, sa::managers))
                .filter(table -> query.isFor(table.layout))
                .findAny()
                .map(table -> answer(fabric, query, table))
                .orElseGet(() -> query.refuse(MadHeader.BAD_ATTRIBUTE));
    }

    private static <T> byte[] answer(SimFabric fabric, SimRequest query, Table<T> table) {
        SaMatcher<T> match = new SaMatcher<>(fabric, query, table.layout);
        List<Data<T>> records;
        try {
            records = match.filter(table.records.apply(match));
        } catch (SaTables.Refusal e) {
            return query.refuse(e.status);
        }
        if (query.method() == MadHeader.GET) {
            return records.size() == 1
                    ? query.answer(records.get(0))
                    : query.refuse(records.isEmpty() ? MadHeader.NO_RECORDS : MadHeader.TOO_MANY_RECORDS);
        }
        // The kernel joins RMPP segments, so a table arrives as one header and then the records, padded to 8 bytes.
        int start = MadClass.SA.dataOffset();
        int stride = (table.layout.size() + 7) / 8 * 8;
        byte[] reply = Arrays.copyOf(Arrays.copyOf(query.refuse(0), start), start + records.size() * stride);
        MadHeader.SA_RECORD_STRIDE.write(reply, records.isEmpty() ? 0 : stride / 8);
        for (int i = 0; i < records.size(); i++) {
            System.arraycopy(records.get(i).bytes(), 0, reply, start + i * stride, table.layout.size());
        }
        return reply;
    }
}
