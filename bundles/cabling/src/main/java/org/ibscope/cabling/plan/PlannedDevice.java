package org.ibscope.cabling.plan;

import java.util.Optional;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/**
 * A node as a plan gives it.
 *
 * @param guid a node's or a port's
 * @param name empty if only the GUID is given
 */
public record PlannedDevice(
        @Nullable Guid guid, String name, @Nullable NodeType type) {
    static PlannedDevice of(Node node) {
        return new PlannedDevice(node.guid(), node.description().strip(), node.type());
    }

    /** Equal for two mentions of one device. */
    Object key() {
        return guid != null ? guid : NodeNameIndex.fold(name);
    }

    boolean isSwitch() {
        return type == NodeType.SWITCH;
    }

    public Optional<String> host() {
        return isSwitch() ? Optional.empty() : HostName.parse(name).map(HostKinds::host);
    }

    @Override
    public String toString() {
        return name.isEmpty()
                ? String.valueOf(guid)
                : guid != null && HostName.isNameless(name)
                        ? name + " (" + guid + ")"
                        :
                        // The chips of an XDR switch differ only in their last digit.
                        NodeNameIndex.systemName(name)
                                .filter(own -> own.contains("/") || !name.matches(".*/U[2-9]"))
                                .orElse(name);
    }
}
