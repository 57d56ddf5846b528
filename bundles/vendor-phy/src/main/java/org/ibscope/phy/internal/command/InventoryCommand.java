package org.ibscope.phy.internal.command;

import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.Devices;
import org.ibscope.phy.internal.read.RegisterReader;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What cables and hardware share: the source, the formats, and how they end. */
abstract class InventoryCommand extends ScanCommand {
    static final Comparator<Node> BY_NAME = Comparator.comparing(Node::name).thenComparing(Node::guid);

    private final Snapshots snapshots;

    private final String collector;

    @Mixin
    private final FromOption from = new FromOption();

    @Option(names = "--csv", description = "Print CSV, with every value.")
    private boolean csv;

    /** False for a file that holds no registers. */
    private boolean hasRegisters = true;

    InventoryCommand(MadService mad, Snapshots snapshots, String collector) {
        super(mad);
        this.snapshots = snapshots;

        this.collector = collector;
    }

    /**
     * Takes a snapshot of each subnet, by its name. A file gives all that it holds.
     *
     * @param node the user names this one, or null
     * @param live adds to a scan what the command line asks for, so that one node does not cost the whole fabric's registers
     */
    final Map<String, Snapshot> take(
            Invocation call, @Nullable String node, BiFunction<Snapshot, Supplier<RegisterReader>, Snapshot> live) {
        if (csv && json()) {
            throw usage("--csv and --json do not go together");
        }
        try (Sources sources = sources(call, from.file(), snapshots)) {
            List<Source> chosen = choose(sources, node == null ? sources.all() : sources.having(node));
            Iterator<Source> rest = chosen.iterator();
            Map<String, Snapshot> taken = new LinkedHashMap<>();
            sources.take(chosen, source -> take(source, live))
                    .forEach(snapshot -> taken.put(snapshots.subnetName(rest.next(), snapshot.fabric()), snapshot));
            return taken;
        }
    }

    /** Lets a command leave out some of the subnets. */
    List<Source> choose(Sources sources, List<Source> having) {
        return having;
    }

    private Snapshot take(Source source, BiFunction<Snapshot, Supplier<RegisterReader>, Snapshot> live) {
        MadSession session = source.session().orElse(null);
        if (session == null) {
            Snapshot saved = limit(snapshots.take(source, Needs.of(collector).and(alsoNeeds())), source);
            hasRegisters = saved.get(Cables.class).isPresent()
                    || saved.get(Devices.class).isPresent();
            return saved;
        }
        Fabric fabric = snapshots.fabric(source);
        Snapshot scanned = limit(source.start(fabric), source);
        if (fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .noneMatch(port -> port.isActive() && port.lid().isUnicast())) {
            scanned = scanned.with(new Gap(
                    List.of(),
                    "no register could be read, because no port is Active",
                    "Start a subnet manager: registers are read by LID, and the subnet manager assigns the LIDs."));
        }
        return live.apply(
                scanned,
                () -> new RegisterReader(fabric, () -> new PortReader(session, fabric, source.call()::progress)));
    }

    /** What {@link #limit} needs of a file. */
    Needs alsoNeeds() {
        return Needs.of();
    }

    /** Lets a command choose a part of the fabric, before any register is read. */
    Snapshot limit(Snapshot snapshot, Source source) {
        return snapshot;
    }

    /** Adds a gap for the devices that lack some readings, if none says so yet. */
    final Snapshot withGapFor(Stream<Node> partlyRead, Set<Guid> unsupported, Snapshot snapshot) {
        Set<Guid> known = unread(snapshot);
        List<PortId> devices = partlyRead
                .map(Node::guid)
                .distinct()
                .filter(guid -> !known.contains(guid) && !unsupported.contains(guid))
                .map(guid -> new PortId(guid, 0))
                .toList();
        return !hasRegisters || devices.isEmpty()
                ? snapshot
                : snapshot.with(new Gap(
                        devices,
                        "some registers were not read",
                        from.file() == null ? "Run ibscope check." : "Take a new snapshot."));
    }

    /** Prints each subnet's rows in the format that was asked for. CSV gets a column for the subnet if there are several. */
    final <R> void print(
            Map<String, Snapshot> taken,
            Map<String, List<R>> rows,
            BiFunction<Json, String, Json> json,
            Function<List<R>, CsvColumns<R>> columns,
            Consumer<List<R>> text,
            Invocation call) {
        if (json()) {
            Map<String, Json> parts = new LinkedHashMap<>();
            taken.forEach((name, snapshot) -> parts.put(
                    name,
                    json.apply(
                            Json.report()
                                    .put("complete", snapshot.complete())
                                    .put(
                                            "unread",
                                            snapshot.distinctGaps().stream().map(snapshot.fabric()::json)),
                            name)));
            Json.ofSubnets(parts, Set.of()).print(call.out());
        } else if (csv) {
            columns.apply(rows.values().stream().flatMap(List::stream).toList()).print(rows, call.out());
        } else {
            rows.forEach((name, own) -> {
                call.out().print(rows.size() > 1 ? Text.heading("Subnet " + name) : "");
                text.accept(own);
            });
        }
    }

    /** Says which nodes gave nothing and why, and returns the exit status. */
    final int end(Invocation call, Map<String, Snapshot> taken, Function<String, Stream<Node>> withoutReadings) {
        taken.forEach((name, snapshot) -> warn(call, snapshot, withoutReadings.apply(name)));
        return taken.values().stream().allMatch(Snapshot::complete) ? CLEAN : INCOMPLETE;
    }

    private void warn(Invocation call, Snapshot snapshot, Stream<Node> withoutReadings) {
        Set<Guid> unread = unread(snapshot);
        List<Node> lacking = withoutReadings
                .distinct()
                .filter(node -> !unread.contains(node.guid()))
                .sorted(BY_NAME)
                .toList();
        call.out().flush();
        if (!lacking.isEmpty()) {
            call.warn((from.file() == null ? "not supported by " : from.file() + " has no readings of ")
                    + Text.count(lacking.size(), "device") + ": " + Text.some(lacking));
        }
        snapshot.distinctGaps().stream().map(snapshot.fabric()::describe).forEach(call::warn);
    }

    /** The nodes that should have answered and did not. */
    static Set<Guid> unread(Snapshot snapshot) {
        return snapshot.collectorsGaps().stream()
                .flatMap(gap -> gap.ports().stream())
                .filter(port -> port.port() == 0)
                .map(PortId::node)
                .collect(Collectors.toSet());
    }

    /** Why a node has no readings, or null if it has. */
    final @Nullable String lack(boolean isRead, Node node, Set<Guid> unread) {
        return isRead
                ? null
                : unread.contains(node.guid()) ? "unread" : hasRegisters ? "not supported" : "not in the file";
    }
}
