package org.ibscope.diff.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.util.Json;

/**
 * One line of a diff.
 *
 * @param ports as JSON names them; what went is named as it was
 * @param details further members of its JSON
 */
record DiffEntry(Kind kind, String message, List<Json> ports, Map<String, Object> details) {
    /** In the order of the report. */
    enum Kind {
        WENT(true),
        MOVED(true),
        SLOWED(true),
        GREW(true),
        DRIFTED(true),
        CAME(false),
        REPLACED(false),
        FASTER(false),
        CHANGED(false),
        REBOOTED(false),
        SATURATED(false),
        CLEARED(false);

        final boolean bad;

        Kind(boolean bad) {
            this.bad = bad;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static DiffEntry of(Comparison.Change change, Fabric fabric) {
        Map<String, Object> details = new HashMap<>(change.details());
        details.put("type", change.type());
        return new DiffEntry(
                change.isBad() ? Kind.DRIFTED : Kind.CHANGED,
                change.message(),
                change.ports().stream().map(fabric::json).toList(),
                details);
    }

    Json json() {
        Json json = Json.object().put("kind", kind).put("message", message).put("ports", ports);
        new TreeMap<>(details).forEach(json::put);
        return json;
    }
}
