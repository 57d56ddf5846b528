package org.ibscope.fabric;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.NodeType;

/**
 * An adapter's description, read as hosts write it: "node01 mlx5_0".
 *
 * @param host letters, digits, dots, hyphens and underscores only
 * @param adapter the second word, or empty if there is none
 */
public record HostName(String host, String adapter) {

    private static final HostName NONE = new HostName("", "");
    private static final Pattern NAMED = Pattern.compile("(\\w[\\w.-]*)(?:\\s+(\\S+).*)?");

    /** What firmware says until the host has spoken, and what a host says before it knows its name. */
    private static final Pattern NAMELESS = Pattern.compile(
            "(?i).* (Technologies|InfiniBand HCA)\\b.*|MT\\d+ (ConnectX|InfiniHost|BlueField).*|(localhost(\\.\\S*)?|HCA-\\d+|mlx\\d_\\d+)( .*)?");

    /** Whether a node is the adapter within a switch that does SHARP's reductions. Its name counts only if its port has not said. */
    public static boolean isAggregationNode(Node node) {
        Boolean known = node.isAggregationNode;
        if (known == null) {
            known = saysAggregationNode(node);
            node.isAggregationNode = known;
        }
        return known;
    }

    private static boolean saysAggregationNode(Node node) {
        return node.type() == NodeType.CA
                && (NvidiaModels.isAggregationNode(node.info())
                        || SpecialPort.typeOf(node)
                                .map(type -> type == SpecialPort.AGGREGATION_NODE)
                                .orElseGet(() -> node.description().contains("Aggregation Node")));
    }

    /** Whether a node is a host's adapter, named or not. */
    public static boolean isHost(Node node) {
        return node.type() == NodeType.CA && !isAggregationNode(node);
    }

    /** Empty if the node is no host's adapter, or if its description names no host. */
    public static Optional<HostName> of(Node node) {
        HostName known = node.hostName;
        if (known == null) {
            known = isHost(node) ? parse(node.description()).orElse(NONE) : NONE;
            node.hostName = known;
        }
        return known.host.isEmpty() ? Optional.empty() : Optional.of(known);
    }

    /** Whether a description of any node is empty, or as it came from the factory. */
    public static boolean isNameless(String description) {
        return description.isBlank() || NAMELESS.matcher(description.strip()).matches();
    }

    /** Reads an adapter's description. Empty if it names no host. */
    public static Optional<HostName> parse(String description) {
        Matcher words = NAMED.matcher(description.strip());
        return words.matches() && !isNameless(description)
                ? Optional.of(new HostName(words.group(1), Objects.requireNonNullElse(words.group(2), "")))
                : Optional.empty();
    }
}
