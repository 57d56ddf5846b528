package org.ibscope.mad.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.mad.cc.CaCongestionSetting;
import org.ibscope.mad.cc.CongestionControlTable;
import org.ibscope.mad.cc.CongestionInfo;
import org.ibscope.mad.cc.CongestionKeyInfo;
import org.ibscope.mad.cc.CongestionLog;
import org.ibscope.mad.cc.CongestionTimestamp;
import org.ibscope.mad.cc.SwitchCongestionSetting;
import org.ibscope.mad.cc.SwitchPortCongestionSetting;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;
import org.ibscope.mad.sa.GuidInfoRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.smp.GuidInfo;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.smp.VlArbitrationTable;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The client and the simulator share their layouts, so a wrong offset would cancel out. The C library is the judge. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
class LibibmadTest {
    private static final int ROUNDS = 300;

    /** libibmad declares these in the wrong one of its two offset conventions, and so reads a neighbouring field. */
    private static final Set<Member<?>> WRONG_IN_LIBIBMAD = Set.of(
            PortCounters.QP1_DROPPED,
            PortInfoExtended.HDR_SUPPORTED,
            PortInfoExtended.HDR_ENABLED,
            PortInfoExtended.NDR_SUPPORTED,
            PortInfoExtended.NDR_ENABLED);

    /** Compared if the installed release has them. */
    private static final Set<Member<?>> ONLY_IN_NEWER_RELEASES =
            Set.of(PortInfo.EXT2_SPEED_ACTIVE, PortInfo.EXT2_SPEED_SUPPORTED, PortInfo.EXT2_SPEED_ENABLED);

    /** The second capability mask's bits that older releases have no name for. */
    private static final Pattern NEWER_CAPABILITIES = Pattern.compile(
            "\n\t+Is(MKeyProtectBitsExt|EnhancedTrap128|PartitionTop|EnhancedQoSArbiter|LinkSpeedNDR)Supported");

    private static Ibmad ibmad;
    private static final List<String> NAMES = new ArrayList<>();

    private final Random random = new Random(1);

    public interface Ibmad extends Library {
        String mad_field_name(int field);

        void mad_decode_field(byte[] data, int field, byte[] value);

        void mad_dump_field(int field, byte[] text, int size, byte[] value);

        void mad_dump_sltovl(byte[] text, int size, byte[] data, int length);

        void mad_dump_vlarbitration(byte[] text, int size, byte[] data, int length);
    }

    @BeforeAll
    static void load() {
        try {
            ibmad = Native.load("libibmad.so.5", Ibmad.class);
        } catch (UnsatisfiedLinkError e) {
            assertThat(System.getProperty("lab"))
                    .as("libibmad is not installed")
                    .isNotEqualTo("required");
            System.err.println("Skipping the comparison with libibmad: install infiniband-diags to run it");
            assumeTrue(false, "libibmad is not installed");
        }
        // Nothing tells where its table ends, and reading past that crashes. So stop at the last row that is compared.
        String last = exports("mad_rpc_open_port2") ? "LinkSpeedExtEnabled2" : "HDRFECModeEnabled";
        while (!NAMES.contains(last)) {
            NAMES.add(ibmad.mad_field_name(NAMES.size()));
        }
    }

    private static boolean exports(String function) {
        try {
            return NativeLibrary.getInstance("libibmad.so.5").getFunction(function) != null;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    @Test
    void subnetManagementAttributesAgree() {
        compare(NodeInfo.LAYOUT, NAMES.indexOf("PartCap"));
        compare(SwitchInfo.LAYOUT, NAMES.indexOf("LifeTime"));
        compare(PortInfo.LAYOUT, NAMES.indexOf("DiagCode"), NAMES.indexOf("LinkSpeedExtActive"));
        compare(PortInfoExtended.LAYOUT, NAMES.indexOf("FECModeActive"));
        compare(MlnxExtPortInfo.LAYOUT, NAMES.indexOf("StateChangeEnable"));
        compare(SmInfo.LAYOUT, NAMES.indexOf("SmState"));
    }

    @Test
    void performanceAttributesAgree() {
        compare(ClassPortInfo.LAYOUT, NAMES.indexOf("RedirectGID"));
        compare(PortCounters.LAYOUT, NAMES.indexOf("PortRcvErrors"));
        compare(
                PortCountersExtended.LAYOUT,
                NAMES.indexOf("PortUnicastXmitPkts"),
                NAMES.lastIndexOf("ExcessiveBufferOverrunErrors"),
                NAMES.lastIndexOf("SymbolErrorCounter"));
    }

    @Test
    void optionalCountersAndSamplesAgree() {
        for (CounterGroup<?> group : CounterGroup.ALL.subList(2, CounterGroup.ALL.size())) {
            List<? extends Field<?>> counters = group.counters(-1);
            // Each group has a name of its own in its last row, and follows its selectors without a break.
            int last = NAMES.indexOf(counters.get(counters.size() - 1).name());
            for (int round = 0; round < ROUNDS; round++) {
                byte[] bytes = randomBytes();
                for (int i = 0; i < counters.size(); i++) {
                    Field<?> counter = counters.get(i);
                    int row = last - counters.size() + 1 + i;
                    assertThat(NAMES.get(row)).isEqualTo(counter.name());
                    assertThat(ours(counter, bytes)).as(counter.name()).isEqualTo(theirs(counter, row, bytes));
                }
            }
        }
        compare(PortSamplesControl.LAYOUT, NAMES.indexOf("SampleInterval"));
        compare(PortSamplesResult.LAYOUT, NAMES.indexOf("Counter0"));
    }

    @Test
    void congestionControlAttributesAgree() {
        compare(CongestionInfo.LAYOUT, NAMES.indexOf("ControlTableCap"));
        compare(CongestionKeyInfo.LAYOUT, NAMES.indexOf("CC_KeyProtectBit"));
        compare(
                CongestionLog.LAYOUT,
                List.of(
                        CongestionLog.TYPE,
                        CongestionLog.FLAGS,
                        CongestionLog.SWITCH_EVENT_COUNT,
                        CongestionLog.SWITCH_TIME,
                        CongestionLog.SWITCH_PORTS),
                NAMES.indexOf("PortMap"));
        compare(
                CongestionLog.LAYOUT,
                List.of(CongestionLog.ADAPTER_EVENT_COUNT, CongestionLog.ADAPTER_LEVELS, CongestionLog.ADAPTER_TIME),
                NAMES.indexOf("ThresholdEventCounter"));
        compare(CongestionLog.SwitchEvent.ENTRY, NAMES.indexOf("PortMap"));
        compare(CongestionLog.AdapterEvent.ENTRY, NAMES.indexOf("Local_LID_CN"));
        compare(SwitchCongestionSetting.LAYOUT, NAMES.indexOf("Credit_Mask"));
        compare(SwitchPortCongestionSetting.Element.ENTRY, NAMES.indexOf("Control_Type"));
        compare(
                CaCongestionSetting.LAYOUT,
                List.of(CaCongestionSetting.PORT_CONTROL, CaCongestionSetting.CONTROL_MAP),
                NAMES.indexOf("Port_Control"));
        compare(CaCongestionSetting.Level.ENTRY, NAMES.indexOf("CCTI_Timer"));
        compare(CongestionControlTable.LAYOUT, List.of(CongestionControlTable.LIMIT), NAMES.indexOf("CCTI_Limit"));
        compare(CongestionControlTable.Delay.ENTRY, NAMES.indexOf("CCT_Shift"));
        compare(CongestionTimestamp.LAYOUT, NAMES.indexOf("CCT_Multiplier"));
    }

    @Test
    void qp1DroppedIsBytes20And21() {
        byte[] bytes = new byte[64];
        bytes[20] = 1;
        bytes[21] = 2;
        assertThat(PortCounters.QP1_DROPPED.read(bytes)).isEqualTo(0x102);
    }

    @Test
    void headersAndPathRecordsAgreeUnderTheirOtherNames() {
        Map<String, Member<?>> members = new HashMap<>(Map.of(
                "PathRecDGid",
                PathRecord.DGID,
                "PathRecSGid",
                PathRecord.SGID,
                "PathRecDLid",
                PathRecord.DLID,
                "PathRecSLid",
                PathRecord.SLID,
                "PathRecNumPath",
                PathRecord.NUM_PATHS,
                "PathRecSL",
                PathRecord.SL,
                "OUI",
                MadHeader.VENDOR_OUI));
        members.putAll(Map.of(
                "McastMemMGid",
                McMemberRecord.MGID,
                "McastMemQkey",
                McMemberRecord.Q_KEY,
                "McastMemMLid",
                McMemberRecord.MLID,
                "McastMemSL",
                McMemberRecord.SL,
                "McastMemRate",
                McMemberRecord.RATE,
                "McastMemFlowLbl",
                McMemberRecord.FLOW_LABEL,
                "McastMemProxyJoin",
                McMemberRecord.PROXY_JOIN,
                "ServRecID",
                ServiceRecord.ID,
                "ServRecLease",
                ServiceRecord.LEASE,
                "BlockNum",
                GuidInfoRecord.BLOCK));
        members.putAll(Map.of(
                "MadMethod",
                MadHeader.METHOD,
                "MadIsResponse",
                MadHeader.RESPONSE,
                "MadClassVersion",
                MadHeader.CLASS_VERSION,
                "MadMgmtClass",
                MadHeader.CLASS,
                "MadBaseVersion",
                MadHeader.BASE_VERSION,
                "MadStatus",
                MadHeader.STATUS,
                "MadAttr",
                MadHeader.ATTRIBUTE,
                "MadModifier",
                MadHeader.MODIFIER,
                "MadMkey",
                MadHeader.M_KEY));
        members.putAll(Map.of(
                "DrSmpHopCnt",
                MadHeader.DR_HOP_COUNT,
                "DrSmpHopPtr",
                MadHeader.DR_HOP_POINTER,
                "DrSmpStatus",
                MadHeader.DR_STATUS,
                "DrSmpDirection",
                MadHeader.DR_DIRECTION,
                "DrSmpDLID",
                MadHeader.DR_DLID,
                "DrSmpSLID",
                MadHeader.DR_SLID,
                "SaSMkey",
                MadHeader.SM_KEY,
                "SaCompMask",
                MadHeader.SA_COMPONENT_MASK,
                "SaAttrOffs",
                MadHeader.SA_RECORD_STRIDE));
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = randomBytes();
            members.forEach((name, member) ->
                    assertThat(ours(member, bytes)).as(name).isEqualTo(theirs(member, NAMES.indexOf(name), bytes)));
            assertThat(MadHeader.TID.read(bytes))
                    .isEqualTo(number(NAMES.indexOf("MadTRID"), bytes).getLong() & 0xffffffffL);
        }
    }

    @Test
    void tablesAgree() {
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = randomBytes();
            byte[] text = new byte[2048];
            ibmad.mad_dump_sltovl(text, text.length, bytes, 64);
            assertThat(Native.toString(text)).isEqualTo(cells(SlToVlTable.LANES, bytes, "%2d"));
            ibmad.mad_dump_vlarbitration(text, text.length, bytes, 64);
            assertThat(Native.toString(text))
                    .isEqualTo("\nVL    : " + cells(VlArbitrationTable.LANES, bytes, "0x%-2X") + "WEIGHT: "
                            + cells(VlArbitrationTable.WEIGHTS, bytes, "0x%-2X"));
            for (int i = 0; i < GuidInfo.GUIDS.length(); i++) {
                assertThat(GuidInfo.GUIDS.read(bytes, i))
                        .isEqualTo(number(NAMES.indexOf("GUID" + i), bytes).getLong());
            }
        }
    }

    private static String cells(ArrayField<?> field, byte[] bytes, String format) {
        return IntStream.range(0, field.length())
                .mapToObj(i -> String.format(format, field.read(bytes, i)))
                .collect(Collectors.joining("|", "|", "|\n"));
    }

    /** Names repeat across attributes, so a field's row is the one of its name nearest to one of the anchors. */
    private <T> void compare(Layout<T> layout, int... anchors) {
        compare(layout, layout.members(), anchors);
    }

    private <T> void compare(Layout<T> layout, List<? extends Member<T>> members, int... anchors) {
        for (Member<T> member : members) {
            int row = IntStream.range(0, NAMES.size())
                    .filter(i -> member.name().equals(NAMES.get(i)))
                    .boxed()
                    .min(Comparator.comparingInt(i -> Arrays.stream(anchors)
                            .map(anchor -> Math.abs(anchor - i))
                            .min()
                            .orElseThrow()))
                    .orElse(-1);
            if (WRONG_IN_LIBIBMAD.contains(member) || (row < 0 && ONLY_IN_NEWER_RELEASES.contains(member))) {
                continue;
            }
            assertThat(row).as("the row of %s", member).isPositive();
            // The library warns of each width that it does not know, so that field gets fewer rounds.
            for (int round = 0; round < (member.equals(PortInfo.WIDTH_ACTIVE) ? 17 : ROUNDS); round++) {
                byte[] bytes = randomBytes();
                if (member instanceof Field<T> field && round < 64) {
                    field.write(bytes, round & field.max());
                }
                assertThat(ours(member, bytes)).as("the value of %s", member).isEqualTo(theirs(member, row, bytes));
                byte[] text = new byte[4096];
                ibmad.mad_dump_field(row, text, text.length, number(row, bytes).array());
                String line = Native.toString(text);
                String dump = "\n" + layout.decode(bytes, 0).dump(true);
                assertThat(NEWER_CAPABILITIES.matcher(dump).replaceAll(""))
                        .as("the text of %s", member)
                        .contains("\n" + NEWER_CAPABILITIES.matcher(line).replaceAll("") + "\n");
            }
        }
    }

    private byte[] randomBytes() {
        byte[] bytes = new byte[MadHeader.SIZE];
        random.nextBytes(bytes);
        return bytes;
    }

    private static Object ours(Member<?> member, byte[] bytes) {
        return member instanceof Field<?> field
                ? (Object) field.read(bytes)
                : HexFormat.of().formatHex(((BytesField<?>) member).read(bytes));
    }

    private static Object theirs(Member<?> member, int row, byte[] bytes) {
        ByteBuffer value = number(row, bytes);
        if (member instanceof BytesField) {
            return HexFormat.of().formatHex(value.array(), 0, member.width() / 8);
        }
        return member.width() > 32 ? value.getLong() : Integer.toUnsignedLong(value.getInt());
    }

    private static ByteBuffer number(int row, byte[] bytes) {
        assertThat(row).isPositive();
        byte[] value = new byte[MadHeader.SIZE];
        ibmad.mad_decode_field(bytes, row, value);
        return ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
    }
}
