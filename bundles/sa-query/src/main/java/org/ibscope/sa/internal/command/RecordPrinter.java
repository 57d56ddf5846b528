package org.ibscope.sa.internal.command;

import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.smp.SwitchInfo;

/**
 * The text of the records that describe nodes, paths, groups and services.
 *
 * @param withMulticastTop whether the SA fills in that field of SwitchInfo
 */
record RecordPrinter(NodeNames names, boolean showKeys, boolean withMulticastTop) {
    private static final int COLUMN = 24;

    String name(Data<NodeRecord> record) {
        return names.asciiName(guid(record), description(record));
    }

    static Guid guid(Data<NodeRecord> record) {
        return new Guid(record.get(NodeRecord.INFO.field(NodeInfo.GUID)));
    }

    static Guid portGuid(Data<NodeRecord> record) {
        return new Guid(record.get(NodeRecord.INFO.field(NodeInfo.PORT_GUID)));
    }

    static String description(Data<NodeRecord> record) {
        return record.text(NodeRecord.DESCRIPTION.field(NodeDescription.TEXT));
    }

    String node(Data<NodeRecord> record) {
        Data<NodeInfo> info = record.get(NodeRecord.INFO);
        return new RecordText<>("NodeRecord dump", info, COLUMN)
                .put("lid", record.get(NodeRecord.LID))
                .put("reserved", "0x%X".formatted(RecordText.bytes(record, 2, 2)))
                .hex("base_version", NodeInfo.BASE_VERSION)
                .hex("class_version", NodeInfo.CLASS_VERSION)
                .put(
                        "node_type",
                        NodeType.of(info.get(NodeInfo.NODE_TYPE)).isPresent()
                                ? info.text(NodeInfo.NODE_TYPE)
                                : "UNKNOWN")
                .text("num_ports", NodeInfo.NUM_PORTS)
                .text("sys_guid", NodeInfo.SYSTEM_GUID)
                .text("node_guid", NodeInfo.GUID)
                .text("port_guid", NodeInfo.PORT_GUID)
                .hex("partition_cap", NodeInfo.PARTITION_CAP)
                .hex("device_id", NodeInfo.DEVICE_ID)
                .hex("revision", NodeInfo.REVISION)
                .text("port_num", NodeInfo.LOCAL_PORT)
                .hex("vendor_id", NodeInfo.VENDOR_ID)
                .put("NodeDescription", name(record))
                .toString();
    }

    String classPortInfo(Data<ClassPortInfo> info) {
        return new RecordText<>("SA ClassPortInfo", info, 25)
                .text("Base version", ClassPortInfo.BASE_VERSION)
                .text("Class version", ClassPortInfo.CLASS_VERSION)
                .paddedHex("Capability mask", 4, ClassPortInfo.CAPABILITY_MASK)
                .paddedHex("Capability mask 2", 8, ClassPortInfo.CAPABILITY_MASK2)
                .paddedHex("Response time value", 2, ClassPortInfo.RESPONSE_TIME)
                .put("Redirect GID", Gid.of(info.get(ClassPortInfo.REDIRECT_GID)))
                .paddedHex(
                        "Redirect TC/SL/FL",
                        8,
                        ClassPortInfo.REDIRECT_TC,
                        ClassPortInfo.REDIRECT_SL,
                        ClassPortInfo.REDIRECT_FL)
                .text("Redirect LID", ClassPortInfo.REDIRECT_LID)
                .paddedHex("Redirect PKey", 4, ClassPortInfo.REDIRECT_P_KEY)
                .paddedHex("Redirect QP", 8, ClassPortInfo.REDIRECT_QP)
                .paddedHex("Redirect QKey", 8, ClassPortInfo.REDIRECT_Q_KEY)
                .put("Trap GID", Gid.of(info.get(ClassPortInfo.TRAP_GID)))
                .paddedHex("Trap TC/SL/FL", 8, ClassPortInfo.TRAP_TC, ClassPortInfo.TRAP_SL, ClassPortInfo.TRAP_FL)
                .text("Trap LID", ClassPortInfo.TRAP_LID)
                .paddedHex("Trap PKey", 4, ClassPortInfo.TRAP_P_KEY)
                .paddedHex("Trap HL/QP", 8, ClassPortInfo.TRAP_HL, ClassPortInfo.TRAP_QP)
                .paddedHex("Trap QKey", 8, ClassPortInfo.TRAP_Q_KEY)
                .toString();
    }

    String portInfo(Data<PortInfoRecord> record) {
        return new RecordText<>("PortInfoRecord dump", record, COLUMN)
                        .heading("RID")
                        .text("EndPortLid", PortInfoRecord.LID)
                        .text("PortNum", PortInfoRecord.PORT)
                        .lowerHex("Options", PortInfoRecord.OPTIONS)
                        .heading("PortInfo dump:")
                + record.get(PortInfoRecord.INFO).dump(showKeys).replaceAll("(?m)^(?=\\w)", "\t\t");
    }

    /** For saquery -s. */
    String briefPortInfo(Data<PortInfoRecord> record) {
        return new RecordText<>("PortInfoRecord dump", record, COLUMN)
                .text("EndPortLid", PortInfoRecord.LID)
                .text("PortNum", PortInfoRecord.PORT)
                .text("base_lid", PortInfoRecord.INFO.field(PortInfo.LID))
                .text("master_sm_base_lid", PortInfoRecord.INFO.field(PortInfo.SM_LID))
                .hex("capability_mask", PortInfoRecord.INFO.field(PortInfo.CAPABILITY_MASK))
                .toString();
    }

    String switchInfo(Data<SwitchInfoRecord> record) {
        RecordText<SwitchInfo> dump = new RecordText<>("SwitchInfoRecord dump", record.get(SwitchInfoRecord.INFO), 40)
                .line("RID")
                .put("LID", record.get(SwitchInfoRecord.LID))
                .line("SwitchInfo dump:")
                .hex("LinearFDBCap", SwitchInfo.LINEAR_FDB_CAP)
                .hex("RandomFDBCap", SwitchInfo.RANDOM_FDB_CAP)
                .hex("MulticastFDBCap", SwitchInfo.MULTICAST_FDB_CAP)
                .hex("LinearFDBTop", SwitchInfo.LINEAR_FDB_TOP)
                .text("DefaultPort", SwitchInfo.DEFAULT_PORT)
                .text("DefaultMulticastPrimaryPort", SwitchInfo.DEFAULT_MULTICAST_PRIMARY)
                .text("DefaultMulticastNotPrimaryPort", SwitchInfo.DEFAULT_MULTICAST_OTHER)
                .hex(
                        "LifeTimeValue/PortStateChange/OpSL2VL",
                        SwitchInfo.LIFE_TIME,
                        SwitchInfo.STATE_CHANGE,
                        SwitchInfo.OPTIMIZED_SL_TO_VL)
                .hex("LIDsPerPort", SwitchInfo.LIDS_PER_PORT)
                .hex("PartitionEnforcementCap", SwitchInfo.PARTITION_ENFORCE_CAP)
                .put(
                        "flags",
                        "0x%X"
                                .formatted(RecordText.bytes(
                                        record.get(SwitchInfoRecord.INFO),
                                        SwitchInfo.INBOUND_ENFORCE.offset() / 8,
                                        1)));
        return (withMulticastTop ? dump.hex("MulticastFDBTop", SwitchInfo.MULTICAST_FDB_TOP) : dump).toString();
    }

    String smInfo(Data<SmInfoRecord> record) {
        Data<SmInfo> info = record.get(SmInfoRecord.INFO);
        // The original shows this key unasked. Zero is what most answers hold, and is no secret.
        return new RecordText<>("SMInfoRecord dump", info, 22)
                .line("RID")
                .put("LID", record.get(SmInfoRecord.LID))
                .line("SMInfo dump:")
                .text("GUID", SmInfo.GUID)
                .key("SM_Key", info.text(SmInfo.KEY), showKeys || info.get(SmInfo.KEY) == 0)
                .text("ActCount", SmInfo.ACTIVITY)
                .text("Priority", SmInfo.PRIORITY)
                .text("SMState", SmInfo.STATE)
                .toString();
    }

    String link(Data<LinkRecord> record) {
        return new RecordText<>("LinkRecord dump", record, TablePrinter.COLUMN)
                .text("FromLID", LinkRecord.FROM_LID)
                .text("FromPort", LinkRecord.FROM_PORT)
                .text("ToPort", LinkRecord.TO_PORT)
                .text("ToLID", LinkRecord.TO_LID)
                .toString();
    }

    String path(Data<PathRecord> path) {
        return new RecordText<>("PathRecord dump", path, COLUMN)
                .text("service_id", PathRecord.SERVICE_ID)
                .text("dgid", PathRecord.DGID)
                .text("sgid", PathRecord.SGID)
                .text("dlid", PathRecord.DLID)
                .text("slid", PathRecord.SLID)
                .hex("hop_flow_raw", PathRecord.RAW_TRAFFIC, PathRecord.FLOW_LABEL, PathRecord.HOP_LIMIT)
                .hex("tclass", PathRecord.TCLASS)
                .hex("num_path_revers", PathRecord.REVERSIBLE, PathRecord.NUM_PATHS)
                .hex("pkey", PathRecord.P_KEY)
                .hex("qos_class", PathRecord.QOS_CLASS)
                .hex("sl", PathRecord.SL)
                .hex("mtu", PathRecord.MTU_SELECTOR, PathRecord.MTU)
                .hex("rate", PathRecord.RATE_SELECTOR, PathRecord.RATE)
                .hex("pkt_life", PathRecord.LIFE_SELECTOR, PathRecord.LIFE)
                .hex("preference", PathRecord.PREFERENCE)
                .put("resv2", "0x%012X".formatted(RecordText.bytes(path, PathRecord.PREFERENCE.offset() / 8 + 1, 6)))
                .toString();
    }

    String member(Data<McMemberRecord> record) {
        return new RecordText<>("MCMember Record dump", record, COLUMN)
                .text("MGID", McMemberRecord.MGID)
                .text("PortGid", McMemberRecord.PORT_GID)
                .lowerHex("qkey", McMemberRecord.Q_KEY)
                .lowerHex("mlid", McMemberRecord.MLID)
                .lowerHex("mtu", McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU)
                .lowerHex("TClass", McMemberRecord.TCLASS)
                .lowerHex("pkey", McMemberRecord.P_KEY)
                .lowerHex("rate", McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE)
                .lowerHex("pkt_life", McMemberRecord.LIFE_SELECTOR, McMemberRecord.LIFE)
                .lowerHex("SL", McMemberRecord.SL)
                .lowerHex("FlowLabel", McMemberRecord.FLOW_LABEL)
                .lowerHex("HopLimit", McMemberRecord.HOP_LIMIT)
                .lowerHex("Scope", McMemberRecord.SCOPE)
                .lowerHex("JoinState", McMemberRecord.JOIN_STATE)
                .lowerHex("ProxyJoin", McMemberRecord.PROXY_JOIN)
                .toString();
    }

    /** For saquery -g. */
    String group(Data<McMemberRecord> record) {
        return new RecordText<>("MCMemberRecord group dump", record, COLUMN)
                .text("MGID", McMemberRecord.MGID)
                .hex("Mlid", McMemberRecord.MLID)
                .hex("Mtu", McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU)
                .hex("pkey", McMemberRecord.P_KEY)
                .hex("Rate", McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE)
                .hex("SL", McMemberRecord.SL)
                .toString();
    }

    /** For saquery -m. */
    String namedMember(Data<McMemberRecord> record, String name) {
        return new RecordText<>("MCMemberRecord member dump", record, COLUMN)
                .text("MGID", McMemberRecord.MGID)
                .hex("Mlid", McMemberRecord.MLID)
                .text("PortGid", McMemberRecord.PORT_GID)
                .hex("ScopeState", McMemberRecord.SCOPE, McMemberRecord.JOIN_STATE)
                .hex("ProxyJoin", McMemberRecord.PROXY_JOIN)
                .put("NodeDescription", name)
                .toString();
    }

    String service(Data<ServiceRecord> record) {
        RecordText<ServiceRecord> dump = new RecordText<>("ServiceRecord dump", record, COLUMN)
                .text("ServiceID", ServiceRecord.ID)
                .text("ServiceGID", ServiceRecord.GID)
                .hex("ServiceP_Key", ServiceRecord.P_KEY)
                .hex("ServiceLease", ServiceRecord.LEASE)
                .key("ServiceKey", "0x" + record.text(ServiceRecord.KEY), showKeys)
                .text("ServiceName", ServiceRecord.NAME);
        for (Field<ServiceRecord> field : ServiceRecord.DATA) {
            dump = field.width() == Long.SIZE ? dump.text(field.name(), field) : dump.hex(field.name(), field);
        }
        return dump.toString();
    }

    String subscription(Data<InformInfoRecord> record) {
        boolean generic = record.get(InformInfoRecord.IS_GENERIC) != 0;
        RecordText<InformInfoRecord> dump = new RecordText<>("InformInfoRecord dump", record, COLUMN)
                .line("RID")
                .text("SubscriberGID", InformInfoRecord.SUBSCRIBER_GID)
                .hex("SubscriberEnum", InformInfoRecord.ENUM)
                .line("InformInfo dump:")
                .text("gid", InformInfoRecord.GID)
                .text("lid_range_begin", InformInfoRecord.LID_RANGE_BEGIN)
                .text("lid_range_end", InformInfoRecord.LID_RANGE_END)
                .hex("is_generic", InformInfoRecord.IS_GENERIC)
                .hex("subscribe", InformInfoRecord.SUBSCRIBE)
                .hex("trap_type", InformInfoRecord.TYPE);
        return (generic
                        ? dump.text("trap_num", InformInfoRecord.TRAP_NUMBER)
                        : dump.hex("dev_id", InformInfoRecord.TRAP_NUMBER))
                .key("qpn", "0x%06X".formatted(record.get(InformInfoRecord.QPN)), showKeys)
                .hex("resp_time_val", InformInfoRecord.RESPONSE_TIME)
                .paddedHex(generic ? "node_type" : "vendor_id", 6, InformInfoRecord.PRODUCER_TYPE)
                .toString();
    }
}
