package org.ibscope.routing.internal.paths;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    @Reference(policy = ReferencePolicy.DYNAMIC)
    volatile List<AdaptiveReader> readers = List.of();

    @Override
    public HostPaths among(Collection<Port> hosts, Snapshot snapshot, @Nullable MadSession session, Basis basis) {
        Planes planes = Planes.of(snapshot.fabric());
        Fabric fabric = planes.merged();
        Forwarding fixed = staticTables(snapshot, session);
        if (basis == Basis.TABLES && fixed == null) {
            throw new InputException("cannot use --paths tables: there are no forwarding tables");
        }
        if (basis == Basis.SHORTEST) {
            return new ShortestPaths(fabric, hosts, "");
        }
        AdaptiveRouting saved =
                basis == Basis.AUTO ? snapshot.get(AdaptiveRouting.class).orElse(null) : null;
        AdaptiveEntries.Live live = basis == Basis.AUTO ? live(snapshot.fabric(), session) : null;
        boolean isGuess = basis == Basis.AUTO && saved == null && live == null && fixed != null;
        if (isGuess && AnalysisLimits.runsHdrOrFaster(fabric)) {
            return new ShortestPaths(
                    fabric,
                    hosts,
                    "whether adaptive routing is on is not known, and HDR and newer fabrics use it by default (if this one does not, add --paths tables)");
        }
        boolean hasTables = fixed != null
                || (saved != null && saved.switches().values().stream().anyMatch(each -> each.table() != null));
        KnownRoutes routes = new KnownRoutes(fixed, new AdaptiveEntries(saved, live));
        String doubt = isGuess ? ", though whether adaptive routing is on is not known" : "";
        return planes.any() && hasTables
                ? new PlanePaths(
                        planes,
                        new RoutedPaths(snapshot.fabric(), PlanePaths.split(hosts, planes), routes, true, doubt))
                : new RoutedPaths(fabric, hosts, routes, hasTables, doubt);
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
        if (fixed == null) {
            return new Trace(
                    Trace.End.NOT_FOLLOWED, List.of(), "there are no forwarding tables; snapshot --routes saves them");
        }
        AdaptiveEntries adaptive =
                new AdaptiveEntries(snapshot.get(AdaptiveRouting.class).orElse(null), live(snapshot.fabric(), session));
        Planes planes = Planes.of(snapshot.fabric());
        return planes.any() ? trace(from, to, planes, fixed, adaptive) : trace(from, to, fixed, adaptive);
    }

    /** The worst of the planes that both ports have. If they have none in common, a route must cross between planes. */
    static Trace trace(Port from, Port to, Planes planes, Forwarding fixed, AdaptiveEntries adaptive) {
        List<Port> starts = working(planes.planes(from.id())), ends = working(planes.planes(to.id()));
        Map<Port, Port> pairs = new LinkedHashMap<>();
        for (Port start : starts) {
            ends.stream()
                    .filter(end -> planeOf(end, planes) == planeOf(start, planes))
                    .findFirst()
                    .ifPresent(end -> pairs.put(start, end));
        }
        if (pairs.isEmpty() || planes.planes(to.id()).size() == 1) {
            starts.forEach(start -> pairs.put(start, ends.get(0)));
        }
        Trace worst = pairs.entrySet().stream()
                .map(pair -> trace(pair.getKey(), pair.getValue(), ends, fixed, adaptive))
                .reduce(RouteTracer::worse)
                .orElseThrow();
        return new Trace(worst.end(), List.copyOf(PlanePaths.join(worst.exits(), planes)), worst.problem());
    }

    /** All of them if none works, so that the trace says why. */
    private static List<Port> working(List<Port> planes) {
        List<Port> working = planes.stream()
                .filter(plane -> plane.peer() != null && (plane.info() == null || plane.isActive()))
                .toList();
        return working.isEmpty() ? planes : working;
    }

    private static int planeOf(Port host, Planes planes) {
        Port peer = host.peer();
        return planes.number(peer == null ? host : peer);
    }

    static Trace trace(Port from, Port to, Forwarding fixed, AdaptiveEntries adaptive) {
        return trace(from, to, List.of(to), fixed, adaptive);
    }

    /** Both must lead there: the groups, and the static route, which traffic that has to stay in order takes. */
    private static Trace trace(Port from, Port to, List<Port> ends, Forwarding fixed, AdaptiveEntries adaptive) {
        KnownRoutes groups = new KnownRoutes(fixed, adaptive);
        Trace any = groups.answer(() -> RouteTracer.trace(from, to, ends, groups));
        if (any.end() == Trace.End.UNREAD && groups.problem().isPresent()) {
            return new Trace(
                    any.end(),
                    any.exits(),
                    "adaptive routing could not be followed at "
                            + groups.problem().get());
        }
        KnownRoutes linear = new KnownRoutes(fixed, new AdaptiveEntries(null, null));
        Trace one = linear.answer(() -> RouteTracer.trace(from, to, ends, linear));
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
