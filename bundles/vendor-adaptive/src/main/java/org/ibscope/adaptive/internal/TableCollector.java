package org.ibscope.adaptive.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Adds the whole tables of the switches that route adaptively, if --routes asks for the live ones. */
@Component
public final class TableCollector implements Collector {
    /** Another bundle's option. */
    private static final String ROUTES = "routes";

    @Override
    public String name() {
        return AdaptiveRouting.TABLE_COLLECTOR;
    }

    @Override
    public Set<String> after() {
        return Set.of(AdaptiveRouting.STATE_COLLECTOR);
    }

    /** A large fabric has a million blocks, and all of them may take twenty times this. */
    @Override
    public Duration deadline() {
        return Duration.ofMinutes(2);
    }

    /** Its reading has the states too, and would hide the later ones. */
    @Override
    public boolean isOutdated(Snapshot reading, Snapshot latest) {
        return reading.get(AdaptiveRouting.class)
                .flatMap(read -> latest.get(AdaptiveRouting.class).filter(now -> !now.hasStatesOf(read)))
                .isPresent();
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        if (snapshot.setting(ROUTES).filter(String::isEmpty).isEmpty()) {
            return snapshot;
        }
        Snapshot known = snapshot.get(AdaptiveRouting.class).isPresent()
                ? snapshot
                : StateCollector.addStates(snapshot, context);
        TableReader reader = new TableReader(snapshot.fabric(), null, context::progress);
        AdaptiveRouting read =
                reader.read(context.session(), known.get(AdaptiveRouting.class).orElseThrow());
        return known.with(AdaptiveRouting.class, read).withGaps(reader.gaps());
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(AdaptiveRouting.class).flatMap(SavedAdaptiveRouting::encodeTables);
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return snapshot.get(AdaptiveRouting.class)
                .map(states -> snapshot.with(AdaptiveRouting.class, SavedAdaptiveRouting.withTables(states, saved)))
                .orElse(snapshot);
    }
}
