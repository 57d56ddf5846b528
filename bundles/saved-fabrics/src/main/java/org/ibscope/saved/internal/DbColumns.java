package org.ibscope.saved.internal;

import java.util.List;
import java.util.Map;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;

/** Which column of a db_csv holds which field. Keys are left out. */
final class DbColumns {
    static final Map<String, Field<NodeInfo>> NODES = Map.ofEntries(
            Map.entry("NumPorts", NodeInfo.NUM_PORTS),
            Map.entry("NodeType", NodeInfo.NODE_TYPE),
            Map.entry("ClassVersion", NodeInfo.CLASS_VERSION),
            Map.entry("BaseVersion", NodeInfo.BASE_VERSION),
            Map.entry("SystemImageGUID", NodeInfo.SYSTEM_GUID),
            Map.entry("NodeGUID", NodeInfo.GUID),
            Map.entry("PortGUID", NodeInfo.PORT_GUID),
            Map.entry("DeviceID", NodeInfo.DEVICE_ID),
            Map.entry("PartitionCap", NodeInfo.PARTITION_CAP),
            Map.entry("revision", NodeInfo.REVISION),
            Map.entry("VendorID", NodeInfo.VENDOR_ID),
            Map.entry("LocalPortNum", NodeInfo.LOCAL_PORT));

    /** The speeds are not here: each of their columns holds several fields. */
    static final Map<String, Field<PortInfo>> PORTS = Map.ofEntries(
            Map.entry("GIDPrfx", PortInfo.GID_PREFIX),
            Map.entry("MSMLID", PortInfo.SM_LID),
            Map.entry("LID", PortInfo.LID),
            Map.entry("CapMsk", PortInfo.CAPABILITY_MASK),
            Map.entry("CapMsk2", PortInfo.CAPABILITY_MASK2),
            Map.entry("LinkWidthActv", PortInfo.WIDTH_ACTIVE),
            Map.entry("LinkWidthSup", PortInfo.WIDTH_SUPPORTED),
            Map.entry("LinkWidthEn", PortInfo.WIDTH_ENABLED),
            Map.entry("LocalPortNum", PortInfo.LOCAL_PORT),
            Map.entry("LMC", PortInfo.LMC),
            Map.entry("LinkDownDefState", PortInfo.LINK_DOWN_DEFAULT),
            Map.entry("PortPhyState", PortInfo.PHYSICAL_STATE),
            Map.entry("PortState", PortInfo.STATE),
            Map.entry("VLCap", PortInfo.VL_CAP),
            Map.entry("MSMSL", PortInfo.SM_SL),
            Map.entry("NMTU", PortInfo.NEIGHBOR_MTU),
            Map.entry("OpVLs", PortInfo.OPERATIONAL_VLS),
            Map.entry("HoQLife", PortInfo.HOQ_LIFE),
            Map.entry("VLStallCnt", PortInfo.VL_STALL_COUNT),
            Map.entry("MTUCap", PortInfo.MTU_CAP),
            Map.entry("PartEnfOutb", PortInfo.ENFORCE_OUTBOUND),
            Map.entry("PartEnfInb", PortInfo.ENFORCE_INBOUND));

    static final Map<String, Field<SwitchInfo>> SWITCHES = Map.ofEntries(
            Map.entry("LinearFDBCap", SwitchInfo.LINEAR_FDB_CAP),
            Map.entry("RandomFDBCap", SwitchInfo.RANDOM_FDB_CAP),
            Map.entry("MCastFDBCap", SwitchInfo.MULTICAST_FDB_CAP),
            Map.entry("LinearFDBTop", SwitchInfo.LINEAR_FDB_TOP),
            Map.entry("LifeTimeValue", SwitchInfo.LIFE_TIME),
            Map.entry("PartEnfCap", SwitchInfo.PARTITION_ENFORCE_CAP),
            Map.entry("ENP0", SwitchInfo.ENHANCED_PORT0),
            Map.entry("MCastFDBTop", SwitchInfo.MULTICAST_FDB_TOP));

    /** A column of speeds. Its first byte has the base speeds, its second the extended ones, and its third NVIDIA's own. */
    record Speeds(String column, Field<PortInfo> base, Field<PortInfo> extended, Field<MlnxExtPortInfo> vendor) {}

    static final Speeds ACTIVE =
            new Speeds("LinkSpeedActv", PortInfo.SPEED_ACTIVE, PortInfo.EXT_SPEED_ACTIVE, MlnxExtPortInfo.SPEED_ACTIVE);

    static final List<Speeds> SPEEDS = List.of(
            ACTIVE,
            new Speeds(
                    "LinkSpeedEn", PortInfo.SPEED_ENABLED, PortInfo.EXT_SPEED_ENABLED, MlnxExtPortInfo.SPEED_ENABLED),
            new Speeds(
                    "LinkSpeedSup",
                    PortInfo.SPEED_SUPPORTED,
                    PortInfo.EXT_SPEED_SUPPORTED,
                    MlnxExtPortInfo.SPEED_SUPPORTED));

    /** The bits of such a column whose meaning is known: SDR to QDR, FDR to NDR, and FDR10. */
    static final long KNOWN_SPEEDS = 0x1_0f_07;

    private DbColumns() {}
}
