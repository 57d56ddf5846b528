package org.ibscope.routing.internal.check;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.SavedRoutes;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.routing.Paths;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.routing.internal.analysis.LiveLanes;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.tables.TableFiles;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads and analyses the tables if --routes asks: the live ones, or those at the path that it gives. */
@Component
public final class RoutingCollector implements Collector {
    public static final Setting ROUTES = Setting.file(
                    "routes", "Read the forwarding tables too: the live ones, or those saved in a file or folder.")
            .withOptionalValue();

    public static final Setting STATIC = Setting.flag(
            "static-routing", "Adaptive routing is off, though the saved tables or the switches do not say so.");

    /** The collectors whose data goes with the tables. No bundle need have them. */
    public static final Set<String> ADAPTIVE = Set.of(AdaptiveRouting.STATE_COLLECTOR, AdaptiveRouting.TABLE_COLLECTOR);

    private final MadService mad;

    private record Saved(Function<Fabric, Tables> tables) {}

    @Activate
    public RoutingCollector(@Reference MadService mad) {
        this.mad = mad;
    }

    @Override
    public String name() {
        return Paths.COLLECTOR;
    }

    @Override
    public List<Setting> options() {
        return List.of(ROUTES, STATIC);
    }

    @Override
    public Set<String> after() {
        return ADAPTIVE;
    }

    @Override
    public boolean isOutdated(Snapshot reading, Snapshot latest) {
        return reading.get(Routing.class)
                .map(routing -> routing.adaptive().read())
                .flatMap(read -> Optional.ofNullable(adaptive(latest).read()).filter(now -> !now.hasStatesOf(read)))
                .isPresent();
    }

    /** What the switches said outweighs the user's word that routes are static. */
    public static AdaptiveSwitches adaptive(Snapshot snapshot, boolean saidStatic) {
        return snapshot.get(AdaptiveRouting.class)
                .filter(read -> !saidStatic || anyAnswered(read))
                .map(AdaptiveSwitches::new)
                .orElse(saidStatic ? AdaptiveSwitches.NONE : AdaptiveSwitches.NOT_ASKED);
    }

    private static boolean anyAnswered(AdaptiveRouting read) {
        return read.switches().values().stream().anyMatch(own -> own.state() != AdaptiveRouting.State.UNREAD);
    }

    private static AdaptiveSwitches adaptive(Snapshot snapshot) {
        return adaptive(snapshot, STATIC.in(snapshot).isPresent());
    }

    /** The analysis of a large fabric shows no progress. */
    @Override
    public Duration deadline() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Snapshot prepare(Snapshot snapshot) {
        return ROUTES.files(snapshot).stream()
                .findFirst()
                .map(path -> snapshot.with(Saved.class, new Saved(TableFiles.read(path))))
                .orElse(snapshot);
    }

    @Override
    public Snapshot load(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        return snapshot.get(Saved.class)
                // A client's run may hold those that the service has read.
                .filter(saved -> !ROUTES.files(snapshot).isEmpty())
                .or(() -> snapshot.get(SavedRoutes.class).map(own -> new Saved(TableFiles.read(own.file()))))
                .map(saved -> add(
                        snapshot,
                        new Routing(
                                fabric,
                                saved.tables.apply(fabric),
                                adaptive(snapshot).withoutTables(),
                                null)))
                .orElse(snapshot);
    }

    @Override
    public boolean doubtsScan(Snapshot snapshot) {
        return isLive(snapshot)
                && snapshot.get(Routing.class)
                        .filter(routing -> !routing.creditLoops().cycle().isEmpty()
                                || routing.findings().stream().anyMatch(finding -> finding.severity() != Severity.INFO))
                        .isPresent();
    }

    private static boolean isLive(Snapshot snapshot) {
        return ROUTES.in(snapshot).filter(String::isEmpty).isPresent();
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        AdaptiveSwitches adaptive = adaptive(snapshot);
        if (!isLive(snapshot)) {
            return snapshot.get(Routing.class)
                    .map(saved -> snapshot.with(Routing.class, saved.with(adaptive)))
                    .orElse(snapshot);
        }
        Fabric fabric = snapshot.fabric();
        return add(
                snapshot,
                new Routing(
                        fabric,
                        TableReader.all(context.session(), fabric, adaptive::table, context::progress),
                        adaptive,
                        new LiveLanes(mad, context.session(), fabric, context::progress)));
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Routing.class).map(SavedRouting::encode);
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return add(snapshot, SavedRouting.decode(saved, snapshot.fabric(), adaptive(snapshot)));
    }

    private static Snapshot add(Snapshot snapshot, Routing routing) {
        Snapshot added = snapshot.with(Routing.class, routing).withGaps(routing.gaps());
        return routing.multicastGroups().isPresent()
                        || routing.tables().unicast().isEmpty()
                ? added
                : added.withNote("The multicast trees were not checked, since no multicast table was given.");
    }

    /** What the two checks need. */
    static Set<String> needs() {
        return Set.of(Paths.COLLECTOR, AdaptiveRouting.STATE_COLLECTOR, AdaptiveRouting.TABLE_COLLECTOR);
    }

    /** Why a check has nothing to judge. */
    static Optional<String> lack(Snapshot snapshot, Predicate<Routing> foundNothing) {
        Optional<Routing> routing = snapshot.get(Routing.class);
        return routing.isEmpty()
                ? Optional.of("no forwarding tables; "
                        + (ROUTES.in(snapshot).isPresent()
                                ? "name saved ones with --routes PATH"
                                : "--routes reads them"))
                : routing.filter(Routing::lacksHosts).filter(foundNothing).map(any -> Routing.NO_HOSTS);
    }
}
