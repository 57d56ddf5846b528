package org.ibscope.sa.internal.command;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.GuidInfoRecord;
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

/**
 * One of saquery's queries.
 *
 * @param operands for each operand, the fields that its parts between slashes stand for; a part that begins one is a LID
 */
record Table<T>(
        String alias,
        Layout<T> layout,
        List<List<Member<T>>> operands,
        BiFunction<RecordPrinter, Data<T>, String> text) {
    static final Table<NodeRecord> NODES =
            new Table<>("NR", NodeRecord.LAYOUT, List.of(List.of(NodeRecord.LID)), RecordPrinter::node);
    static final Table<PortInfoRecord> PORTS = new Table<>(
            "PIR",
            PortInfoRecord.LAYOUT,
            List.of(List.of(PortInfoRecord.LID, PortInfoRecord.PORT, PortInfoRecord.OPTIONS)),
            RecordPrinter::portInfo);
    static final Table<SwitchInfoRecord> SWITCHES = new Table<>(
            "SWIR", SwitchInfoRecord.LAYOUT, List.of(List.of(SwitchInfoRecord.LID)), RecordPrinter::switchInfo);
    static final Table<PathRecord> PATHS = new Table<>("PR", PathRecord.LAYOUT, List.of(), RecordPrinter::path);
    static final Table<McMemberRecord> MEMBERS =
            new Table<>("MCMR", McMemberRecord.LAYOUT, List.of(), RecordPrinter::member);
    static final Table<ServiceRecord> SERVICES =
            new Table<>("SR", ServiceRecord.LAYOUT, List.of(), RecordPrinter::service);
    static final Table<InformInfoRecord> SUBSCRIPTIONS = new Table<>(
            "IIR",
            InformInfoRecord.LAYOUT,
            List.of(List.of(InformInfoRecord.SUBSCRIBER_GID)),
            RecordPrinter::subscription);
    static final Table<LinkRecord> LINKS = new Table<>(
            "LR",
            LinkRecord.LAYOUT,
            List.of(List.of(LinkRecord.FROM_LID, LinkRecord.FROM_PORT), List.of(LinkRecord.TO_LID, LinkRecord.TO_PORT)),
            RecordPrinter::link);

    private static final List<Table<?>> ALL = List.of(
            NODES,
            PORTS,
            SWITCHES,
            PATHS,
            MEMBERS,
            SERVICES,
            SUBSCRIPTIONS,
            LINKS,
            new Table<>("SMIR", SmInfoRecord.LAYOUT, List.of(List.of(SmInfoRecord.LID)), RecordPrinter::smInfo),
            block(
                    "SL2VL",
                    SlToVlRecord.LAYOUT,
                    List.of(SlToVlRecord.LID, SlToVlRecord.IN_PORT, SlToVlRecord.OUT_PORT),
                    TablePrinter::slToVl),
            block(
                    "PKTR",
                    PKeyRecord.LAYOUT,
                    List.of(PKeyRecord.LID, PKeyRecord.PORT, PKeyRecord.BLOCK),
                    TablePrinter::pKeys),
            block(
                    "VLAR",
                    VlArbitrationRecord.LAYOUT,
                    List.of(VlArbitrationRecord.LID, VlArbitrationRecord.PORT, VlArbitrationRecord.BLOCK),
                    TablePrinter::arbitration),
            block("LFTR", LftRecord.LAYOUT, List.of(LftRecord.LID, LftRecord.BLOCK), TablePrinter::unicast),
            block(
                    "MFTR",
                    MftRecord.LAYOUT,
                    List.of(MftRecord.LID, MftRecord.POSITION, MftRecord.BLOCK),
                    TablePrinter::multicast),
            block(
                    "GIR",
                    GuidInfoRecord.LAYOUT,
                    List.of(GuidInfoRecord.LID, GuidInfoRecord.BLOCK),
                    TablePrinter::guids));

    private static <T> Table<T> block(
            String alias, Layout<T> layout, List<Member<T>> operand, Function<Data<T>, String> text) {
        return new Table<>(alias, layout, List.of(operand), (printer, record) -> text.apply(record));
    }

    static Optional<Table<?>> named(String name) {
        return ALL.stream()
                .filter(table -> table.alias.equalsIgnoreCase(name)
                        || table.layout.name().equalsIgnoreCase(name))
                .findAny();
    }
}
