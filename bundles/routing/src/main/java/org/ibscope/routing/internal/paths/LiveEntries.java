package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.jspecify.annotations.Nullable;

/** The switches' live tables, of which it reads only the blocks that have been asked for. */
final class LiveEntries implements Forwarding {
    private static final int BLOCK = LinearForwardingTable.PORTS.length();

    private record Block(Node theSwitch, int number) {}

    private final Fabric fabric;
    private final MadSession session;
    private final Set<Block> pending = new LinkedHashSet<>();

    /** Empty for one that could not be read. */
    private final Map<Block, Optional<Data<LinearForwardingTable>>> read = new HashMap<>();

    LiveEntries(Fabric fabric, MadSession session) {
        this.fabric = fabric;
        this.session = session;
    }

    @Override
    public Table of(Node theSwitch) {
        return (lid, owner) -> ports(theSwitch, lid);
    }

    private int @Nullable [] ports(Node theSwitch, int lid) {
        Block block = new Block(theSwitch, lid / BLOCK);
        Optional<Data<LinearForwardingTable>> known = read.get(block);
        if (known == null) {
            pending.add(block);
            return PathWalker.PENDING;
        }
        return known.isEmpty()
                ? null
                : UnicastTable.setOf((int) known.get().get(LinearForwardingTable.PORTS, lid % BLOCK));
    }

    /** Reads what has been asked for since the last time. Returns whether that was anything. */
    boolean readPending() {
        PortReader reader = new PortReader(session, fabric, status -> {});
        for (Block block : pending) {
            read.put(block, Optional.empty());
            reader.ask(
                    requireNonNull(block.theSwitch.port(0)),
                    LinearForwardingTable.LAYOUT,
                    block.number,
                    data -> read.put(block, Optional.of(data)));
        }
        reader.finish();
        boolean any = !pending.isEmpty();
        pending.clear();
        return any;
    }
}
