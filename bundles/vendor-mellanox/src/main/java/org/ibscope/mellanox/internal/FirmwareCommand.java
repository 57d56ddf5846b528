package org.ibscope.mellanox.internal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("firmware")
@Command(
        description = {
            "List the firmware of Mellanox devices, by device and board.",
            "Exits 1 if a device runs a different release from its target, or else from most devices with the same board, and 3 if some could not be read."
        })
public final class FirmwareCommand extends ScanCommand {

    private static final String COLUMNS = "%-6s  %-16s  %-14s  %5s%s\n";

    private final Snapshots snapshots;

    @Mixin
    private final FromOption from = new FromOption();

    @Option(
            names = {"--target", "--expect-firmware"},
            paramLabel = FirmwareTarget.LABEL,
            description = FirmwareTarget.HELP)
    private List<String> wanted = new ArrayList<>();

    @Activate
    public FirmwareCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        List<FirmwareTarget> targets =
                wanted.stream().map(FirmwareTarget::parse).toList();
        List<Measurement> firmware = new ArrayList<>();
        Map<Node, String> silent = new TreeMap<>(Comparator.comparing(Node::name)
                .thenComparing(node -> node.guid().value()));
        Fabric fabric;
        try (Source source = source(call, from.file()).withProbes(false)) {
            MadSession session = source.session().orElse(null);
            if (session != null) {
                fabric = snapshots.fabric(source);
                askAll(session, fabric, firmware::add, silent::put);
            } else {
                Snapshot saved = snapshots.take(source, Needs.of(FirmwareCollector.NAME));
                fabric = saved.fabric();
                firmware.addAll(saved.measurements().of(FirmwareCollector.FIRMWARE));
                if (firmware.isEmpty()) {
                    throw new InputException(from.file() + " holds no firmware releases; ibscope snapshot saves them");
                }
                Set<Guid> known = FirmwareCollector.answered(firmware);
                fabric.nodes().stream()
                        .filter(node -> !known.contains(node.guid()))
                        .forEach(node -> silent.put(node, "the file does not have it"));
            }
        }
        // Resellers change the vendor id, so every node is asked. A Mellanox one owes an answer, and so does any model
        // that gives one.
        silent.keySet().removeIf(Node::isBuiltIn);
        Set<Guid> ofSilentModels = FirmwareCollector.ofSilentModels(fabric, FirmwareCollector.answered(firmware));
        List<Gap> gaps = new ArrayList<>(fabric.gaps());
        silent.forEach((node, cause) -> {
            if (node.info().get(NodeInfo.VENDOR_ID) == GeneralInfo.MELLANOX || !ofSilentModels.contains(node.guid())) {
                gaps.add(new Gap(
                        List.of(new PortId(node.guid(), 0)),
                        "its firmware could not be read (" + cause + ")",
                        "Run ibscope check."));
            }
        });
        int others = silent.size() - (gaps.size() - fabric.gaps().size());
        if (firmware.isEmpty() && gaps.isEmpty()) {
            gaps.add(new Gap(
                    List.of(),
                    "no device reported its firmware",
                    "Only NVIDIA's devices do. Give --keys if the fabric has vendor keys."));
        }
        Inventory inventory = new Inventory(fabric, firmware, targets);
        inventory
                .unused()
                .forEach(target -> gaps.add(new Gap(
                        List.of(),
                        "the target " + target + " fits no device that answered",
                        "Check its board and its first number.")));
        List<Inventory.Row> rows = inventory.rows();
        if (json()) {
            Json.report()
                    .put("complete", gaps.isEmpty())
                    .put("unread", gaps.stream().map(fabric::json))
                    .put("otherMakers", others)
                    .put("firmware", rows.stream().map(FirmwareCommand::json))
                    .print(call.out());
        } else {
            print(rows, others, call.out());
        }
        gaps.stream().map(fabric::describe).forEach(call::warn);
        return !gaps.isEmpty() ? INCOMPLETE : rows.stream().anyMatch(Inventory.Row::odd) ? FINDINGS : CLEAN;
    }

    /** Unlike the collector it asks every node, since this list must say why one is not in it. */
    private static void askAll(
            MadSession session, Fabric fabric, Consumer<Measurement> answered, BiConsumer<Node, String> silent) {
        Set<Integer> sharedLids = new LidOwners(fabric).shared().keySet();
        try (Batch batch = session.batch()) {
            for (Node node : fabric.nodes()) {
                FirmwareCollector.agent(node, sharedLids)
                        .map(Port::lid)
                        .ifPresentOrElse(
                                lid -> batch.submit(Request.get(Address.of(lid), GeneralInfo.LAYOUT, 0), reply -> {
                                    MadException failure = reply.failure();
                                    if (failure == null) {
                                        answered.accept(FirmwareCollector.measurement(node.guid(), reply.data()));
                                    } else {
                                        silent.accept(node, String.valueOf(failure.getMessage()));
                                    }
                                }),
                                () -> silent.accept(node, "it has no Active port with a LID of its own"));
            }
            batch.drain();
        }
    }

    private static Json json(Inventory.Row row) {
        return Json.object()
                .put("deviceId", row.device())
                .put("board", row.board())
                .put("version", row.version())
                .put("odd", row.odd())
                .put("target", row.target())
                .put(
                        "nodes",
                        row.nodes().stream()
                                .map(node ->
                                        Json.object().put("guid", node.guid()).put("description", node.description())));
    }

    private static void print(List<Inventory.Row> rows, int others, PrintWriter out) {
        out.print(COLUMNS.formatted("DEVICE", "BOARD", "FIRMWARE", "NODES", ""));
        for (Inventory.Row row : rows) {
            out.print(COLUMNS.formatted(
                    "0x%04x".formatted(row.device()),
                    row.board().isEmpty() ? "-" : Text.printable(row.board()),
                    row.version(),
                    row.nodes().size(),
                    row.odd()
                            ? row.nodes().stream()
                                    .map(Node::toString)
                                    .collect(Collectors.joining(
                                            ", ",
                                            row.target() == null ? "  ODD: " : "  NOT " + row.target() + ": ",
                                            ""))
                            : ""));
        }
        if (others > 0) {
            out.print(Text.count(others, "node") + " of other makers gave no answer.\n");
        }
    }
}
