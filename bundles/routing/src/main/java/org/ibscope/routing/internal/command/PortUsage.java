package org.ibscope.routing.internal.command;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.routing.internal.tables.UnicastTable;

/** How many hosts' LIDs a switch routes by each port, judged by the rules of check_lft_balance. */
final class PortUsage {
    /** The looser rules are for switches with more ports in use than this. */
    private static final int LARGE = 12;

    /** By port. One that carries exactly one host is taken for that host's own cable, and is left out. */
    final SortedMap<Integer, Integer> counts = new TreeMap<>();

    private final int portsInUse;

    PortUsage(Node node, UnicastTable table, LidOwners lids) {
        node.ports().stream().filter(port -> port.peer() != null).forEach(port -> counts.put(port.number(), 0));
        int lidsPerHost = 0;
        for (int lid = 1; lid <= table.top(); lid++) {
            Port owner = lids.owner(lid);
            int port = table.port(lid);
            if (owner != null && !owner.node().isSwitch() && port > 0 && port <= node.portCount()) {
                counts.merge(port, 1, Integer::sum);
                lidsPerHost = lidsPerHost == 0 ? 1 << owner.lmc() : lidsPerHost;
            }
        }
        portsInUse = counts.size();
        if (lidsPerHost > 0) {
            counts.values().removeAll(Set.of(lidsPerHost));
        }
    }

    /** @param loosely whether to excuse ports that are idle, and a line board's two halves that are each even */
    boolean isBalanced(boolean loosely) {
        if (isEven(counts.values())) {
            return true;
        }
        int most = Collections.max(counts.values());
        List<Integer> lesser = counts.values().stream()
                .filter(count -> count > 0 && count < most - 1)
                .toList();
        return loosely
                && portsInUse > LARGE
                && (lesser.isEmpty() || (Math.abs(lesser.size() - portsInUse / 2) <= 1 && isEven(lesser)));
    }

    private static boolean isEven(Collection<Integer> counts) {
        return counts.isEmpty() || Collections.max(counts) <= Collections.min(counts) + 1;
    }
}
