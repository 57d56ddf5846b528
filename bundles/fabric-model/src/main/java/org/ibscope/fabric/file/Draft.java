package org.ibscope.fabric.file;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** What a text file has said so far about its nodes and cables. Both text readers fill one. */
final class Draft {
    /** Where GUIDs begin for nodes that a file gives none, as in ibsim. */
    private static final long FIRST_CA_GUID = 0x100000, FIRST_SWITCH_GUID = 0x200000;

    private static final Pattern ORIGIN =
            Pattern.compile("(?i)# Initiated from node (\\p{XDigit}{1,16}) port (\\p{XDigit}{1,16})");
    private static final String INCOMPLETE = "# " + TopologyFile.INCOMPLETE;
    private static final String SAVE_AGAIN = "Save the topology again, and copy the whole file.";

    private final Path file;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    /** Nodes in the order of their own records, which mentions by other nodes do not change. */
    private final List<Entry> described = new ArrayList<>();

    private final List<Gap> gaps = new ArrayList<>();
    private @Nullable Guid originNode;
    private @Nullable Guid originPort;
    private int cutAt;

    /** A node. Until its own record comes, it holds what its neighbours' lines say. */
    static final class Entry {
        final String id;
        final Map<Integer, End> ports = new TreeMap<>();
        final Data.Builder<NodeInfo> info = NodeInfo.LAYOUT.builder();
        NodeType type = NodeType.CA;
        String description = "";

        @Nullable
        Guid guid;

        @Nullable
        Boolean enhancedPort0;
        /** 0 if the file does not say. */
        int portCount;
        /** The line of its own record, or 0. */
        int line;

        Entry(String id) {
            this.id = id;
        }

        End port(int number) {
            return ports.computeIfAbsent(number, unused -> new End(this, number));
        }
    }

    /** A port. */
    static final class End {
        final Entry node;
        final int number;

        @Nullable
        Guid guid;

        Lid lid = Lid.NONE;
        int lmc;

        @Nullable
        LinkRate rate;

        @Nullable
        End peer;
        /** Its own line, or 0. */
        int line;

        End(Entry node, int number) {
            this.node = node;
            this.number = number;
        }

        PortId id() {
            return new PortId(requireNonNull(node.guid), number);
        }
    }

    Draft(Path file) {
        this.file = file;
    }

    Entry node(String id) {
        return entries.computeIfAbsent(id, Entry::new);
    }

    /** Notes that a node's own record begins at a line. */
    void describe(Entry node, Line line) {
        node.line = line.number();
        described.add(node);
    }

    /** Notes a port's own line. A pager may repeat one, which is harmless as long as it says the same. */
    void cable(End from, End to, Line line) {
        if (from.peer != null && !from.peer.equals(to)) {
            throw new InputException("port " + from.number + " of " + Text.quote(from.node.id)
                    + " has another cable in line " + from.line);
        }
        from.peer = to;
        from.line = line.number();
    }

    /** Notes that the file ends within or right after a line that promises more. */
    void cutAt(Line line) {
        cutAt = line.number();
    }

    /** Gives each line to a reader, but for comments. A line that it refuses is an error, unless the file ends there. */
    void readAll(List<Line> lines, Consumer<Line> reader) {
        for (Line line : lines) {
            try {
                if (line.text().startsWith("#")) {
                    comment(line.text());
                } else {
                    reader.accept(line);
                }
            } catch (InputException e) {
                if (!line.unfinished()) {
                    throw InputException.at(file, line.number(), e.getMessage());
                }
                cutAt(line);
            }
        }
    }

    private void comment(String text) {
        Matcher origin = ORIGIN.matcher(text);
        if (origin.matches()) {
            originNode = hex(origin.group(1));
            originPort = hex(origin.group(2));
        } else if (text.regionMatches(true, 0, INCOMPLETE, 0, INCOMPLETE.length())) {
            gaps.add(new Gap(
                    List.of(),
                    "when it was saved: " + text.substring(INCOMPLETE.length()),
                    "Fix that, and save the topology again."));
        }
    }

    /** Each form's word for a type begins with the same letter. */
    static NodeType type(String word) {
        return switch (Character.toUpperCase(word.charAt(0))) {
            case 'S' -> NodeType.SWITCH;
            case 'R' -> NodeType.ROUTER;
            default -> NodeType.CA;
        };
    }

    static Guid hex(String digits) {
        return new Guid(Long.parseUnsignedLong(digits, 16));
    }

    /** Null for the question marks that ibnetdiscover prints for a rate newer than itself. */
    static @Nullable LinkRate rate(String text) {
        return text.contains("?") ? null : LinkRate.parse(text);
    }

    static Lid lid(String digits) {
        return new Lid(decimal("LID", digits, 0, 0xffff));
    }

    static int decimal(String what, String digits, int min, int max) {
        return Numbers.parseInt(what, digits.replaceFirst("^0+(?=.)", ""), min, max);
    }

    Fabric build() {
        List<Entry> all = Stream.concat(
                        described.stream(), entries.values().stream().filter(node -> node.line == 0))
                .toList();
        inventGuids(all);
        FabricBuilder fabric = new FabricBuilder();
        List<End> cabled = all.stream()
                .flatMap(node -> node.ports.values().stream())
                .filter(port -> port.peer != null)
                .toList();
        for (End port : cabled) {
            End peer = requireNonNull(port.peer);
            if (peer.node.portCount > 0 && peer.number > peer.node.portCount) {
                throw InputException.at(
                        file,
                        port.line,
                        Text.quote(peer.node.id) + " has no port " + peer.number + ": line " + peer.node.line
                                + " gives it " + peer.node.portCount);
            }
        }
        all.forEach(node -> at(node.line, () -> add(fabric, node)));
        cabled.forEach(port -> at(
                port.line,
                () -> fabric.connect(port.id(), requireNonNull(port.peer).id())));
        gaps.forEach(fabric::gap);
        missing(cabled, all.size() - described.size()).ifPresent(fabric::gap);
        return fabric.build();
    }

    private void at(int line, Runnable step) {
        try {
            step.run();
        } catch (InputException e) {
            throw InputException.at(file, Math.max(1, line), e.getMessage());
        }
    }

    private static void inventGuids(List<Entry> all) {
        Set<Guid> taken = all.stream()
                .map(node -> node.guid)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(HashSet::new));
        long[] next = {FIRST_CA_GUID, FIRST_SWITCH_GUID};
        for (Entry node : all) {
            int kind = node.type == NodeType.SWITCH ? 1 : 0;
            while (node.guid == null) {
                Guid guid = new Guid(next[kind]);
                next[kind] += kind == 1 ? 1 : node.portCount + 1;
                node.guid = taken.add(guid) ? guid : null;
            }
        }
    }

    private void add(FabricBuilder fabric, Entry node) {
        Guid guid = requireNonNull(node.guid);
        boolean isSwitch = node.type == NodeType.SWITCH;
        Function<End, Guid> portGuid =
                port -> port.guid != null ? port.guid : new Guid(guid.value() + (isSwitch ? 0 : port.number));
        End first = isSwitch
                ? node.port(0)
                : node.ports.values().stream().findFirst().orElseGet(() -> node.port(1));
        int portCount = node.portCount > 0 ? node.portCount : Math.max(1, Collections.max(node.ports.keySet()));
        FabricBuilder.NodeBuilder built = fabric.node(node.info
                        .set(NodeInfo.GUID, guid.value())
                        .set(NodeInfo.PORT_GUID, portGuid.apply(first).value())
                        .set(NodeInfo.NODE_TYPE, node.type.code())
                        .set(NodeInfo.NUM_PORTS, portCount)
                        .build())
                .description(node.description);
        if (node.enhancedPort0 != null) {
            built.switchInfo(SwitchInfo.LAYOUT
                    .builder()
                    .set(SwitchInfo.ENHANCED_PORT0, node.enhancedPort0 ? 1 : 0)
                    .build());
        }
        for (End port : node.ports.values()) {
            built.port(port.number)
                    .guid(portGuid.apply(port))
                    .lid(port.lid, port.lmc)
                    .rate(port.rate);
            if (guid.equals(originNode) && portGuid.apply(port).equals(originPort) && (!isSwitch || port.number == 0)) {
                fabric.origin(port.id());
            }
        }
    }

    /** Every cable is listed from both ends, so one that is listed from only one shows that lines are missing. */
    private Optional<Gap> missing(List<End> cabled, int undescribed) {
        List<End> oneSided = cabled.stream()
                .filter(port -> requireNonNull(port.peer).peer == null)
                .toList();
        List<String> signs = new ArrayList<>();
        if (cutAt > 0) {
            signs.add("it breaks off at line " + cutAt);
        }
        if (undescribed > 0) {
            signs.add("it mentions " + Text.count(undescribed, "node") + " that it does not describe");
        }
        if (!oneSided.isEmpty()) {
            signs.add("it lists " + Text.count(oneSided.size(), "cable") + " from one end only, first in line "
                    + oneSided.stream().mapToInt(port -> port.line).min().orElseThrow());
        }
        if (signs.isEmpty()
                && cabled.isEmpty()
                && (originNode == null
                        || described.stream().anyMatch(node -> !Objects.equals(node.guid, originNode)))) {
            signs.add("it lists no cable");
        }
        return signs.isEmpty()
                ? Optional.empty()
                : Optional.of(new Gap(List.of(), file + " is incomplete: " + String.join("; ", signs), SAVE_AGAIN));
    }
}
