package org.ibscope.discovery.internal.scan;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** What a scan knows of a node so far. */
final class SeenNode {
    final Data<NodeInfo> info;
    final Guid guid;
    final boolean isSwitch;
    /** By number. An adapter has only those that the scan has come in by. */
    final @Nullable SeenPort[] ports;

    ScanPath way;

    @Nullable
    String description;

    @Nullable
    Data<SwitchInfo> switchInfo;

    SeenNode(Data<NodeInfo> info, ScanPath way) {
        this.info = info;
        this.way = way;
        guid = new Guid(info.get(NodeInfo.GUID));
        isSwitch = info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
        ports = new SeenPort[info.getInt(NodeInfo.NUM_PORTS) + 1];
    }

    SeenPort port(int number) {
        SeenPort port = ports[number];
        if (port == null) {
            port = new SeenPort(this, number);
            ports[number] = port;
        }
        return port;
    }

    Stream<SeenPort> knownPorts() {
        return Arrays.stream(ports).filter(Objects::nonNull);
    }
}
