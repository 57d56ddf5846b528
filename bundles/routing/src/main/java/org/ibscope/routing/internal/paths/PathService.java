package org.ibscope.routing.internal.paths;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.AdaptiveReader;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.ibscope.routing.Trace;
import org.ibscope.routing.internal.analysis.AnalysisLimits;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;

@Component
public final class PathService implements Paths {
    private static final String PLANES = "the fabric has XDR planes, and ibscope cannot follow paths through those";

    @Reference(policy = ReferencePolicy.DYNAMIC)
    volatile List<AdaptiveReader> readers = List.of();

    @Override
    public HostPaths among(Collection<Port> hosts, Snapshot snapshot, @Nullable MadSession session, Basis basis) {
        Planes planes = Planes.of(snapshot.fabric());
        Fabric fabric = planes.merged();
        Forwarding fixed = staticTables(snapshot, session);
        if (basis == Basis.TABLES && (planes.any() || fixed == null)) {
            throw new InputException(
                    "cannot use --paths tables: " + (planes.any() ? PLANES : "there are no forwarding tables"));
        }
        if (basis == Basis.SHORTEST || planes.any()) {
            return new ShortestPaths(fabric, hosts, basis == Basis.SHORTEST ? "" : PLANES);
        }
        AdaptiveRouting saved =
                basis == Basis.AUTO ? snapshot.get(AdaptiveRouting.class).orElse(null) : null;
        AdaptiveEntries.Live live = basis == Basis.AUTO ? live(fabric, session) : null;
        boolean isGuess = basis == Basis.AUTO && saved == null && live == null && fixed != null;
        if (isGuess && AnalysisLimits.runsHdrOrFaster(fabric)) {
            return new ShortestPaths(
                    fabric,
                    hosts,
                    "whether adaptive routing is on is not known, and HDR and newer fabrics use it by default (if this one does not, add --paths tables)");
        }
        boolean hasTables = fixed != null
                || (saved != null && saved.switches().values().stream().anyMatch(each -> each.table() != null));
        return new RoutedPaths(
                fabric,
                hosts,
                new KnownRoutes(fixed, new AdaptiveEntries(saved, live)),
                hasTables,
                isGuess ? ", though whether adaptive routing is on is not known" : "");
    }

    private static @Nullable Forwarding staticTables(Snapshot snapshot, @Nullable MadSession session) {
        Optional<Routing> saved = snapshot.get(Routing.class);
        if (saved.isPresent()) {
            return saved.get().tables();
        }
        return session != null && session.options().allowsSmps() ? new LiveEntries(snapshot.fabric(), session) : null;
    }

    private AdaptiveEntries.@Nullable Live live(Fabric fabric, @Nullable MadSession session) {
        List<AdaptiveReader> present = List.copyOf(readers);
        if (present.isEmpty() || session == null || !session.options().allowsSmps()) {
            return null;
        }
        return (switches, lids) -> {
            Map<Guid, AdaptiveRouting.OfSwitch> found = new HashMap<>();
            present.forEach(reader ->
                    found.putAll(reader.read(fabric, session, switches, lids).switches()));
            return new AdaptiveRouting(found);
        };
    }

    @Override
    public Trace trace(Port from, Port to, Snapshot snapshot, @Nullable MadSession session) {
        Forwarding fixed = staticTables(snapshot, session);
        if (Planes.of(snapshot.fabric()).any()) {
            return new Trace(Trace.End.NOT_FOLLOWED, List.of(), PLANES);
        }
        if (fixed == null) {
            return new Trace(
                    Trace.End.NOT_FOLLOWED, List.of(), "there are no forwarding tables; snapshot --routes saves them");
        }
        return trace(
                from,
                to,
                fixed,
                new AdaptiveEntries(
                        snapshot.get(AdaptiveRouting.class).orElse(null), live(snapshot.fabric(), session)));
    }

    /** Both must lead there: the groups, and the static route, which traffic that has to stay in order takes. */
    static Trace trace(Port from, Port to, Forwarding fixed, AdaptiveEntries adaptive) {
        KnownRoutes groups = new KnownRoutes(fixed, adaptive);
        Trace any = groups.answer(() -> RouteTracer.trace(from, to, groups));
        if (any.end() == Trace.End.UNREAD && groups.problem().isPresent()) {
            return new Trace(
                    any.end(),
                    any.exits(),
                    "adaptive routing could not be followed at "
                            + groups.problem().get());
        }
        KnownRoutes linear = new KnownRoutes(fixed, new AdaptiveEntries(null, null));
        Trace one = linear.answer(() -> RouteTracer.trace(from, to, linear));
        // A file may have a switch's state without its groups, and then only the static route can be judged.
        return one.end() != Trace.End.ARRIVES
                        || any.end() == Trace.End.ARRIVES
                        || groups.kind() != HostPaths.Kind.ADAPTIVE
                ? one
                : new Trace(any.end(), any.exits(), "with adaptive routing, " + any.problem());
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
