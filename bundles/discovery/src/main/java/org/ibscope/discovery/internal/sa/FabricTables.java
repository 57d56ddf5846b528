package org.ibscope.discovery.internal.sa;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.ibscope.fabric.Gap;
import org.ibscope.mad.AddressResolver;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/**
 * The subnet administrator's tables that describe a fabric.
 *
 * @param gaps for the tables that it did not give, which are then null
 */
public record FabricTables(
        List<Data<NodeRecord>> nodes,
        @Nullable List<Data<LinkRecord>> links,
        @Nullable List<Data<PortInfoRecord>> ports,
        @Nullable List<Data<SwitchInfoRecord>> switches,
        List<Gap> gaps) {
    /** The subnet manager hides each port that shares no partition with the asker, whatever key that gives. */
    static final String ADVICE =
            "The subnet manager hides the hosts that share no partition with this one. Scan with --source scan, or make this port a full member of the default partition.";

    private static final String REFUSED = "Give sa_key in ibdiag.conf, or scan with --source scan.";

    /**
     * Asks for all at once, so that one is taken apart while the subnet manager makes the next.
     *
     * @throws IbException if not even the nodes are given
     */
    public static FabricTables read(AddressResolver sa, MadSession session) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            var ports = threads.submit(() -> sa.table(
                    session,
                    PortInfoRecord.LAYOUT.builder().set(PortInfoRecord.OPTIONS, PortInfoRecord.EXTENDED_SPEEDS)));
            var links = threads.submit(() -> sa.table(session, LinkRecord.LAYOUT.builder()));
            var switches = threads.submit(() -> sa.table(session, SwitchInfoRecord.LAYOUT.builder()));
            List<Data<NodeRecord>> nodes = sa.table(session, NodeRecord.LAYOUT.builder());
            if (nodes.isEmpty()) {
                throw new IbException("The subnet manager lists no node. " + ADVICE);
            }
            List<Gap> gaps = new ArrayList<>();
            return new FabricTables(
                    nodes,
                    await(links, "cables", gaps),
                    await(ports, "ports", gaps),
                    await(switches, "switches", gaps),
                    gaps);
        } finally {
            threads.shutdownNow();
        }
    }

    private static <T> @Nullable T await(Future<T> table, String what, List<Gap> gaps) {
        try {
            return table.get();
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof IbException failure)) {
                throw new IllegalStateException(e.getCause());
            }
            MadException.rethrowIfCancelled(failure);
            gaps.add(new Gap(
                    List.of(),
                    "the subnet manager did not give its table of " + what + " (" + failure.getMessage() + ")",
                    REFUSED));
            return null;
        }
    }
}
