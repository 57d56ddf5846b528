package org.ibscope.fabric.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Measurements;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** The JSON of a snapshot. docs/commands/snapshots.md describes it. Version 1 differs only in that it has no tables. */
public final class SnapshotFile {
    private static final String FORMAT = "ibscope-snapshot";
    private static final int VERSION = 2;
    private static final HexFormat HEX = HexFormat.of();

    private SnapshotFile() {}

    /** What the collectors kept in a file, by their names. */
    public record CollectorData(JsonInput byName) {
        /** Only the names, for when the collectors have taken their data. */
        public CollectorData emptied() {
            Json names = Json.object();
            byName.names().forEach(name -> names.put(name, null));
            return new CollectorData(JsonInput.parse(Path.of(FORMAT), names.line()));
        }
    }

    /** The whole file. */
    public static Json encode(Snapshot snapshot, Json collectorData) {
        return encode(snapshot.fabric())
                .put("taken", snapshot.taken().orElseGet(Instant::now))
                .put("unread", snapshot.collectorsGaps().stream().map(SnapshotFile::encode))
                .put("measurements", snapshot.measurements().json(any -> true).map(Json::packed))
                .put("data", collectorData);
    }

    /** Replaces a file with what {@link #encode} gave. One whose name ends in .gz is gzipped. */
    public static void write(Path file, Json encoded) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (OutputStream out = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz")
                ? new GZIPOutputStream(content, 1 << 16)
                : content) {
            out.write((encoded.line() + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        UserFiles.write(file, content.toByteArray());
    }

    /** A file may hold the fabric alone, and one of release 1.0.0 has no measurements. */
    static Snapshot snapshot(JsonInput root) {
        Snapshot snapshot = Snapshot.of(fabric(root));
        if (root.get("data").optional().isEmpty()) {
            return snapshot;
        }
        for (JsonInput quantity : root.get("measurements").optional().stream()
                .flatMap(JsonInput::items)
                .toList()) {
            Snapshot soFar = snapshot;
            snapshot = quantity.here(() -> soFar.withMeasurements(Measurements.read(quantity, soFar.fabric())));
        }
        return snapshot.takenAt(root.get("taken").text(Instant::parse))
                .withGaps(root.get("unread").items().map(SnapshotFile::gap).toList())
                .with(CollectorData.class, new CollectorData(root.get("data")));
    }

    /** The outermost object, with the fabric in it. */
    public static Json encode(Fabric fabric) {
        Port origin = fabric.origin();
        return Json.object()
                .put("format", FORMAT)
                .put("version", VERSION)
                .put(
                        "fabric",
                        Json.object()
                                .put("origin", origin == null ? null : Saved.port(origin.id()))
                                .put("unread", fabric.gaps().stream().map(SnapshotFile::encode))
                                .put("nodes", fabric.nodes().stream().map(SnapshotFile::encode))
                                .packed());
    }

    private static Json encode(Node node) {
        return Json.object()
                .put("guid", node.guid())
                .put("description", node.description())
                .put("nodeInfo", hex(node.info()))
                .put("switchInfo", hex(node.switchInfo()))
                .put(
                        "ports",
                        IntStream.rangeClosed(0, node.portCount())
                                .mapToObj(node::port)
                                .filter(Objects::nonNull)
                                .map(SnapshotFile::encode));
    }

    private static Json encode(Port port) {
        Port peer = port.peer();
        Json attributes = Json.object();
        port.attributes().forEach((name, bytes) -> attributes.put(name, HEX.formatHex(bytes)));
        LinkRate rate = port.rate();
        return Json.object()
                .put("port", port.number())
                .put("guid", port.guid())
                .put("lid", port.lid().value())
                .put("lmc", port.lmc())
                .put("rate", rate == null || rate.width() == null || rate.speed() == null ? null : rate)
                .put("portInfo", hex(port.info()))
                .put("attributes", attributes)
                .put("peer", peer == null ? null : Saved.port(peer.id()));
    }

    private static Json encode(Gap gap) {
        return Json.object()
                .put("ports", gap.ports().stream().map(Saved::port))
                .put("problem", gap.problem())
                .put("advice", gap.advice())
                .put("cause", gap.cause())
                .put("collector", gap.collector().isEmpty() ? null : gap.collector());
    }

    private static @Nullable String hex(@Nullable Data<?> data) {
        return data == null ? null : HEX.formatHex(data.bytes());
    }

    /** Whether a JSON file says that it is a snapshot. */
    public static boolean is(JsonInput root) {
        return root.get("format")
                .optional()
                .map(JsonInput::text)
                .filter(FORMAT::equals)
                .isPresent();
    }

    public static Fabric fabric(JsonInput root) {
        int version = root.get("version").number(Integer.MAX_VALUE);
        if (version < 1 || version > VERSION) {
            throw root.problem("the snapshot has format version " + version + ", and this ibscope reads versions 1 to "
                    + VERSION + "; use a newer one");
        }
        JsonInput saved = root.get("fabric");
        FabricBuilder fabric = new FabricBuilder();
        // A cable can be added only after both its nodes.
        List<Runnable> cables = new ArrayList<>();
        Parsed parsed = new Parsed(new HashMap<>(), new HashMap<>());
        saved.get("nodes").items().forEach(node -> node.here(() -> addNode(fabric, node, parsed, cables)));
        cables.forEach(Runnable::run);
        saved.get("origin").optional().map(Saved::portId).ifPresent(fabric::origin);
        saved.get("unread").items().map(SnapshotFile::gap).forEach(fabric::gap);
        return fabric.build();
    }

    /** By their texts. Most ports of switches have the same, and share them. */
    private record Parsed(Map<String, LinkRate> rates, Map<String, Data<PortInfo>> infos) {}

    private static FabricBuilder.NodeBuilder addNode(
            FabricBuilder fabric, JsonInput saved, Parsed parsed, List<Runnable> cables) {
        FabricBuilder.NodeBuilder node = fabric.node(Saved.data(saved.get("nodeInfo"), NodeInfo.LAYOUT))
                .description(saved.get("description").text());
        saved.get("switchInfo").optional().ifPresent(info -> node.switchInfo(Saved.data(info, SwitchInfo.LAYOUT)));
        saved.get("ports").items().forEach(each -> {
            int number = each.get("port").number(255);
            FabricBuilder.PortBuilder port = node.port(number);
            each.get("peer").optional().ifPresent(peer -> {
                PortId id = new PortId(saved.get("guid").text(Guid::parse), number);
                cables.add(() -> peer.here(() -> fabric.connect(id, Saved.portId(peer))));
            });
            each.get("portInfo")
                    .optional()
                    .ifPresent(info -> port.info(
                            parsed.infos.computeIfAbsent(info.text(), text -> Saved.data(info, PortInfo.LAYOUT))));
            port.guid(each.get("guid").text(Guid::parse))
                    .lid(
                            new Lid(each.get("lid").number(0xffff)),
                            each.get("lmc").number(7));
            each.get("rate")
                    .optional()
                    .ifPresent(
                            rate -> port.rate(rate.text(text -> parsed.rates.computeIfAbsent(text, LinkRate::parse))));
            JsonInput attributes = each.get("attributes");
            attributes
                    .names()
                    .forEach(name -> port.attribute(name, attributes.get(name).text(HEX::parseHex)));
        });
        return node;
    }

    private static Gap gap(JsonInput saved) {
        return new Gap(
                saved.get("ports").items().map(Saved::portId).toList(),
                saved.get("problem").text(),
                saved.get("advice").text(),
                saved.get("cause").text(Gap.Cause::valueOf),
                saved.get("collector").optional().map(JsonInput::text).orElse(""));
    }
}
