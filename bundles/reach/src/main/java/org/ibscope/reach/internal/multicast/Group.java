package org.ibscope.reach.internal.multicast;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;

/**
 * A multicast group, as the subnet administrator has it.
 *
 * @param partition its P_Key without the membership bit
 * @param mtuCode 1 to 5, as in PortInfo
 * @param rateCode as in a PathRecord
 * @param receivers the port GUIDs of the members that receive. Only a trusted requester is told them
 */
public record Group(Gid mgid, int mlid, int partition, int mtuCode, int rateCode, List<Guid> receivers) {
    private static final int IPV4 = 0x401b, IPV6 = 0x601b;

    /** Gb/s by rate code. */
    private static final List<String> RATES =
            List.of("0 0 2.5 10 30 5 20 40 60 80 120 14 56 112 168 25 100 200 300 28 50 400 600 800 1200".split(" "));

    /** Whether it is the one that each IPoIB interface of its partition must join (RFC 4391). */
    public boolean isBroadcast() {
        return signature() == IPV4 && mgid.guid().value() == 0xffffffffL;
    }

    boolean isIpoib() {
        return signature() == IPV4 || signature() == IPV6;
    }

    private int signature() {
        return (int) (mgid.prefix() >>> 32) & 0xffff;
    }

    /** 0 for a code that is not known. */
    private double gbps() {
        return rateCode < RATES.size() ? Double.parseDouble(RATES.get(rateCode)) : 0;
    }

    /** Whether enough is known to tell if a port may join. */
    public boolean canJudge(Port port, Fabric fabric) {
        return gbps() > 0 && gbps(port, fabric) > 0 && mtu(port) > 0;
    }

    /** Why a port's join is refused: "runs at 56 Gb/s". The subnet manager looks at the port's own link, not at its paths. */
    public Optional<String> refusal(Port port, Fabric fabric) {
        List<String> faults = new ArrayList<>();
        if (gbps(port, fabric) > 0 && gbps(port, fabric) < gbps()) {
            faults.add("runs at " + gbpsText(gbps(port, fabric)));
        }
        if (mtu(port) > 0 && mtu(port) < bytes(mtuCode)) {
            faults.add("has MTU " + mtu(port));
        }
        return faults.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", faults));
    }

    /** "100 Gb/s and MTU 2048". */
    public String demands() {
        return (gbps() > 0 ? gbpsText(gbps()) : "rate code " + rateCode) + " and MTU " + bytes(mtuCode);
    }

    /** What to do about a {@link #refusal}. OpenSM keeps a group as it is when it reads its files again. */
    public String advice() {
        return "If the link should be better, fix it. Otherwise lower rate= or mtu= of partition "
                + Partitions.name(partition)
                + " in partitions.conf, and restart the subnet manager: a reload does not change a group.";
    }

    /** The nominal rate of a port's link with all its planes, or 0 if it is not known. */
    public static double gbps(Port port, Fabric fabric) {
        LinkRate rate = port.rate();
        LinkSpeed speed = rate == null ? null : rate.speed();
        LinkWidth width = rate == null ? null : rate.width();
        long planes = Planes.of(fabric).planes(port.id()).stream()
                .filter(plane -> plane.peer() != null)
                .count();
        return speed == null || width == null ? 0 : speed.gbps() * width.lanes() * Math.max(1, planes);
    }

    /** The MTU of a port's link in bytes, or 0 if it is not known. */
    public static int mtu(Port port) {
        Data<PortInfo> info = port.info();
        return info == null ? 0 : bytes(info.getInt(PortInfo.NEIGHBOR_MTU));
    }

    private static int bytes(int mtuCode) {
        return mtuCode >= 1 && mtuCode <= 5 ? 128 << mtuCode : 0;
    }

    public static String gbpsText(double gbps) {
        return BigDecimal.valueOf(gbps).stripTrailingZeros().toPlainString() + " Gb/s";
    }

    @Override
    public String toString() {
        return isBroadcast()
                ? "the IPoIB broadcast group of partition " + Partitions.name(partition)
                : "the multicast group " + mgid;
    }
}
