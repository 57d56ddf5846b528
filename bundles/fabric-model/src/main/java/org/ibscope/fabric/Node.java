package org.ibscope.fabric;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** A switch, a channel adapter or a router. */
public final class Node {

    private final Data<NodeInfo> info;
    private final Guid guid;
    private final NodeType type;
    private final String description;
    private final @Nullable Data<SwitchInfo> switchInfo;
    final @Nullable Port[] ports;

    /** Set by its fabric. */
    boolean sharesName;

    /** Likewise, if it has one. */
    @Nullable
    String shortName;

    /** Worked out at first use. Threads that race for it come to the same. */
    @Nullable
    HostName hostName;

    /** Likewise. */
    @Nullable
    Boolean isAggregationNode;

    Node(Data<NodeInfo> info, String description, @Nullable Data<SwitchInfo> switchInfo) {
        this.info = info;
        this.guid = new Guid(info.get(NodeInfo.GUID));
        this.type = NodeType.of(info.get(NodeInfo.NODE_TYPE)).orElseThrow();
        this.description = description;
        this.switchInfo = switchInfo;
        this.ports = new Port[info.getInt(NodeInfo.NUM_PORTS) + 1];
    }

    public Guid guid() {
        return guid;
    }

    public NodeType type() {
        return type;
    }

    public boolean isSwitch() {
        return type == NodeType.SWITCH;
    }

    /** Whether it is part of a switch, though it answers as a node of its own: a SHARP aggregation node, or a router. */
    public boolean isBuiltIn() {
        return type == NodeType.ROUTER
                ? NvidiaModels.isBuiltInRouter(info)
                        || description.strip().endsWith("/RT")
                        || ports().stream().map(Port::peer).anyMatch(this::isOnSameBoard)
                : HostName.isAggregationNode(this);
    }

    private boolean isOnSameBoard(@Nullable Port peer) {
        long system = info.get(NodeInfo.SYSTEM_GUID);
        return peer != null
                && system != 0
                && peer.node().isSwitch()
                && peer.node().info.get(NodeInfo.SYSTEM_GUID) == system;
    }

    /** Free of control characters. It may be empty, and it need not be unique. */
    public String description() {
        return description;
    }

    /** The description, or the GUID if there is none. */
    public String name() {
        return description.isBlank() ? guid.toString() : description.strip();
    }

    /** For reports: a managed switch's own name, leaf07 for MF0;leaf07:MQM9700/U1, unless another node has that too. Or else its name. */
    public String shortName() {
        return shortName == null ? name() : shortName;
    }

    /** From a text file, the fields that the file does not give are zero. */
    public Data<NodeInfo> info() {
        return info;
    }

    /** Null if it is no switch, or if this was not read. */
    public @Nullable Data<SwitchInfo> switchInfo() {
        return switchInfo;
    }

    /** How many external ports it has, known or not. */
    public int portCount() {
        return ports.length - 1;
    }

    /** Null if nothing is known of that port. Only a switch has a port 0. */
    public @Nullable Port port(int number) {
        return number >= 0 && number < ports.length ? ports[number] : null;
    }

    /** The known external ports, in order. */
    public List<Port> ports() {
        List<Port> known = new ArrayList<>(ports.length - 1);
        for (int number = 1; number < ports.length; number++) {
            Port port = ports[number];
            if (port != null) {
                known.add(port);
            }
        }
        return Collections.unmodifiableList(known);
    }

    /** The ports that can have a LID: a switch's port 0, or the known ports of another node. */
    public List<Port> endPorts() {
        return isSwitch() ? List.of(requireNonNull(ports[0])) : ports();
    }

    /** For messages: its short name, and its GUID too if another node of the fabric has that name. */
    @Override
    public String toString() {
        return sharesName ? name() + " (" + guid + ")" : shortName();
    }
}
