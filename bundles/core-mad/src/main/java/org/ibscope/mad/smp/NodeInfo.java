package org.ibscope.mad.smp;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Who a node is, and by which port the request reached it. */
public final class NodeInfo {
    public static final Layout<NodeInfo> LAYOUT = Layout.smp("NodeInfo", 0x11);
    public static final Field<NodeInfo> BASE_VERSION = LAYOUT.field("BaseVers", 0, 8);
    public static final Field<NodeInfo> CLASS_VERSION = LAYOUT.field("ClassVers", 8, 8);
    public static final Field<NodeInfo> NODE_TYPE =
            LAYOUT.field("NodeType", 16, 8, Format.names("?(%d)?", "", "Channel Adapter", "Switch", "Router"));
    public static final Field<NodeInfo> NUM_PORTS = LAYOUT.field("NumPorts", 24, 8);
    public static final Field<NodeInfo> SYSTEM_GUID = LAYOUT.field("SystemGuid", 32, 64, HEX);
    public static final Field<NodeInfo> GUID = LAYOUT.field("Guid", 96, 64, HEX);
    public static final Field<NodeInfo> PORT_GUID = LAYOUT.field("PortGuid", 160, 64, HEX);
    public static final Field<NodeInfo> PARTITION_CAP = LAYOUT.field("PartCap", 224, 16);
    public static final Field<NodeInfo> DEVICE_ID = LAYOUT.field("DevId", 240, 16, HEX);
    public static final Field<NodeInfo> REVISION = LAYOUT.field("Revision", 256, 32, HEX);
    public static final Field<NodeInfo> LOCAL_PORT = LAYOUT.field("LocalPort", 288, 8);
    public static final Field<NodeInfo> VENDOR_ID = LAYOUT.field("VendorId", 296, 24, HEX);

    private NodeInfo() {}
}
