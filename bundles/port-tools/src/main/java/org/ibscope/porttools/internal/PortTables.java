package org.ibscope.porttools.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.GuidInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.smp.VlArbitrationTable;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** smpquery's operations on tables that take several SMPs to read. */
final class PortTables {
    private final MadSession session;
    private final Address address;
    private final String addressText;

    PortTables(MadSession session, Address address, String addressText) {
        this.session = session;
        this.address = address;
        this.addressText = addressText;
    }

    QueryResult pKeys(int port) {
        Data<NodeInfo> node = nodeWith(port);
        int capacity = isSwitch(node) && port != 0
                ? get(SwitchInfo.LAYOUT, 0).getInt(SwitchInfo.PARTITION_ENFORCE_CAP)
                : node.getInt(NodeInfo.PARTITION_CAP);
        List<String> keys =
                hexEntries(PKeyTable.LAYOUT, PKeyTable.KEYS, capacity, block -> PKeyTable.modifier(port, block));
        return new QueryResult(
                rows(keys, capacity, 8) + capacity + " pkeys capacity for this port\n",
                Json.object().put("capacity", capacity).put("pKeys", keys.subList(0, capacity)));
    }

    QueryResult guids() {
        int capacity = get(PortInfo.LAYOUT, 0).getInt(PortInfo.GUID_CAP);
        List<String> guids = hexEntries(GuidInfo.LAYOUT, GuidInfo.GUIDS, capacity, block -> block);
        return new QueryResult(
                rows(guids, capacity, 2) + capacity + " guids capacity for this port\n",
                Json.object().put("capacity", capacity).put("guids", guids.subList(0, capacity)));
    }

    /** The entries of as many whole blocks as hold {@code capacity}. */
    private <T> List<String> hexEntries(
            Layout<T> layout, ArrayField<T> field, int capacity, IntUnaryOperator modifier) {
        List<String> entries = new ArrayList<>();
        for (int block = 0; entries.size() < capacity; block++) {
            entries.addAll(
                    List.of(get(layout, modifier.applyAsInt(block)).text(field).split(" ")));
        }
        return entries;
    }

    private static String rows(List<String> entries, int capacity, int perRow) {
        StringBuilder text = new StringBuilder();
        for (int first = 0; first < capacity; first += perRow) {
            text.append(String.format(
                    Locale.ROOT, "%4d: %s\n", first, String.join(" ", entries.subList(first, first + perRow))));
        }
        return text.toString();
    }

    QueryResult slToVl(int port) {
        Data<NodeInfo> node = nodeWith(port);
        int out = isSwitch(node) ? port : 0;
        StringBuilder text = new StringBuilder("# SL2VL table: " + addressText + "\n#                 SL: "
                + cells(
                        "%2d",
                        IntStream.range(0, SlToVlTable.LANES.length()).boxed().toList()));
        List<Json> tables = new ArrayList<>();
        for (int in = 0; in <= (isSwitch(node) ? node.getInt(NodeInfo.NUM_PORTS) : 0); in++) {
            List<Integer> lanes = values(
                    get(SlToVlTable.LAYOUT, SlToVlTable.modifier(in, out)),
                    SlToVlTable.LANES,
                    SlToVlTable.LANES.length());
            text.append(String.format(Locale.ROOT, "ports: in %2d, out %2d: ", in, out))
                    .append(cells("%2d", lanes));
            tables.add(Json.object().put("inPort", in).put("outPort", out).put("lanes", lanes));
        }
        return new QueryResult(text.toString(), Json.object().put("tables", tables));
    }

    QueryResult arbitration(int port) {
        if (port == 0 && isSwitch(nodeWith(0)) && get(SwitchInfo.LAYOUT, 0).get(SwitchInfo.ENHANCED_PORT0) == 0) {
            return new QueryResult(
                    "# No VLArbitration tables (BSP0): " + addressText + " port 0\n",
                    Json.object().put("low", null).put("high", null));
        }
        Data<PortInfo> info = get(PortInfo.LAYOUT, port);
        int lowCap = info.getInt(PortInfo.VL_ARBITRATION_LOW_CAP);
        int highCap = info.getInt(PortInfo.VL_ARBITRATION_HIGH_CAP);
        QueryResult low = arbitration(port, "Low", VlArbitrationTable.LOW, lowCap);
        QueryResult high = arbitration(port, "High", VlArbitrationTable.HIGH, highCap);
        return new QueryResult(
                "# VLArbitration tables: " + addressText + " port " + port + " LowCap " + lowCap + " HighCap " + highCap
                        + "\n" + low.text() + high.text(),
                Json.object().put("low", low.json()).put("high", high.json()));
    }

    private QueryResult arbitration(int port, String name, int firstBlock, int capacity) {
        int perBlock = VlArbitrationTable.LANES.length();
        StringBuilder text = new StringBuilder(capacity == 0 ? "" : "# " + name + " priority VL Arbitration Table:");
        List<Integer> lanes = new ArrayList<>();
        List<Integer> weights = new ArrayList<>();
        for (int done = 0; done < Math.min(capacity, 2 * perBlock); done += perBlock) {
            Data<VlArbitrationTable> block =
                    get(VlArbitrationTable.LAYOUT, VlArbitrationTable.modifier(port, firstBlock + done / perBlock));
            int count = Math.min(perBlock, capacity - done);
            lanes.addAll(values(block, VlArbitrationTable.LANES, count));
            weights.addAll(values(block, VlArbitrationTable.WEIGHTS, count));
            text.append("\nVL    : ")
                    .append(cells("0x%-2X", lanes.subList(done, done + count)))
                    .append("WEIGHT: ")
                    .append(cells("0x%-2X", weights.subList(done, done + count)));
        }
        return new QueryResult(
                text.toString(), Json.object().put("lanes", lanes).put("weights", weights));
    }

    private static <T> List<Integer> values(Data<T> data, ArrayField<T> field, int count) {
        return IntStream.range(0, count).mapToObj(i -> (int) data.get(field, i)).toList();
    }

    private static String cells(String format, List<Integer> values) {
        return values.stream()
                .map(value -> String.format(Locale.ROOT, format, value))
                .collect(Collectors.joining("|", "|", "|\n"));
    }

    private Data<NodeInfo> nodeWith(int port) {
        Data<NodeInfo> node = get(NodeInfo.LAYOUT, 0);
        if (port > node.get(NodeInfo.NUM_PORTS)) {
            throw new InputException(
                    address + " has no port " + port + ": it has " + Text.count(node.get(NodeInfo.NUM_PORTS), "port"));
        }
        return node;
    }

    static boolean isSwitch(Data<NodeInfo> node) {
        return node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
    }

    private <T> Data<T> get(Layout<T> layout, int modifier) {
        return session.get(address, layout, modifier);
    }
}
