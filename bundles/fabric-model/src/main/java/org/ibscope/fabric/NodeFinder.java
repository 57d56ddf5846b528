package org.ibscope.fabric;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.ibscope.fabric.shape.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Finds the nodes that a user names on a command line. */
public final class NodeFinder {
    private static final Pattern GUID = Pattern.compile("(?i)(0x)?\\p{XDigit}{16}|0x\\p{XDigit}{5,15}");

    private NodeFinder() {}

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
                    + (fabric.complete() ? "" : ", but part of the fabric could not be read"));
        }
        return found;
    }

    /**
     * The same where the text must mean one node.
     *
     * @throws InputException if there is none, or several
     */
    public static Node one(Fabric fabric, String text) {
        List<Node> found = all(fabric, text);
        if (found.size() > 1) {
            throw new InputException(
                    Text.quote(text) + " means " + found.size() + " nodes; name one of them: " + Text.some(found));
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
        if (!text.matches("(?i)[1-9]\\d{0,4}|0x\\p{XDigit}{1,4}")) {
            return List.of();
        }
        int lid = Integer.decode(text);
        return fabric.nodes().stream()
                .filter(node -> node.endPorts().stream()
                        .anyMatch(port -> port.lid().isUnicast() && port.lid().value() == lid))
                .toList();
    }
}
