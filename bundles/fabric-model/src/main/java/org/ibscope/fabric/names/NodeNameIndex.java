package org.ibscope.fabric.names;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;

/** Finds nodes by what people call them: the description, a managed switch's system name, or the host's name. */
public final class NodeNameIndex {
    /** "MF0;leaf0:MQM8700/U1", or in a director "MF0;core:MCS8500/L16/U2". */
    private static final Pattern MANAGED = Pattern.compile("MF\\d+;([^:]+):[^/]*(/[LS]\\d+/U\\d+)?.*");

    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private final Map<String, Set<Node>> described = new HashMap<>();
    private final Map<String, Set<Node>> shortened = new HashMap<>();
    private final boolean sharedHosts;

    public NodeNameIndex(Fabric fabric) {
        boolean shared = false;
        for (Node node : fabric.nodes()) {
            add(described, node.description(), node);
            systemName(node.description()).ifPresent(name -> add(shortened, name, node));
            Optional<HostName> host = HostName.of(node);
            if (host.isPresent()) {
                String brief = host.get().host().replaceFirst("\\.[a-zA-Z].*", "");
                add(shortened, host.get().host(), node);
                add(shortened, brief + " " + host.get().adapter(), node);
                add(shortened, anySpelling(host.get()), node);
                shared |= add(shortened, brief, node) > 1;
            }
        }
        sharedHosts = shared;
    }

    /** A managed switch's own name: "leaf0", or in a director "core/L16/U2". Empty for any other description. */
    public static Optional<String> systemName(String description) {
        if (!description.startsWith("MF")) {
            return Optional.empty();
        }
        Matcher managed = MANAGED.matcher(description);
        return managed.matches() && !managed.group(1).isBlank()
                ? Optional.of(managed.group(1) + Objects.toString(managed.group(2), ""))
                : Optional.empty();
    }

    private static int add(Map<String, Set<Node>> index, String name, Node node) {
        Set<Node> nodes = index.computeIfAbsent(fold(name), unused -> new LinkedHashSet<>());
        nodes.add(node);
        return nodes.size();
    }

    public static String fold(String name) {
        return BLANKS.matcher(name.strip()).replaceAll(" ").toLowerCase(Locale.ROOT);
    }

    /** Whether a link is between two chips of one director, and so no cable. */
    public static boolean isInChassis(Link link) {
        Matcher a = MANAGED.matcher(link.a().node().description());
        Matcher b = MANAGED.matcher(link.b().node().description());
        return a.matches()
                && b.matches()
                && a.group(2) != null
                && b.group(2) != null
                && a.group(1).equals(b.group(1));
    }

    public Set<Node> find(String name) {
        Set<Node> found = described.getOrDefault(fold(name), shortened.getOrDefault(fold(name), Set.of()));
        if (!found.isEmpty()) {
            return found;
        }
        // "gpu1:mlx5_5" is "gpu1 mlx5_5". An XDR switch goes without the number of its first chip.
        return HostName.parse(name.replace(':', ' '))
                .map(adapter -> shortened.get(anySpelling(adapter)))
                .orElseGet(() -> described.getOrDefault(fold(name).replaceFirst("/u1$", ""), Set.of()));
    }

    /** Equal for "gpu1 mlx5_5" and "gpu1 HCA-6". */
    private static String anySpelling(HostName name) {
        return fold(HostKinds.host(name) + " " + HostKinds.adapter(name.adapter()));
    }

    /** Whether a name may stand for several adapters, even if just one of them is in sight. */
    public boolean isWholeHost(String name) {
        return sharedHosts
                && !fold(name).contains(" ")
                && !name.contains(":")
                && find(name).stream().allMatch(HostName::isHost);
    }
}
