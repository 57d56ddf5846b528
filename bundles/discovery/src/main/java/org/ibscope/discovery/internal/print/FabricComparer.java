package org.ibscope.discovery.internal.print;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.jspecify.annotations.Nullable;

/** How ibnetdiscover and iblinkinfo both compare two fabrics. They differ in what they print of a change. */
abstract class FabricComparer {
    static final String OLD = "< ", NEW = "> ";

    final Set<DiffKey> keys;
    final PrintWriter out;

    FabricComparer(Set<DiffKey> keys, PrintWriter out) {
        this.keys = keys;
        this.out = out;
    }

    /** A node that only one of the fabrics has. */
    abstract String whole(Node node, String prefix);

    /** The lines in front of a node's changed ports. */
    abstract String heading(Node node);

    /** Those lines, for a node whose own LID or description has changed. */
    abstract String changedHeading(Node before, Node after);

    abstract String line(@Nullable Port port, String prefix);

    /** Whether a port differs in a way that only this tool looks for. */
    abstract boolean alsoDiffers(Port before, Port after);

    final void print(Fabric before, Fabric after, Predicate<Node> which) {
        before.nodes().stream().filter(which).forEach(node -> {
            Node twin = after.node(node.guid());
            out.print(twin == null ? whole(node, OLD) : changes(node, twin));
        });
        after.nodes().stream()
                .filter(node -> which.test(node) && before.node(node.guid()) == null)
                .forEach(node -> out.print(whole(node, NEW)));
    }

    private String changes(Node before, Node after) {
        StringBuilder lines = new StringBuilder();
        if (before.portCount() == after.portCount()) {
            for (int number = 1; number <= before.portCount(); number++) {
                if (differs(before.port(number), after.port(number))) {
                    lines.append(line(before.port(number), OLD)).append(line(after.port(number), NEW));
                }
            }
        } else if (!Collections.disjoint(keys, Set.of(DiffKey.PORT, DiffKey.STATE, DiffKey.LID, DiffKey.NODEDESC))) {
            lines.append(
                    OLD + "numports = " + before.portCount() + "\n" + NEW + "numports = " + after.portCount() + "\n");
        }
        if (renamed(before, after) || readdressed(before.port(0), after.port(0))) {
            return changedHeading(before, after) + lines;
        }
        return lines.isEmpty() ? "" : heading(before) + lines;
    }

    private boolean differs(@Nullable Port before, @Nullable Port after) {
        if (before == null || after == null) {
            return keys.contains(DiffKey.PORT) && (before != null || after != null);
        }
        Port oldPeer = before.peer();
        Port newPeer = after.peer();
        boolean recabled = (oldPeer == null || newPeer == null)
                ? oldPeer != null || newPeer != null
                : !oldPeer.guid().equals(newPeer.guid())
                        || readdressed(oldPeer, newPeer)
                        || renamed(oldPeer.node(), newPeer.node());
        return (keys.contains(DiffKey.PORT) && recabled) || alsoDiffers(before, after);
    }

    private boolean renamed(Node before, Node after) {
        return keys.contains(DiffKey.NODEDESC) && !before.description().equals(after.description());
    }

    final boolean readdressed(@Nullable Port before, @Nullable Port after) {
        return keys.contains(DiffKey.LID)
                && before != null
                && after != null
                && !before.lid().equals(after.lid());
    }
}
