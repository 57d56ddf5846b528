package org.ibscope.fabric;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.fabric.names.Spelling;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Finds the nodes that a user names on a command line. */
public final class NodeFinder {
    private static final Pattern GUID = Pattern.compile("(?i)(0x)?\\p{XDigit}{16}|0x\\p{XDigit}{5,15}");

    private static final int MOST_NAMED = 20;

    private NodeFinder() {}

    /** The end of a message about a name that no node has: "; the nearest is leaf07", or nothing. */
    public static String suggestion(Fabric fabric, String name) {
        return !Lid.isName(name)
                ? ""
                : Spelling.nearest(
                                name,
                                fabric.nodes().stream()
                                        .map(node -> HostName.of(node)
                                                .map(HostName::host)
                                                .orElse(node.shortName()))
                                        .collect(Collectors.toSet()))
                        .map(near -> "; the nearest is " + near)
                        .orElse("");
    }

    /**
     * The nodes with this description or host name, in any letter case; or else the one with this node GUID, port GUID or LID.
     *
     * @throws InputException if there is none
     */
    public static List<Node> all(Fabric fabric, String text) {
        Set<Node> named = new NodeNameIndex(fabric).find(text);
        List<Node> found = named.isEmpty() ? byNumber(fabric, text.strip()) : List.copyOf(named);
        if (found.isEmpty()) {
            throw new InputException("no node has the name, GUID or LID " + Text.quote(text)
                    + (fabric.complete() ? "" : ", but part of the fabric could not be read")
                    + suggestion(fabric, text));
        }
        return found;
    }

    public static boolean has(Fabric fabric, String text) {
        return !new NodeNameIndex(fabric).find(text).isEmpty()
                || !byNumber(fabric, text.strip()).isEmpty();
    }

    /** Whether a text is taken for a LID, unless a node has it as its name. */
    public static boolean isLid(String text) {
        return text.strip().matches("(?i)[1-9]\\d{0,4}|0x\\p{XDigit}{1,4}");
    }

    /**
     * The same where the text must mean one node.
     *
     * @throws InputException if there is none, or several
     */
    public static Node one(Fabric fabric, String text) {
        return one(all(fabric, text), text);
    }

    /** The same for the nodes that a text was found to mean. */
    public static Node one(List<Node> found, String text) {
        if (found.size() > 1) {
            throw new InputException(Text.quote(text) + " matches " + found.size() + " nodes; name one of them: "
                    + found.stream().limit(MOST_NAMED).map(Node::toString).collect(Collectors.joining(", "))
                    + (found.size() > MOST_NAMED ? ", ..." : ""));
        }
        return found.get(0);
    }

    private static List<Node> byNumber(Fabric fabric, String text) {
        if (GUID.matcher(text).matches()) {
            Guid guid = new Guid(Long.parseUnsignedLong(text.replaceFirst("(?i)^0x", ""), 16));
            return fabric.nodes().stream()
                    .filter(node -> node.guid().equals(guid)
                            || node.endPorts().stream()
                                    .anyMatch(port -> port.guid().equals(guid)))
                    .toList();
        }
        if (!isLid(text)) {
            return List.of();
        }
        int lid = Integer.decode(text);
        return fabric.nodes().stream()
                .filter(node -> node.endPorts().stream()
                        .anyMatch(port -> port.lid().isUnicast() && port.lid().value() == lid))
                .toList();
    }
}
