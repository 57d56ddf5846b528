package org.ibscope.mad.pm;

import java.util.Arrays;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** One counter of a port, whichever of the two attributes holds it. */
@SuppressWarnings("ImmutableEnumChecker") // A field does not change once its layout is declared.
public enum Counter {
    SYMBOL_ERRORS(PortCounters.SYMBOL_ERRORS, PortCountersExtended.SYMBOL_ERRORS),
    LINK_RECOVERIES(PortCounters.LINK_RECOVERIES, PortCountersExtended.LINK_RECOVERIES),
    LINK_DOWNED(PortCounters.LINK_DOWNED, PortCountersExtended.LINK_DOWNED),
    RCV_ERRORS(PortCounters.RCV_ERRORS, PortCountersExtended.RCV_ERRORS),
    RCV_REMOTE_ERRORS(PortCounters.RCV_REMOTE_ERRORS, PortCountersExtended.RCV_REMOTE_ERRORS),
    RCV_RELAY_ERRORS(PortCounters.RCV_RELAY_ERRORS, PortCountersExtended.RCV_RELAY_ERRORS),
    XMIT_DISCARDS(PortCounters.XMIT_DISCARDS, PortCountersExtended.XMIT_DISCARDS),
    XMIT_CONSTRAINT_ERRORS(PortCounters.XMIT_CONSTRAINT_ERRORS, PortCountersExtended.XMIT_CONSTRAINT_ERRORS),
    RCV_CONSTRAINT_ERRORS(PortCounters.RCV_CONSTRAINT_ERRORS, PortCountersExtended.RCV_CONSTRAINT_ERRORS),
    LINK_INTEGRITY_ERRORS(PortCounters.LINK_INTEGRITY_ERRORS, PortCountersExtended.LINK_INTEGRITY_ERRORS),
    BUFFER_OVERRUNS(PortCounters.BUFFER_OVERRUNS, PortCountersExtended.BUFFER_OVERRUNS),
    QP1_DROPPED(PortCounters.QP1_DROPPED, PortCountersExtended.QP1_DROPPED),
    VL15_DROPPED(PortCounters.VL15_DROPPED, PortCountersExtended.VL15_DROPPED),
    XMIT_DATA(PortCounters.XMIT_DATA, PortCountersExtended.XMIT_DATA),
    RCV_DATA(PortCounters.RCV_DATA, PortCountersExtended.RCV_DATA),
    XMIT_PACKETS(PortCounters.XMIT_PACKETS, PortCountersExtended.XMIT_PACKETS),
    RCV_PACKETS(PortCounters.RCV_PACKETS, PortCountersExtended.RCV_PACKETS),
    XMIT_WAIT(PortCounters.XMIT_WAIT, PortCountersExtended.XMIT_WAIT);

    private final Field<PortCounters> narrow;
    private final Field<PortCountersExtended> wide;

    Counter(Field<PortCounters> narrow, Field<PortCountersExtended> wide) {
        this.narrow = narrow;
        this.wide = wide;
    }

    /** Finds a counter by the name that perfquery prints, in any letter case. */
    public static Counter parse(String name) {
        return Arrays.stream(values())
                .filter(counter -> counter.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "no counter is named " + Text.quote(name) + "; the names are " + Arrays.toString(values())));
    }

    public Field<PortCounters> narrow() {
        return narrow;
    }

    public Field<PortCountersExtended> wide() {
        return wide;
    }

    /** Whether an agent keeps it at all. */
    public boolean isKeptBy(Data<ClassPortInfo> agent) {
        return (this != XMIT_WAIT || PmCapability.XMIT_WAIT.in(agent))
                && (this != QP1_DROPPED || PmCapability.QP1_DROPPED.in(agent));
    }

    /** Whether an agent keeps it in 64 bits, if it keeps it. */
    public boolean isWideIn(Data<ClassPortInfo> agent) {
        return (isTraffic() ? PmCapability.EXTENDED_TRAFFIC : PmCapability.EXTENDED_ERRORS).in(agent);
    }

    /** Whether it counts 4-byte words. It does so at any link width. */
    public boolean isData() {
        return this == XMIT_DATA || this == RCV_DATA;
    }

    /** Whether it counts data or packets. */
    public boolean isTraffic() {
        return isData() || this == XMIT_PACKETS || this == RCV_PACKETS;
    }

    /** The name that perfquery prints. */
    @Override
    public String toString() {
        return narrow.name();
    }
}
