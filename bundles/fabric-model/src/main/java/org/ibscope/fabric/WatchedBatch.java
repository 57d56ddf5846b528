package org.ibscope.fabric;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;

/**
 * A batch that notices when a cable on its directed routes has gone. Otherwise each request by that cable would wait out all
 * its tries.
 */
final class WatchedBatch implements Batch {
    /** Looking restarts what is under way, and a cable that many routes share shows among the first failures. */
    private static final int LOOKS = 4;

    private final MadSession session;
    private final Set<Pending<?>> open = new LinkedHashSet<>();
    private final Set<Route> looked = new HashSet<>();
    private Batch inner;
    private boolean restarted;

    private static final class Pending<T> {
        final Request<T> request;
        final Consumer<Reply<T>> handler;
        boolean hasFailed;

        Pending(Request<T> request, Consumer<Reply<T>> handler) {
            this.request = request;
            this.handler = handler;
        }
    }

    WatchedBatch(MadSession session) {
        this.session = session;
        inner = session.batch();
    }

    @Override
    public <T> void submit(Request<T> request, Consumer<Reply<T>> handler) {
        Pending<T> pending = new Pending<>(request, handler);
        open.add(pending);
        send(pending);
    }

    private <T> void send(Pending<T> pending) {
        // The engine takes the nodes in turn, so with all their tries the first failure would come near the end.
        // Silence at a question that a device may ignore says nothing of the cables.
        boolean isTrial = !pending.hasFailed && !pending.request.isBrief() && looked.size() < LOOKS;
        inner.submit(isTrial ? pending.request.tries(1) : pending.request, reply -> {
            if (reply.ok() || !isTrial) {
                open.remove(pending);
                pending.handler.accept(reply);
                return;
            }
            pending.hasFailed = true;
            Route route = pending.request.address().route();
            // The last cable of a route costs only the node at its end.
            if (reply.timeouts() > 0 && route != null && route.hops() > 1 && looked.add(route.parent())) {
                inner.close();
                requireLinks(route.parent());
                inner = session.batch();
                restarted = true;
                open.forEach(this::send);
            } else {
                send(pending);
            }
        });
    }

    private void requireLinks(Route route) {
        Route at = Route.LOCAL;
        for (int hop = 1; hop <= route.hops(); at = at.then(route.port(hop++))) {
            Reply<PortInfo> exit = session.call(Request.get(Address.of(at), PortInfo.LAYOUT, route.port(hop)));
            if (!exit.ok()) {
                return;
            }
            if (exit.data().get(PortInfo.PHYSICAL_STATE) != PortInfo.LINK_UP) {
                throw new IbException("port " + route.port(hop) + " of the node at " + at
                        + " has lost its link since the scan; run again");
            }
        }
    }

    @Override
    public void drain() {
        do {
            restarted = false;
            inner.drain();
        } while (restarted);
    }

    @Override
    public void close() {
        inner.close();
    }
}
