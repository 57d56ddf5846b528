package org.ibscope.mellanox.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.mad.layout.Data;

/** Nodes by device, board and firmware. */
final class Inventory {
    /** @param odd whether most nodes with this device and board run something else; of releases equally common, all but the newest are odd */
    record Row(int device, String board, String version, List<Node> nodes, boolean odd) {}

    private record Model(int device, String board) {}

    private static final Comparator<List<Long>> OLDEST_FIRST = Comparator.<List<Long>, Long>comparing(
                    version -> version.get(0))
            .thenComparing(version -> version.get(1))
            .thenComparing(version -> version.get(2));

    private final Map<Model, Map<List<Long>, List<Node>>> byModel =
            new TreeMap<>(Comparator.comparingInt(Model::device).thenComparing(Model::board));

    void add(Node node, Data<GeneralInfo> info) {
        byModel.computeIfAbsent(
                        new Model(info.getInt(GeneralInfo.DEVICE), info.text(GeneralInfo.BOARD)),
                        model -> new TreeMap<>(OLDEST_FIRST.reversed()))
                .computeIfAbsent(GeneralInfo.firmware(info), version -> new ArrayList<>())
                .add(node);
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        byModel.forEach((model, versions) -> {
            int first = rows.size();
            versions.entrySet().stream()
                    .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                    .forEachOrdered(entry -> rows.add(new Row(
                            model.device,
                            model.board,
                            entry.getKey().stream().map(String::valueOf).collect(Collectors.joining(".")),
                            entry.getValue().stream()
                                    .sorted(Comparator.comparing(Node::name))
                                    .toList(),
                            rows.size() > first)));
        });
        return rows;
    }
}
