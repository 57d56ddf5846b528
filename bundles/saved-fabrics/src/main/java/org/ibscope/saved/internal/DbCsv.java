package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.SavedCounts;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** ibdiagnet2.db_csv: tables between START_NAME and END_NAME. What cannot be placed is refused or is a gap, and never guessed at. */
final class DbCsv implements LineParser {
    private static final Pattern MARK = Pattern.compile("(?i)\"?(START|END)_(\\w+)\"?[,;\\s]*");
    private static final Set<String> WANTED = Set.of("NODES", "PORTS", "LINKS", "SWITCHES", "PM_INFO");

    private final Path file;
    private final Map<String, Section> sections = new HashMap<>();
    private final FabricBuilder fabric = new FabricBuilder();
    private final Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
    private final Set<Guid> switches = new HashSet<>(), withPorts = new HashSet<>();
    private final Set<PortId> ports = new HashSet<>(), uncabled = new TreeSet<>(), unknownSpeed = new TreeSet<>();
    private @Nullable String open;
    private int lastLine;

    DbCsv(Path file) {
        this.file = file;
    }

    @Override
    public boolean recognizes(String line) {
        Matcher mark = MARK.matcher(line);
        return mark.matches()
                && mark.group(1).equalsIgnoreCase("START")
                && (WANTED.contains(mark.group(2).toUpperCase(Locale.ROOT))
                        || mark.group(2).matches("(?i)INDEX_TABLE|RUN_INFO"));
    }

    @Override
    public void take(String line, int number) {
        lastLine = number;
        Matcher mark = MARK.matcher(line);
        if (mark.matches()) {
            String name = mark.group(2).toUpperCase(Locale.ROOT);
            boolean starts = mark.group(1).equalsIgnoreCase("START");
            if (starts ? open != null : !name.equals(open)) {
                throw new InputException(
                        open == null
                                ? "END_" + name + " ends no section"
                                : "END_" + open + " is missing before this line");
            }
            if (starts && WANTED.contains(name) && sections.put(name, new Section(file, name)) != null) {
                throw new InputException("a second section " + name + "; give the file of one run");
            }
            open = starts ? name : null;
        } else if (open != null && sections.containsKey(open) && !line.matches("[,;\\s]*|#.*")) {
            sections.get(open).add(line, number);
        }
    }

    @Override
    public Snapshot end() {
        if (open != null) {
            section(open).dropLast();
            fabric.gap(LineParser.cutShort(file, lastLine));
        }
        section("NODES").each(List.of("NodeGUID", "NodeType", "NumPorts", "NodeDesc"), this::addNode);
        if (nodes.isEmpty()) {
            throw new InputException(file + " has no nodes: a db_csv lists them between START_NODES and END_NODES");
        }
        section("PORTS")
                .each(
                        List.of(
                                "NodeGuid",
                                "PortGuid",
                                "PortNum",
                                "LID",
                                "PortState",
                                "PortPhyState",
                                "LinkWidthActv",
                                "LinkSpeedActv"),
                        this::addPort);
        section("SWITCHES")
                .each(
                        List.of("NodeGUID"),
                        row -> node(row.guid("NodeGUID"))
                                .switchInfo(row.data(SwitchInfo.LAYOUT, DbColumns.SWITCHES)
                                        .build()));
        section("LINKS").each(List.of("NodeGuid1", "PortNum1", "NodeGuid2", "PortNum2"), this::addLink);
        Map<PortId, SavedCounts.Counts> counts = new HashMap<>();
        section("PM_INFO").each(List.of("NodeGUID", "PortNumber"), row -> {
            PortId port = row.port("NodeGUID", "PortNumber");
            node(port.node());
            counts.put(port, counts(row));
        });
        counts.values().removeIf(each -> each.values().isEmpty());
        Stream.of("PORTS", "LINKS")
                .filter(name -> !sections.containsKey(name))
                .forEach(name ->
                        fabric.gap(new Gap(List.of(), file + " has no section " + name, "Give the whole file.")));
        gap(
                sections.containsKey("LINKS") ? uncabled : Set.of(),
                "the link is up, but the file has no cable there",
                "See ibdiagnet2.log for what did not answer.");
        gap(
                unknownSpeed,
                "the file gives a speed code that ibscope does not know",
                "Give ibdiagnet2.ibnetdiscover or ibdiagnet2.lst instead, which name the speeds.");
        Snapshot snapshot = Snapshot.of(fabric.build());
        return counts.isEmpty() ? snapshot : snapshot.with(SavedCounts.class, new SavedCounts(counts));
    }

    private void gap(Set<PortId> places, String problem, String advice) {
        if (!places.isEmpty()) {
            fabric.gap(new Gap(List.copyOf(places), problem, advice));
        }
    }

    private Section section(String name) {
        return sections.getOrDefault(name, new Section(file, name));
    }

    private FabricBuilder.NodeBuilder node(Guid guid) {
        return Optional.ofNullable(nodes.get(guid))
                .orElseThrow(() -> new InputException("the section NODES has no node " + guid));
    }

    private void addNode(Section.Row row) {
        Guid guid = row.guid("NodeGUID");
        long code = row.number("NodeType", 255);
        NodeType type = NodeType.of(code)
                .orElseThrow(() ->
                        new InputException("NodeType " + code + " is not an adapter (1), switch (2) or router (3)"));
        nodes.put(
                guid,
                fabric.node(row.data(NodeInfo.LAYOUT, DbColumns.NODES)
                                .set(NodeInfo.NUM_PORTS, row.number("NumPorts", 255))
                                .build())
                        .description(row.text("NodeDesc")));
        if (type == NodeType.SWITCH) {
            switches.add(guid);
        }
    }

    private void addPort(Section.Row row) {
        PortId id = row.port("NodeGuid", "PortNum");
        FabricBuilder.NodeBuilder node = node(id.node());
        if (!ports.add(id)) {
            throw new InputException("a second row for " + id);
        }
        // The columns of speeds have the extended ones already, whichever port's mask announces them.
        Data.Builder<PortInfo> info = row.data(PortInfo.LAYOUT, DbColumns.PORTS)
                .set(
                        PortInfo.CAPABILITY_MASK,
                        row.optional("CapMsk", PortInfo.CAPABILITY_MASK.max()).orElse(0)
                                | PortInfo.HAS_EXTENDED_SPEEDS);
        Data.Builder<MlnxExtPortInfo> vendor = MlnxExtPortInfo.LAYOUT.builder();
        for (DbColumns.Speeds speeds : DbColumns.SPEEDS) {
            long bits = row.optional(speeds.column(), 0xffffffffL).orElse(0) & DbColumns.KNOWN_SPEEDS;
            info.set(speeds.base(), bits & 0xff).set(speeds.extended(), bits >> 8 & 0xff);
            vendor.set(speeds.vendor(), bits >> 16);
        }
        Data<PortInfo> built = info.build();
        if (switches.contains(id.node()) && withPorts.add(id.node()) && id.port() != 0) {
            // Port 0 may have no row. It holds the switch's address and capabilities.
            node.port(0).guid(row.guid("PortGuid")).info(built);
        }
        FabricBuilder.PortBuilder port =
                node.port(id.port()).guid(row.guid("PortGuid")).info(built);
        if (!vendor.build().equals(MlnxExtPortInfo.LAYOUT.builder().build())) {
            port.attribute(vendor.build());
        }
        if (id.port() != 0 && built.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP) {
            uncabled.add(id);
            if ((row.optional(DbColumns.ACTIVE.column(), 0xffffffffL).orElse(0) & ~DbColumns.KNOWN_SPEEDS) != 0) {
                unknownSpeed.add(id);
            }
        }
    }

    private void addLink(Section.Row row) {
        List<PortId> ends = List.of(row.port("NodeGuid1", "PortNum1"), row.port("NodeGuid2", "PortNum2"));
        ends.forEach(end -> {
            node(end.node()).port(end.port());
            uncabled.remove(end);
        });
        fabric.connect(ends.get(0), ends.get(1));
    }

    /** A 64-bit counter has Ext or Extended after its name. Its two highest values stand for "not supported" and "not read". */
    private static SavedCounts.Counts counts(Section.Row row) {
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        Set<Counter> saturated = EnumSet.noneOf(Counter.class);
        for (Counter counter : Counter.values()) {
            for (String suffix : List.of("Ext", "Extended", "")) {
                row.optional(counter + suffix, -1).stream()
                        .filter(value -> value != -1 && value != -2)
                        .forEach(value -> {
                            if (values.putIfAbsent(counter, value) == null
                                    && suffix.isEmpty()
                                    && value == counter.narrow().max()) {
                                saturated.add(counter);
                            }
                        });
            }
        }
        return new SavedCounts.Counts(values, saturated);
    }
}
