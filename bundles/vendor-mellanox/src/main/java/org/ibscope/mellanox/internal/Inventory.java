package org.ibscope.mellanox.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.util.Numbers;

/** Nodes by device, board and firmware. */
final class Inventory {
    /** @param odd whether most nodes with this device and board run something else; of releases equally common, all but the newest are odd */
    record Row(int device, String board, String version, List<Node> nodes, boolean odd) {}

    private record Model(int device, String board) {}

    private static final Comparator<List<Long>> OLDEST_FIRST =
            (one, other) -> Arrays.compare(one.toArray(Long[]::new), other.toArray(Long[]::new));

    private final Map<Model, Map<List<Long>, List<Node>>> byModel =
            new TreeMap<>(Comparator.comparingInt(Model::device).thenComparing(Model::board));

    Inventory(Fabric fabric, List<Measurement> firmware) {
        for (Measurement value : firmware) {
            Node node = fabric.node(value.port().node());
            if (node != null) {
                byModel.computeIfAbsent(
                                new Model(
                                        Numbers.parseInt(
                                                "the device id", value.labels().get(0), 0, 0xffff),
                                        value.labels().get(1)),
                                model -> new TreeMap<>(OLDEST_FIRST.reversed()))
                        .computeIfAbsent(
                                Stream.of(value.text().split("\\.", -1))
                                        .map(part -> Numbers.parse("the firmware release", part, 0, 0xffffffffL))
                                        .toList(),
                                version -> new ArrayList<>())
                        .add(node);
            }
        }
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
                            GeneralInfo.release(entry.getKey()),
                            entry.getValue().stream()
                                    .sorted(Comparator.comparing(Node::name))
                                    .toList(),
                            rows.size() > first)));
        });
        return rows;
    }
}
