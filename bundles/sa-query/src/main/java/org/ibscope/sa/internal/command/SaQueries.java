package org.ibscope.sa.internal.command;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.sa.SubnetAdmin;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/** What saquery can be asked. Each method reads its arguments at once, and returns the work that needs the SA. */
final class SaQueries {
    /** A bit of the SA's second capability mask. */
    private static final int HAS_MULTICAST_TOP = 1 << 3;

    private final SubnetAdmin sa;
    private final NodeNames names;
    private final boolean showKeys;
    private final RecordPrinter printer;
    private final List<String> conditions;
    private final BiFunction<MadSession, String, Lid> lidOfName;

    /** The records found, and their text. */
    record Result(Layout<?> layout, List<? extends Data<?>> records, Stream<String> text) {}

    /** A name that no node has. */
    static final class UnknownName extends IbException {
        private static final long serialVersionUID = 1;

        UnknownName(InputException cause) {
            super(String.valueOf(cause.getMessage()), cause);
        }
    }

    /** @param conditions those of --where */
    SaQueries(
            SubnetAdmin sa,
            NodeNames names,
            boolean showKeys,
            List<String> conditions,
            BiFunction<MadSession, String, Lid> lidOfName) {
        this.lidOfName = lidOfName;
        this.sa = sa;
        this.names = names;
        this.showKeys = showKeys;
        this.conditions = conditions;
        printer = new RecordPrinter(names, showKeys, false);
    }

    <T> Filter<T> filter(Layout<T> layout) {
        Filter<T> filter = new Filter<>(layout);
        conditions.forEach(filter::where);
        return filter;
    }

    private <T> List<Data<T>> run(MadSession session, Filter<T> filter, int modifier) {
        return filter.run(
                sa,
                session,
                modifier,
                name -> allNodes(session).stream()
                        .filter(node -> RecordPrinter.description(node).equals(name))
                        .findFirst()
                        .map(node -> node.getInt(NodeRecord.LID))
                        .orElseGet(() -> lid(session, name).value()));
    }

    private Lid lid(MadSession session, String name) {
        try {
            return lidOfName.apply(session, name);
        } catch (InputException e) {
            throw new UnknownName(e);
        }
    }

    private List<Data<NodeRecord>> allNodes(MadSession session) {
        return sa.table(session, NodeRecord.LAYOUT.builder());
    }

    Function<MadSession, Result> classPortInfo() {
        if (!conditions.isEmpty()) {
            throw new InputException("--where does not go with ClassPortInfo");
        }
        return session -> {
            Data<ClassPortInfo> info = sa.classPortInfo(session);
            return new Result(ClassPortInfo.LAYOUT, List.of(info), Stream.of(printer.classPortInfo(info)));
        };
    }

    <T> Function<MadSession, Result> table(Table<T> table, Filter<T> filter) {
        return session -> {
            boolean multicastTop = table.equals(Table.SWITCHES)
                    && (sa.classPortInfo(session).get(ClassPortInfo.CAPABILITY_MASK2) & HAS_MULTICAST_TOP) != 0;
            RecordPrinter own = new RecordPrinter(names, showKeys, multicastTop);
            List<Data<T>> records = run(session, filter, 0);
            return new Result(
                    table.layout(),
                    records,
                    records.stream().map(record -> table.text().apply(own, record)));
        };
    }

    /** @param view the letter of the option that asked for it */
    Function<MadSession, Result> nodes(char view, @Nullable String operand) {
        Filter<NodeRecord> filter = filter(NodeRecord.LAYOUT);

        Function<Data<NodeRecord>, String> text = switch (view) {
            case 'L', 'l' -> node -> node.get(NodeRecord.LID) + "\n";
            case 'G' -> node -> RecordPrinter.portGuid(node) + "\n";
            case 'O', 'U' -> node -> printer.name(node) + "\n";
            case 'D' ->
                node -> String.format(Locale.ROOT, "%6d  \"%s\"\n", node.get(NodeRecord.LID), printer.name(node));
            default -> printer::node;
        };
        return session -> {
            Predicate<Data<NodeRecord>> wanted = selection(session, view, operand);
            List<Data<NodeRecord>> records = run(session, filter, 0).stream()
                    .filter(wanted)
                    .limit(view == 'l' ? 1 : Long.MAX_VALUE)
                    .toList();
            return new Result(
                    NodeRecord.LAYOUT,
                    records,
                    Stream.concat(
                            Stream.of(view == 'D' ? "   LID \"name\"\n================\n" : ""),
                            records.stream().map(text)));
        };
    }

    private Predicate<Data<NodeRecord>> selection(MadSession session, char view, @Nullable String operand) {
        if (view == 'D') {
            return node -> node.get(NodeRecord.INFO.field(NodeInfo.NODE_TYPE)) == NodeType.CA.code();
        }
        if (operand == null) {
            return node -> true;
        }
        if (view == 'O') {
            Lid lid = Lid.isName(operand) ? lid(session, operand) : Lid.parse(operand);
            return node -> node.get(NodeRecord.LID) == lid.value();
        }
        if (view == 'U') {
            Guid guid = Guid.parse(operand);
            return node -> RecordPrinter.portGuid(node).equals(guid);
        }
        return node -> RecordPrinter.description(node).equals(operand)
                || printer.name(node).equals(operand);
    }

    Function<MadSession, Result> managers() {
        List<Filter<PortInfoRecord>> filters = Stream.of(PortInfo.IS_SM, PortInfo.SM_DISABLED)
                .map(bit -> {
                    Filter<PortInfoRecord> filter = filter(PortInfoRecord.LAYOUT);
                    filter.set(PortInfoRecord.INFO.field(PortInfo.CAPABILITY_MASK), bit.toString());
                    return filter;
                })
                .toList();
        return session -> {
            List<List<Data<PortInfoRecord>>> found = filters.stream()
                    .map(filter -> run(session, filter, PortInfoRecord.ANY_WITH_CAPABILITIES))
                    .toList();
            IntFunction<String> text = index ->
                    found.get(index).stream().map(printer::briefPortInfo).collect(Collectors.joining());
            return new Result(
                    PortInfoRecord.LAYOUT,
                    found.stream().flatMap(List::stream).toList(),
                    Stream.of("IsSM ports\n", text.apply(0), "\nIsSMdisabled ports\n", text.apply(1)));
        };
    }

    Function<MadSession, Result> groups() {
        return table(
                new Table<>("", McMemberRecord.LAYOUT, List.of(), RecordPrinter::group), filter(McMemberRecord.LAYOUT));
    }

    /** @param group an MLID, or null for all groups */
    Function<MadSession, Result> members(@Nullable String group) {
        Filter<McMemberRecord> filter = filter(McMemberRecord.LAYOUT);
        long mlid = group == null ? 0 : Numbers.parse("MLID", group, 0, McMemberRecord.MLID.max());
        return session -> {
            List<Data<McMemberRecord>> records = run(session, filter, 0).stream()
                    .filter(record -> mlid == 0 || record.get(McMemberRecord.MLID) == mlid)
                    .toList();
            Map<Guid, String> nameOfPort = allNodes(session).stream()
                    .collect(Collectors.toMap(RecordPrinter::portGuid, printer::name, (first, second) -> first));
            return new Result(McMemberRecord.LAYOUT, records, records.stream().map(record -> {
                String name = nameOfPort.getOrDefault(
                        Gid.of(record.get(McMemberRecord.PORT_GID)).guid(), "<unknown>");
                return mlid == 0
                        ? printer.namedMember(record, name)
                        : "\t\tPortGid................." + record.text(McMemberRecord.PORT_GID) + " (" + name + ")\n";
            }));
        };
    }
}
