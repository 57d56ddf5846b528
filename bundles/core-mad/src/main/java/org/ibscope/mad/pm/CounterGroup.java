package org.ibscope.mad.pm;

import static org.ibscope.mad.layout.Format.DECIMAL;
import static org.ibscope.mad.layout.Format.HEX;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.jspecify.annotations.Nullable;

/** An attribute that holds counters of one port: how to ask for it, and which bit of a reset's mask clears which. */
public final class CounterGroup<T> {
    /** The bit of a mask from which CounterSelect2 takes over. */
    private static final int SECOND_SELECT = 16;

    public static final CounterGroup<PortCounters> BASIC = basic();
    public static final CounterGroup<PortCountersExtended> EXTENDED = extended();

    public static final CounterGroup<?> RCV_ERROR_DETAILS = named(
            "PortRcvErrorDetails",
            0x15,
            16,
            "PortLocalPhysicalErrors",
            "PortMalformedPktErrors",
            "PortBufferOverrunErrors",
            "PortDLIDMappingErrors",
            "PortVLMappingErrors",
            "PortLoopingErrors");
    public static final CounterGroup<?> XMIT_DISCARD_DETAILS = named(
            "PortXmitDiscardDetails",
            0x16,
            16,
            "PortInactiveDiscards",
            "PortNeighborMTUDiscards",
            "PortSwLifetimeLimitDiscards",
            "PortSwHOQLifetimeLimitDiscards");
    public static final CounterGroup<?> OP_RCV = named("PortOpRcvCounters", 0x17, 32, "PortOpRcvPkts", "PortOpRcvData");
    public static final CounterGroup<?> FLOW_CONTROL =
            named("PortFlowCtlCounters", 0x18, 32, "PortXmitFlowPkts", "PortRcvFlowPkts");
    public static final CounterGroup<?> VL_OP_PACKETS = numbered("PortVLOpPackets", 0x19, 16, "PortVLOpPackets", 16);
    public static final CounterGroup<?> VL_OP_DATA = numbered("PortVLOpData", 0x1a, 32, "PortVLOpData", 16);
    public static final CounterGroup<?> VL_FLOW_CONTROL_ERRORS =
            numbered("PortVLXmitFlowCtlUpdateErrors", 0x1b, 2, "PortVLXmitFlowCtlUpdateErrors", 16);
    public static final CounterGroup<?> VL_XMIT_WAIT =
            numbered("PortVLXmitWaitCounters", 0x1c, 16, "PortVLXmitWait", 16);
    public static final CounterGroup<?> SWITCH_VL_CONGESTION =
            numbered("SwPortVLCongestion", 0x30, 16, "SWPortVLCongestion", 16);
    public static final CounterGroup<?> RCV_CONGESTION =
            named("PortRcvConCtrl", 0x31, 32, "PortPktRcvFECN", "PortPktRcvBECN");
    public static final CounterGroup<?> SL_RCV_FECN = numbered("PortSLRcvFECN", 0x32, 32, "PortSLRcvFECN", 16);
    public static final CounterGroup<?> SL_RCV_BECN = numbered("PortSLRcvBECN", 0x33, 32, "PortSLRcvBECN", 16);
    public static final CounterGroup<?> XMIT_CONGESTION = named("PortXmitConCtrl", 0x34, 32, "PortXmitTimeCong");
    public static final CounterGroup<?> VL_XMIT_CONGESTION =
            numbered("PortVLXmitTimeCong", 0x35, 32, "PortVLXmitTimeCong", 15);
    public static final CounterGroup<?> XMIT_DATA_SL = numbered("PortXmitDataSL", 0x36, 32, "XmtDataSL", 16);
    public static final CounterGroup<?> RCV_DATA_SL = numbered("PortRcvDataSL", 0x37, 32, "RcvDataSL", 16);
    public static final CounterGroup<?> EXTENDED_SPEEDS = extendedSpeeds(false);
    /** What the same attribute id holds while the link runs RS-FEC. */
    public static final CounterGroup<?> RS_FEC = extendedSpeeds(true);

    public static final List<CounterGroup<?>> ALL = List.of(
            BASIC,
            EXTENDED,
            RCV_ERROR_DETAILS,
            XMIT_DISCARD_DETAILS,
            OP_RCV,
            FLOW_CONTROL,
            VL_OP_PACKETS,
            VL_OP_DATA,
            VL_FLOW_CONTROL_ERRORS,
            VL_XMIT_WAIT,
            SWITCH_VL_CONGESTION,
            RCV_CONGESTION,
            SL_RCV_FECN,
            SL_RCV_BECN,
            XMIT_CONGESTION,
            VL_XMIT_CONGESTION,
            XMIT_DATA_SL,
            RCV_DATA_SL,
            EXTENDED_SPEEDS,
            RS_FEC);

    private final Layout<T> layout;
    private final Field<T> portSelect;
    private final Field<T> select;
    private final @Nullable Field<T> select2;
    private final SortedMap<Integer, Field<T>> byBit = new TreeMap<>();

    private CounterGroup(Layout<T> layout, Field<T> portSelect, Field<T> select, @Nullable Field<T> select2) {
        this.layout = layout;
        this.portSelect = portSelect;
        this.select = select;
        this.select2 = select2;
    }

    private CounterGroup<T> with(int firstBit, List<Field<T>> counters) {
        for (int i = 0; i < counters.size(); i++) {
            byBit.put(firstBit + i, counters.get(i));
        }
        return this;
    }

    /** The twelve error counters that every agent has, in the order of their bits. */
    private static Stream<Counter> errors() {
        return EnumSet.range(Counter.SYMBOL_ERRORS, Counter.VL15_DROPPED).stream()
                .filter(counter -> counter != Counter.QP1_DROPPED);
    }

    private static Stream<Counter> traffic() {
        return Arrays.stream(Counter.values()).filter(Counter::isTraffic);
    }

    private static CounterGroup<PortCounters> basic() {
        return new CounterGroup<>(
                        PortCounters.LAYOUT,
                        PortCounters.PORT_SELECT,
                        PortCounters.COUNTER_SELECT,
                        PortCounters.COUNTER_SELECT2)
                .with(0, Stream.concat(errors(), traffic()).map(Counter::narrow).toList())
                .with(SECOND_SELECT, List.of(PortCounters.XMIT_WAIT, PortCounters.QP1_DROPPED));
    }

    private static CounterGroup<PortCountersExtended> extended() {
        return new CounterGroup<>(
                        PortCountersExtended.LAYOUT,
                        PortCountersExtended.PORT_SELECT,
                        PortCountersExtended.COUNTER_SELECT,
                        PortCountersExtended.COUNTER_SELECT2)
                .with(0, traffic().map(Counter::wide).toList())
                .with(4, PortCountersExtended.CASTS)
                .with(
                        SECOND_SELECT,
                        Stream.concat(errors(), Stream.of(Counter.XMIT_WAIT, Counter.QP1_DROPPED))
                                .map(Counter::wide)
                                .toList());
    }

    private static CounterGroup<Void> numbered(String name, int id, int width, String prefix, int count) {
        return named(
                name,
                id,
                width,
                IntStream.range(0, count).mapToObj(i -> prefix + i).toArray(String[]::new));
    }

    /** The usual form: the two selectors, then counters of one width. */
    private static CounterGroup<Void> named(String name, int id, int width, String... counters) {
        Layout<Void> layout = Layout.pm(name, id, 4 + counters.length * width / 8);
        return new CounterGroup<>(
                        layout, layout.field("PortSelect", 8, 8), layout.field("CounterSelect", 16, 16, HEX), null)
                .with(
                        0,
                        IntStream.range(0, counters.length)
                                .mapToObj(i -> layout.field(counters[i], 32 + i * width, width))
                                .toList());
    }

    private static CounterGroup<Void> extendedSpeeds(boolean rsFec) {
        Layout<Void> layout = Layout.pm("PortExtendedSpeedsCounters", 0x1f, rsFec ? 152 : 140);
        CounterGroup<Void> group = new CounterGroup<>(
                        layout, layout.field("PortSelect", 8, 8), layout.field("CounterSelect", 64, 64, HEX), null)
                .with(
                        0,
                        List.of(
                                layout.field("SyncHeaderErrorCounter", 128, 16),
                                layout.field("UnknownBlockCounter", 144, 16)));
        if (rsFec) {
            return group.with(14, layout.series("FECCorrectableSymbolCtrLane", 352, 32, 12, DECIMAL))
                    .with(
                            38,
                            List.of(
                                    layout.field("PortFECCorrectableBlockCtr", 1120, 32),
                                    layout.field("PortFECUncorrectableBlockCtr", 1152, 32),
                                    layout.field("PortFECCorrectedSymbolCtr", 1184, 32)));
        }
        return group.with(2, layout.series("ErrorDetectionCounterLane", 160, 16, 12, DECIMAL))
                .with(14, layout.series("FECCorrectableBlockCtrLane", 352, 32, 12, DECIMAL))
                .with(26, layout.series("FECUncorrectableBlockCtrLane", 736, 32, 12, DECIMAL));
    }

    public Layout<T> layout() {
        return layout;
    }

    public Field<T> portSelect() {
        return portSelect;
    }

    /** The counters that a mask selects; -1 gives them all. */
    public List<Field<T>> counters(long mask) {
        return byBit.entrySet().stream()
                .filter(entry -> ((mask >>> entry.getKey()) & 1) != 0)
                .map(Map.Entry::getValue)
                .toList();
    }

    /** The mask that selects some counters. */
    public long mask(Collection<Field<T>> counters) {
        return byBit.entrySet().stream()
                .filter(entry -> counters.contains(entry.getValue()))
                .mapToLong(entry -> 1L << entry.getKey())
                .sum();
    }

    /** The mask that a reset carries. */
    public long maskIn(Data<T> reset) {
        return reset.get(select) | (select2 == null ? 0 : reset.get(select2) << SECOND_SELECT);
    }

    public Request<T> read(Address agent, int port) {
        return Request.get(agent, layout.builder().set(portSelect, port).build(), 0);
    }

    /** A Set that clears what a mask selects. Bits that the attribute has no room for are dropped. */
    public Request<T> reset(Address agent, int port, long mask) {
        Data.Builder<T> reset = layout.builder().set(portSelect, port).set(select, mask & select.max());
        if (select2 != null) {
            reset.set(select2, (mask >>> SECOND_SELECT) & select2.max());
        }
        return Request.set(agent, reset.build(), 0);
    }
}
