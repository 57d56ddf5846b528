package org.ibscope.mad.transport;

import java.util.List;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;

/** An adapter or a switch in this host. */
public record LocalDevice(
        String name,
        NodeType type,
        String model,
        String firmware,
        String hardware,
        Guid guid,
        Guid systemGuid,
        List<LocalPort> ports) {
    public LocalDevice {
        ports = List.copyOf(ports);
    }
}
