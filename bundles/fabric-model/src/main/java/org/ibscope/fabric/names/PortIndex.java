package org.ibscope.fabric.names;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;

/** Finds the {@linkplain Node#endPorts end ports} that a user, a log or a table names. Make one, and ask it often. */
public final class PortIndex {
    private static final Pattern GUID =
            Pattern.compile("(?i)(0x)?\\p{XDigit}{16}|0x\\p{XDigit}{5,15}|(\\p{XDigit}{4}:){3}\\p{XDigit}{4}");

    /** As UCX and Open MPI write it, "gpu014:mlx5_5:1", or as reports do. */
    private static final Pattern WITH_PORT = Pattern.compile("(?i)([^\\s:]+[\\s:][^\\s:/]+)(?:[:/]| port )(\\d{1,3})");

    private static final Pattern BEFORE_ADAPTER =
            Pattern.compile("(?i)(?<=[\\w\\]])[ \\t]++(?=(mlx\\d_|hca-)[\\d\\[])");

    private final Fabric fabric;
    private final NodeNameIndex names;
    private final Map<Guid, List<Port>> byGuid = new HashMap<>();
    private final Map<Integer, List<Port>> byLid = new HashMap<>();

    public PortIndex(Fabric fabric) {
        this.fabric = fabric;
        names = new NodeNameIndex(fabric);
        for (Node node : fabric.nodes()) {
            for (Port port : node.endPorts()) {
                byGuid.computeIfAbsent(port.guid(), unused -> new ArrayList<>(1))
                        .add(port);
                for (int path = 0; port.lid().isUnicast() && path < 1 << port.lmc(); path++) {
                    byLid.computeIfAbsent(port.lid().value() + path, unused -> new ArrayList<>(1))
                            .add(port);
                }
            }
        }
    }

    /**
     * All ports of a host ("gpu014") or of an adapter ("gpu014:mlx5_5", "gpu014 HCA-6", its node GUID); or the one port of "gpu014:mlx5_5:1", a port
     * GUID, a GID or a LID. A node's name goes before a number. Empty if there is none.
     */
    public List<Port> find(String text) {
        Set<Node> named = names.find(text);
        Matcher parts = WITH_PORT.matcher(text.strip());
        boolean isDescription = named.stream()
                .anyMatch(node -> NodeNameIndex.fold(node.description()).equals(NodeNameIndex.fold(text)));
        if (!isDescription && parts.matches() && !names.find(parts.group(1)).isEmpty()) {
            return names.find(parts.group(1)).stream()
                    .flatMap(node -> node.endPorts().stream())
                    .filter(port -> port.number() == Integer.parseInt(parts.group(2)))
                    .toList();
        }
        return named.isEmpty()
                ? addressed(text.strip())
                : named.stream().flatMap(node -> node.endPorts().stream()).toList();
    }

    /** Their nodes, even those of which no port is known. */
    public List<Node> nodes(String text) {
        Set<Node> named = names.find(text);
        List<Node> found =
                named.isEmpty() ? find(text).stream().map(Port::node).distinct().toList() : List.copyOf(named);
        return found.isEmpty() ? guid(text).map(fabric::node).stream().toList() : found;
    }

    private List<Port> addressed(String text) {
        Optional<Guid> guid = guid(text);
        if (guid.isPresent()) {
            return List.copyOf(byGuid.getOrDefault(
                    guid.get(), guid.map(fabric::node).map(Node::endPorts).orElse(List.of())));
        }
        return isLid(text) ? List.copyOf(byLid.getOrDefault(Integer.decode(text), List.of())) : List.of();
    }

    /** Makes one word of each "gpu014 mlx5_5", for a list whose names are separated by blanks. */
    public static String joinAdapters(String list) {
        return BEFORE_ADAPTER.matcher(list).replaceAll(":");
    }

    /** Whether a text is taken for a LID, unless a node has it as its name. */
    public static boolean isLid(String text) {
        return text.strip().matches("(?i)[1-9]\\d{0,4}|0x\\p{XDigit}{1,4}");
    }

    /** The GUID that a text is, or that a GID ends in. */
    public static Optional<Guid> guid(String text) {
        String word = text.strip();
        if (GUID.matcher(word).matches()) {
            return Optional.of(new Guid(Long.parseUnsignedLong(word.replaceAll("(?i)^0x|:", ""), 16)));
        }
        try {
            return word.contains(":") ? Optional.of(Gid.parse(word).guid()) : Optional.empty();
        } catch (InputException notAGid) {
            return Optional.empty();
        }
    }
}
