package org.ibscope.sim.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.sa.GuidInfoRecord;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.LftRecord;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PKeyRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SlToVlRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.sa.VlArbitrationRecord;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.smp.VlArbitrationTable;
import org.ibscope.mad.transport.MadHeader;

/** The subnet administrator's records. Each method returns candidates, which {@link SaMatcher} then filters. */
record SaTables(SimFabric fabric, SimPort manager, boolean trusted) {
    /** More paths than this are refused for lack of resources. */
    private static final long MAX_PATHS = 1_000_000;

    /** Thrown to answer a query with an error status. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int status;

        Refusal(int status) {
            this.status = status;
        }
    }

    Stream<Data<NodeRecord>> nodes(SaMatcher<NodeRecord> match) {
        return match.ports(NodeRecord.LID).stream()
                .map(port -> NodeRecord.LAYOUT
                        .builder()
                        .set(NodeRecord.LID, port.lid)
                        .set(NodeRecord.INFO, port.node.infoThrough(entry(port)))
                        .set(NodeRecord.DESCRIPTION, NodeDescription.of(port.node.model.description()))
                        .build());
    }

    private SimPort entry(SimPort port) {
        return requireNonNull(fabric.entry(port.endPort()));
    }

    /** The ports that share the LIDs of these: an adapter's port itself, or every port of a switch. */
    private static Stream<SimPort> behind(List<SimPort> endPorts) {
        return endPorts.stream()
                .flatMap(port -> port.node.isSwitch() ? Arrays.stream(port.node.ports) : Stream.of(port));
    }

    private static <T> Stream<SimPort> switches(SaMatcher<T> match, Field<T> lid) {
        return match.ports(lid).stream().filter(port -> port.node.isSwitch());
    }

    Stream<Data<PortInfoRecord>> ports(SaMatcher<PortInfoRecord> match, int modifier) {
        long options = match.take(PortInfoRecord.OPTIONS);
        if ((modifier & PortInfoRecord.ANY_WITH_CAPABILITIES) != 0) {
            Field<PortInfoRecord> capabilities = PortInfoRecord.INFO.field(PortInfo.CAPABILITY_MASK);
            long bits = match.take(capabilities);
            match.require(record -> (record.get(capabilities) & bits) == bits);
        }
        return behind(match.ports(PortInfoRecord.LID)).map(port -> {
            Data<PortInfo> info = PortAttributes.portInfo(fabric, port, entry(port).number);
            return PortInfoRecord.LAYOUT
                    .builder()
                    .set(PortInfoRecord.LID, port.endPort().lid)
                    .set(PortInfoRecord.PORT, port.number)
                    .set(PortInfoRecord.OPTIONS, options)
                    .set(
                            PortInfoRecord.INFO,
                            trusted
                                    ? info
                                    : info.toBuilder().set(PortInfo.M_KEY, 0).build())
                    .build();
        });
    }

    Stream<Data<LinkRecord>> links(SaMatcher<LinkRecord> match) {
        Set<SimPort> targets = Set.copyOf(match.ports(LinkRecord.TO_LID));
        return behind(match.ports(LinkRecord.FROM_LID))
                .flatMap(port -> Stream.ofNullable(port.peer())
                        .filter(peer -> targets.contains(peer.endPort()))
                        .map(peer -> LinkRecord.LAYOUT
                                .builder()
                                .set(LinkRecord.FROM_LID, port.endPort().lid)
                                .set(LinkRecord.FROM_PORT, port.number)
                                .set(LinkRecord.TO_PORT, peer.number)
                                .set(LinkRecord.TO_LID, peer.endPort().lid)
                                .build()));
    }

    Stream<Data<SwitchInfoRecord>> switchInfo(SaMatcher<SwitchInfoRecord> match) {
        return switches(match, SwitchInfoRecord.LID)
                .map(port -> SwitchInfoRecord.LAYOUT
                        .builder()
                        .set(SwitchInfoRecord.LID, port.lid)
                        .set(SwitchInfoRecord.INFO, SubnetAgent.switchInfo(fabric, port.node))
                        .build());
    }

    Stream<Data<LftRecord>> unicast(SaMatcher<LftRecord> match) {
        long wanted = match.take(LftRecord.BLOCK);
        return switches(match, LftRecord.LID)
                .flatMap(port -> IntStream.rangeClosed(
                                0, fabric.subnetOf(manager).topLid() / LinearForwardingTable.PORTS.length())
                        .filter(block -> !match.has(LftRecord.BLOCK) || block == wanted)
                        .mapToObj(block -> LftRecord.LAYOUT
                                .builder()
                                .set(LftRecord.LID, port.lid)
                                .set(LftRecord.BLOCK, block)
                                .set(LftRecord.TABLE, SubnetAgent.forwarding(fabric, port.node, block))
                                .build()));
    }

    Stream<Data<MftRecord>> multicast(SaMatcher<MftRecord> match) {
        return fabric.multicast.tables(switches(match, MftRecord.LID));
    }

    Stream<Data<SlToVlRecord>> slToVl(SaMatcher<SlToVlRecord> match) {
        Data<SlToVlTable> table = SubnetAgent.slToVl();
        return behind(match.ports(SlToVlRecord.LID))
                .flatMap(out -> IntStream.range(0, out.node.isSwitch() ? out.node.ports.length : 1)
                        .mapToObj(in -> SlToVlRecord.LAYOUT
                                .builder()
                                .set(SlToVlRecord.LID, out.endPort().lid)
                                .set(SlToVlRecord.IN_PORT, in)
                                .set(SlToVlRecord.OUT_PORT, out.node.isSwitch() ? out.number : 0)
                                .set(SlToVlRecord.TABLE, table)
                                .build()));
    }

    Stream<Data<VlArbitrationRecord>> arbitration(SaMatcher<VlArbitrationRecord> match) {
        return behind(match.ports(VlArbitrationRecord.LID))
                .flatMap(port -> Stream.of(VlArbitrationTable.LOW, VlArbitrationTable.HIGH)
                        .map(block -> VlArbitrationRecord.LAYOUT
                                .builder()
                                .set(VlArbitrationRecord.LID, port.endPort().lid)
                                .set(VlArbitrationRecord.PORT, port.number)
                                .set(VlArbitrationRecord.BLOCK, block)
                                .set(VlArbitrationRecord.TABLE, SubnetAgent.arbitration(block))
                                .build()));
    }

    Stream<Data<PKeyRecord>> pKeys(SaMatcher<PKeyRecord> match) {
        if (!trusted) {
            throw new Refusal(MadHeader.REQUEST_INVALID);
        }
        return behind(match.ports(PKeyRecord.LID)).flatMap(port -> {
            long capacity = port.endPort().equals(port)
                    ? port.node.info.get(NodeInfo.PARTITION_CAP)
                    : SubnetAgent.switchInfo(fabric, port.node).get(SwitchInfo.PARTITION_ENFORCE_CAP);
            return IntStream.iterate(0, block -> (long) block * PKeyTable.KEYS.length() < capacity, block -> block + 1)
                    .mapToObj(block -> PKeyRecord.LAYOUT
                            .builder()
                            .set(PKeyRecord.LID, port.endPort().lid)
                            .set(PKeyRecord.PORT, port.number)
                            .set(PKeyRecord.BLOCK, block)
                            .set(PKeyRecord.TABLE, SubnetAgent.pKeys(port, block))
                            .build());
        });
    }

    Stream<Data<GuidInfoRecord>> guids(SaMatcher<GuidInfoRecord> match) {
        return match.ports(GuidInfoRecord.LID).stream()
                .map(port -> GuidInfoRecord.LAYOUT
                        .builder()
                        .set(GuidInfoRecord.LID, port.lid)
                        .set(GuidInfoRecord.GUIDS.get(0), port.guid.value())
                        .build());
    }

    Stream<Data<SmInfoRecord>> managers(SaMatcher<SmInfoRecord> match) {
        return match.ports(SmInfoRecord.LID).stream()
                .filter(manager::equals)
                .map(port -> SmInfoRecord.LAYOUT
                        .builder()
                        .set(SmInfoRecord.LID, port.lid)
                        .set(SmInfoRecord.INFO, SubnetAgent.smInfo(fabric, manager))
                        .build());
    }

    /** The manager's host offers one service and listens for one trap, so that these two tables are not empty. */
    Stream<Data<ServiceRecord>> services() {
        return Stream.of(ServiceRecord.LAYOUT
                .builder()
                .set(ServiceRecord.ID, 0x1000)
                .set(ServiceRecord.GID, manager.gid().bytes())
                .set(ServiceRecord.P_KEY, 0xffff)
                .set(ServiceRecord.LEASE, ServiceRecord.LEASE.max())
                .set(ServiceRecord.KEY, new byte[] {(byte) (trusted ? 0x5e : 0)})
                .set(ServiceRecord.NAME, "simulated service".getBytes(UTF_8))
                .build());
    }

    Stream<Data<InformInfoRecord>> subscriptions() {
        return Stream.of(InformInfoRecord.LAYOUT
                .builder()
                .set(InformInfoRecord.SUBSCRIBER_GID, manager.gid().bytes())
                .set(InformInfoRecord.LID_RANGE_BEGIN, 0xffff)
                .set(InformInfoRecord.IS_GENERIC, 1)
                .set(InformInfoRecord.SUBSCRIBE, 1)
                .set(InformInfoRecord.TYPE, 0xffff)
                .set(InformInfoRecord.TRAP_NUMBER, 144)
                .set(InformInfoRecord.QPN, trusted ? 1 : 0)
                .set(InformInfoRecord.RESPONSE_TIME, 18)
                .set(InformInfoRecord.PRODUCER_TYPE, InformInfoRecord.PRODUCER_TYPE.max())
                .build());
    }

    Stream<Data<McMemberRecord>> members(SaMatcher<McMemberRecord> match) {
        match.select(McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU, code -> code);
        match.select(McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE, Selectors::gbps);
        match.select(McMemberRecord.LIFE_SELECTOR, McMemberRecord.LIFE, code -> code);
        // A query for one port's GID shows that port's memberships even to an untrusted caller.
        return fabric.multicast.members(fabric.subnetOf(manager), trusted || match.has(McMemberRecord.PORT_GID));
    }

    /** One path for each pair, at the lower of its two ends' rates. */
    Stream<Data<PathRecord>> paths(SaMatcher<PathRecord> match) {
        List<SimPort> sources = match.ports(PathRecord.SLID, PathRecord.SGID);
        List<SimPort> targets = match.ports(PathRecord.DLID, PathRecord.DGID);
        if ((long) sources.size() * targets.size() > MAX_PATHS) {
            throw new Refusal(MadHeader.NO_RESOURCES);
        }
        match.take(PathRecord.NUM_PATHS);
        match.take(PathRecord.REVERSIBLE);
        match.select(PathRecord.MTU_SELECTOR, PathRecord.MTU, code -> code);
        match.select(PathRecord.RATE_SELECTOR, PathRecord.RATE, Selectors::gbps);
        match.select(PathRecord.LIFE_SELECTOR, PathRecord.LIFE, code -> code);
        Data.Builder<PathRecord> path = PathRecord.LAYOUT
                .builder()
                .set(PathRecord.SERVICE_ID, match.take(PathRecord.SERVICE_ID))
                .set(PathRecord.REVERSIBLE, 1)
                .set(PathRecord.P_KEY, 0xffff)
                .set(PathRecord.MTU_SELECTOR, Selectors.EXACTLY)
                .set(PathRecord.MTU, PortAttributes.MTU_4096)
                .set(PathRecord.RATE_SELECTOR, Selectors.EXACTLY)
                .set(PathRecord.LIFE_SELECTOR, Selectors.EXACTLY)
                .set(PathRecord.LIFE, Selectors.PACKET_LIFE);
        return sources.stream()
                .flatMap(from -> targets.stream()
                        .map(to -> path.set(PathRecord.SGID, from.gid().bytes())
                                .set(PathRecord.DGID, to.gid().bytes())
                                .set(PathRecord.SLID, from.lid)
                                .set(PathRecord.DLID, to.lid)
                                .set(
                                        PathRecord.RATE,
                                        Collections.min(
                                                List.of(rateCode(from), rateCode(to)),
                                                Comparator.comparingDouble(code -> Selectors.gbps(code))))
                                .build()));
    }

    private static int rateCode(SimPort port) {
        return Selectors.rateCode(port.number == 0 ? port.supported : port.active);
    }
}
