package org.ibscope.fabric;

import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.fabric.names.Spelling;
import org.ibscope.mad.Lid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Finds the nodes that a user names on a command line. */
public final class NodeFinder {

    private static final int MOST_NAMED = 20;

    private NodeFinder() {}

    /** The end of a message about a name that no node has: "; the nearest is leaf07", or nothing. */
    public static String suggestion(Fabric fabric, String name) {
        return !Lid.isName(name) || PortIndex.guid(name).isPresent()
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
     * The nodes with this description or host name, in any letter case; or else the one with this node GUID, port GUID, GID or LID.
     *
     * @throws InputException if there is none
     */
    public static List<Node> all(Fabric fabric, String text) {
        List<Node> found = new PortIndex(fabric).nodes(text);
        if (found.isEmpty()) {
            throw new InputException("no node has the name, GUID or LID " + Text.quote(text)
                    + (fabric.complete() ? "" : ", but part of the fabric could not be read")
                    + suggestion(fabric, text));
        }
        return found;
    }

    public static boolean has(Fabric fabric, String text) {
        return !new PortIndex(fabric).nodes(text).isEmpty();
    }

    /** Whether a text is taken for a LID, unless a node has it as its name. */
    public static boolean isLid(String text) {
        return PortIndex.isLid(text);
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
}
