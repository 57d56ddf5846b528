package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.ibscope.routing.Trace;
import org.ibscope.routing.internal.analysis.AnalysisLimits;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Component
public final class PathService implements Paths {
    private static final String SHORTEST = "by all shortest paths";

    @Override
    public HostPaths among(Collection<Port> hosts, Snapshot snapshot, @Nullable MadSession session, Basis basis) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        Optional<Tables> saved = snapshot.get(Routing.class).map(Routing::tables);
        Optional<String> obstacle = AnalysisLimits.obstacle(snapshot.fabric())
                .or(() -> Optional.of("there are no forwarding tables")
                        .filter(any -> saved.isEmpty()
                                && (session == null || !session.options().allowsSmps())));
        if (basis == Basis.TABLES && obstacle.isPresent()) {
            throw new InputException("cannot use --paths tables: " + obstacle.get());
        }
        if (basis == Basis.SHORTEST || obstacle.isPresent()) {
            return new PathWalker(
                    fabric,
                    hosts,
                    null,
                    SHORTEST
                            + obstacle.filter(any -> basis == Basis.AUTO)
                                    .map(reason -> ", since " + reason)
                                    .orElse(""));
        }
        if (basis == Basis.AUTO && AnalysisLimits.runsHdrOrFaster(fabric)) {
            return new PathWalker(
                    fabric,
                    hosts,
                    null,
                    SHORTEST
                            + ", since HDR and newer fabrics use adaptive routing by default (if this one does not, add --paths tables)");
        }
        String words = "by the forwarding tables"
                + (basis == Basis.AUTO && AnalysisLimits.adaptiveRouting(fabric).isPresent()
                        ? " (if adaptive routing is on, add --paths shortest)"
                        : "");
        if (saved.isPresent()) {
            return new PathWalker(fabric, hosts, saved.get(), words);
        }
        LiveEntries entries = new LiveEntries(fabric, requireNonNull(session));
        PathWalker walker = new PathWalker(fabric, hosts, entries, words);
        // Each round gets one hop further.
        do {
            walker.cables();
        } while (entries.readPending());
        return walker;
    }

    @Override
    public Trace trace(Port from, Port to, Snapshot snapshot, @Nullable MadSession session) {
        Optional<String> obstacle = AnalysisLimits.obstacle(snapshot.fabric());
        Optional<Routing> saved = snapshot.get(Routing.class);
        if (obstacle.isEmpty() && saved.isPresent()) {
            return RouteTracer.trace(from, to, saved.get().tables());
        }
        if (obstacle.isPresent() || session == null || !session.options().allowsSmps()) {
            return new Trace(
                    Trace.End.NOT_FOLLOWED,
                    List.of(),
                    obstacle.orElse("there are no forwarding tables; snapshot --routes saves them"));
        }
        LiveEntries entries = new LiveEntries(snapshot.fabric(), session);
        Trace trace;
        // Each round gets one hop further.
        do {
            trace = RouteTracer.trace(from, to, entries);
        } while (entries.readPending());
        return trace;
    }

    @Override
    public boolean withholds(Port exit, int mlid, Snapshot snapshot) {
        return mlid >= MftRecord.FIRST_MLID
                && snapshot.get(Routing.class)
                        .map(routing ->
                                routing.tables().multicast().get(exit.node().guid()))
                        .filter(table -> table.knows(mlid) && !table.forwards(mlid, exit.number()))
                        .isPresent();
    }
}
