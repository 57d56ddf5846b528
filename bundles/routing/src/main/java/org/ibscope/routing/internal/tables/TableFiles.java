package org.ibscope.routing.internal.tables;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/** Matches saved tables with a fabric, and says which are missing, damaged or from another time. */
public final class TableFiles {
    private static final String SAVE_AGAIN =
            "Save the topology and the tables again, one right after the other: ibnetdiscover, then dump_fts.";

    private final Fabric fabric;
    private final LidOwners lids;
    private final List<Gap> gaps = new ArrayList<>();

    private TableFiles(Fabric fabric) {
        this.fabric = fabric;
        lids = new LidOwners(fabric);
    }

    /** Reads a file, or the files in a folder. */
    public static Tables read(Path path, Fabric fabric) {
        return read(path).apply(fabric);
    }

    /** The same in two steps, for a fabric that is yet to be scanned. */
    public static Function<Fabric, Tables> read(Path path) {
        TableParser parser = new TableParser();
        List<Path> files = UserFiles.filesAt(path);
        // The folder of ibdiagnet or OpenSM holds much else, and may have the same tables in another form.
        List<Path> fdbs =
                files.stream().filter(file -> file.toString().endsWith(".fdbs")).toList();
        (fdbs.isEmpty() ? files : fdbs).forEach(parser::read);
        if (parser.unicast.isEmpty()) {
            throw new InputException(
                    path
                            + " holds no unicast forwarding table: no line begins with 'Unicast lids', as in the output of ibroute and dump_fts, or has 'dump_ucast_routes', as in an .fdbs file");
        }
        return fabric -> new TableFiles(fabric).match(path, parser);
    }

    private Tables match(Path path, TableParser parser) {
        Map<Guid, SavedUnicast> unicast = bySwitch(parser.unicast, "unicast", lids.highest());
        if (unicast.isEmpty()) {
            throw new InputException(
                    "the tables in " + path + " are of another fabric: the topology has none of their switches");
        }
        unicast.values().forEach(this::checkRange);
        checkLastLid(unicast.values());
        checkOwners(parser.owners);
        Map<Guid, SavedMulticast> multicast = bySwitch(parser.multicast, "multicast", Integer.MAX_VALUE);
        multicast.values().forEach(saved -> saved.doubt(MftRecord.FIRST_MLID, saved.heading.first() - 1));
        reportMissing(unicast.keySet(), "unicast", path);
        if (!multicast.isEmpty()) {
            reportMissing(multicast.keySet(), "multicast", path);
        }
        return new Tables(contents(unicast, SavedUnicast::table), contents(multicast, saved -> saved.table), gaps);
    }

    /** In the order of the files. */
    private static <S, T> Map<Guid, T> contents(Map<Guid, S> saved, Function<S, T> table) {
        Map<Guid, T> tables = new LinkedHashMap<>();
        saved.forEach((guid, each) -> tables.put(guid, table.apply(each)));
        return tables;
    }

    private <T extends SavedTable> Map<Guid, T> bySwitch(List<T> tables, String kind, int highestInUse) {
        Map<Guid, T> found = new LinkedHashMap<>();
        List<T> strangers = new ArrayList<>();
        for (T table : tables) {
            Node node = fabric.node(table.heading.guid());
            if (node == null || !node.isSwitch()) {
                strangers.add(table);
                continue;
            }
            T earlier = found.putIfAbsent(node.guid(), table);
            if (earlier != null) {
                throw new InputException(table.heading.where() + ": a second " + kind + " table of " + node
                        + "; the first is at " + earlier.heading.where() + ". Keep one");
            }
            String flaw = table.flaw(highestInUse);
            if (flaw != null) {
                gaps.add(Tables.gap(
                        node,
                        "its " + kind + " table (" + table.heading.where() + ") is damaged: " + flaw,
                        "Save it again with ibroute."));
            }
        }
        if (!strangers.isEmpty()) {
            SavedTable.Heading first = strangers.get(0).heading;
            gaps.add(new Gap(
                    List.of(),
                    "the topology lacks " + Text.count(strangers.size(), "switch") + " with a saved " + kind
                            + " table, such as " + first.guid() + " (" + first.where() + ")",
                    SAVE_AGAIN));
        }
        return found;
    }

    /** A heading does not tell a range that was asked for from the switch's own top. */
    private void checkRange(SavedUnicast saved) {
        int first = saved.heading.first();
        int last = saved.heading.last();
        saved.doubt(0, first - 1);
        saved.doubt(last + 1, Lid.MAX_UNICAST);
        if (first > lids.lowest() || last < lids.highest()) {
            gaps.add(
                    Tables.gap(
                            requireNonNull(fabric.node(saved.heading.guid())),
                            "its unicast table (" + saved.heading.where() + ") covers LIDs " + first + " to " + last
                                    + ", but the fabric's go from " + lids.lowest() + " to " + lids.highest(),
                            "Save it again with no range. If it stays short, the subnet manager has not programmed this switch."));
        }
    }

    /** The C tools leave out a table's last LID if it begins a block. */
    private void checkLastLid(Collection<SavedUnicast> tables) {
        int lid = lids.highest();
        if (lid > 0
                && lid % LinearForwardingTable.PORTS.length() == 0
                && tables.stream()
                        .allMatch(saved ->
                                saved.heading.last() == lid && !saved.table().hasPort(lid))) {
            tables.forEach(saved -> saved.doubt(lid, lid));
            gaps.add(new Gap(
                    List.of(requireNonNull(lids.owner(lid)).id()),
                    "no saved table has its LID " + lid
                            + ": infiniband-diags drops the last LID when that is a multiple of 64",
                    "Save the tables with ibscope dump_fts."));
        }
    }

    private void checkOwners(Map<Integer, Guid> named) {
        List<Port> moved = named.entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(lids.owner(entry.getKey()))
                        .filter(port -> !port.guid().equals(entry.getValue())))
                .distinct()
                .toList();
        if (!moved.isEmpty()) {
            gaps.add(new Gap(
                    moved.stream().map(Port::id).toList(),
                    "the saved tables give the LID to another port, so they were not saved at the same time as the topology",
                    SAVE_AGAIN));
        }
    }

    private void reportMissing(Set<Guid> found, String kind, Path path) {
        List<PortId> missing = fabric.nodes(NodeType.SWITCH).stream()
                .filter(node -> !found.contains(node.guid()))
                .map(node -> new PortId(node.guid(), 0))
                .toList();
        if (!missing.isEmpty()) {
            gaps.add(new Gap(
                    missing,
                    "the " + kind + " table is missing from " + path,
                    "Save every switch's table, as dump_fts does."));
        }
    }
}
