package org.ibscope.sim.internal;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.InformInfo;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** The SA's subscriptions, and the Reports of trap 128. Synchronize on the fabric to use it. */
final class SimTraps {
    private record Subscription(SimPort port, int trap) {}

    private final SimFabric fabric;
    private final Set<Subscription> subscriptions = new LinkedHashSet<>();
    private final Map<SimPort, BlockingQueue<Listener.Incoming>> holders = new HashMap<>();
    private int tid;

    SimTraps(SimFabric fabric) {
        this.fabric = fabric;
    }

    /** Answers a Set of InformInfo. The manager runs on the simulated host's port, so that is the subscriber. */
    byte[] inform(SimRequest set) {
        Data<InformInfo> info = set.payload(InformInfo.LAYOUT);
        Subscription subscription = new Subscription(set.arrival().endPort(), info.getInt(InformInfo.TRAP_NUMBER));
        if (info.get(InformInfo.SUBSCRIBE) != 0) {
            subscriptions.add(subscription);
        } else if (!subscriptions.remove(subscription)) {
            return set.refuse(MadHeader.REQUEST_INVALID);
        }
        return set.answer(info);
    }

    Stream<Data<InformInfoRecord>> records(SimPort manager) {
        return subscriptions.stream()
                .filter(each -> fabric.manager(each.port).equals(manager))
                .map(each -> InformInfoRecord.LAYOUT
                        .builder()
                        .set(InformInfoRecord.SUBSCRIBER_GID, each.port.gid().bytes())
                        .set(InformInfoRecord.LID_RANGE_BEGIN, 0xffff)
                        .set(InformInfoRecord.IS_GENERIC, 1)
                        .set(InformInfoRecord.SUBSCRIBE, 1)
                        .set(InformInfoRecord.TYPE, 0xffff)
                        .set(InformInfoRecord.TRAP_NUMBER, each.trap)
                        .build());
    }

    /** Makes a change, and reports each switch at which a link has come or gone by it. */
    void reporting(Runnable change) {
        if (holders.isEmpty()) {
            change.run();
            return;
        }
        Map<SimPort, Boolean> wasUp = fabric.nodes.stream()
                .filter(SimNode::isSwitch)
                .flatMap(node -> node.externalPorts().stream())
                .collect(Collectors.toMap(port -> port, SimPort::isUp));
        change.run();
        wasUp.entrySet().stream()
                .filter(before -> before.getKey().isUp() != before.getValue())
                .map(before -> before.getKey().endPort())
                .distinct()
                .filter(issuer -> fabric.managed && !issuer.node.dead)
                .forEach(this::report);
    }

    private void report(SimPort issuer) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.CLASS.write(mad, MadClass.SA.id());
        MadHeader.METHOD.write(mad, MadHeader.REPORT);
        MadHeader.TID.write(mad, ++tid);
        MadHeader.ATTRIBUTE.write(mad, Notice.LAYOUT.id());
        byte[] notice = Notice.LAYOUT
                .builder()
                .set(Notice.IS_GENERIC, 1)
                .set(Notice.TRAP_NUMBER, Notice.LINK_CHANGED)
                .set(Notice.ISSUER_LID, issuer.lid)
                .set(Notice.SWITCH_LID, issuer.lid)
                .build()
                .bytes();
        System.arraycopy(notice, 0, mad, MadClass.SA.dataOffset(), notice.length);
        holders.forEach((port, reports) -> {
            if (subscriptions.contains(new Subscription(port, Notice.LINK_CHANGED))
                    && fabric.subnetOf(port).equals(fabric.subnetOf(issuer))) {
                reports.add(new Listener.Incoming(mad.clone(), answer -> {}));
            }
        });
    }

    Listener listen(SimPort port) {
        BlockingQueue<Listener.Incoming> reports = new LinkedBlockingQueue<>();
        if (holders.putIfAbsent(port, reports) != null) {
            throw new IbException("another program holds the port's Reports");
        }
        return new Listener() {
            @Override
            public @Nullable Incoming receive(int timeoutMillis) {
                return SimListener.poll(reports, timeoutMillis);
            }

            @Override
            public void close() {
                synchronized (fabric) {
                    holders.remove(port, reports);
                }
            }
        };
    }
}
