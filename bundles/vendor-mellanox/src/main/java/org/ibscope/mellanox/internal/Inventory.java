package org.ibscope.mellanox.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/** Nodes by device, board and firmware. */
final class Inventory {
    /** @param odd whether it is not the target. Without one, whether most nodes with this device and board run something else; of releases equally common, all but the newest are odd */
    record Row(
            int device,
            String board,
            String version,
            List<Node> nodes,
            boolean odd,
            @Nullable String target) {}

    private record Model(int device, String board) {}

    private static final Comparator<List<Long>> OLDEST_FIRST =
            (one, other) -> Arrays.compare(one.toArray(Long[]::new), other.toArray(Long[]::new));

    private final Map<Model, Map<List<Long>, List<Node>>> byModel =
            new TreeMap<>(Comparator.comparingInt(Model::device).thenComparing(Model::board));

    private final List<FirmwareTarget> targets;

    Inventory(Fabric fabric, List<Measurement> firmware, List<FirmwareTarget> targets) {
        this.targets = targets;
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

    /** The targets that hold for no device. */
    List<FirmwareTarget> unused() {
        return targets.stream()
                .filter(target -> byModel.entrySet().stream()
                        .noneMatch(each -> target.appliesTo(
                                each.getKey().board, each.getValue().keySet())))
                .toList();
    }

    /** For each model, the release that is not odd comes first. */
    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        byModel.forEach((model, versions) -> {
            // One that names the board wins, and then the last.
            Optional<List<Long>> target = targets.stream()
                    .filter(each -> each.appliesTo(model.board, versions.keySet()))
                    .reduce((one, later) ->
                            later.board().isEmpty() && !one.board().isEmpty() ? one : later)
                    .map(FirmwareTarget::release);
            List<Map.Entry<List<Long>, List<Node>>> sorted = versions.entrySet().stream()
                    .sorted(Comparator.comparingInt(entry -> target.equals(Optional.of(entry.getKey()))
                            ? Integer.MIN_VALUE
                            : -entry.getValue().size()))
                    .toList();
            List<Long> right = target.orElse(sorted.get(0).getKey());
            sorted.forEach(entry -> rows.add(new Row(
                    model.device,
                    model.board,
                    GeneralInfo.release(entry.getKey()),
                    entry.getValue().stream()
                            .sorted(Comparator.comparing(Node::name))
                            .toList(),
                    !entry.getKey().equals(right),
                    target.map(GeneralInfo::release).orElse(null))));
        });
        return rows;
    }
}
