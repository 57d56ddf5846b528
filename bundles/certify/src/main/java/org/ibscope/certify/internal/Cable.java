package org.ibscope.certify.internal;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/**
 * A cable that is planned or found. One that is found has its real ends, and any other the plan's.
 *
 * @param key is the same at each reading
 * @param id the plan's, or empty
 */
record Cable(String key, String id, CableEnd a, CableEnd b, String rate, Place place) {
    /** How it compares with the plan. */
    enum Place {
        /** Also every cable of a run that has no plan. */
        AS_PLANNED,
        NOT_PLANNED,
        MISPLACED,
        MISSING,
        /** It may be in a part of the fabric that was not read. */
        HIDDEN
    }

    boolean isFound() {
        return place != Place.MISSING && place != Place.HIDDEN;
    }

    Set<PortId> ports() {
        return Stream.of(a, b).flatMap(end -> end.id().stream()).collect(Collectors.toSet());
    }

    /** One, or those of its two transceivers. */
    String serials() {
        return Stream.of(a.serial(), b.serial())
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" / "));
    }

    /** A serial number that was not read is no sign of another cable. */
    boolean isReplacedBy(Cable now) {
        return !ports().equals(now.ports())
                || Stream.of(a, b)
                        .anyMatch(old -> Stream.of(now.a, now.b)
                                .anyMatch(end -> end.id().equals(old.id())
                                        && !end.serial().isEmpty()
                                        && !old.serial().isEmpty()
                                        && !end.serial().equals(old.serial())));
    }

    @Override
    public String toString() {
        return (id.isEmpty() ? "" : id + " ") + a + " <-> " + b;
    }

    Json json() {
        return Json.object()
                .put("key", key)
                .put("id", CableEnd.orNull(id))
                .put("a", a.json())
                .put("b", b.json())
                .put("rate", CableEnd.orNull(rate))
                .put("place", place.name().toLowerCase(Locale.ROOT));
    }

    static Cable read(JsonInput saved) {
        return new Cable(
                saved.get("key").text(),
                CableEnd.text(saved, "id"),
                CableEnd.read(saved.get("a")),
                CableEnd.read(saved.get("b")),
                CableEnd.text(saved, "rate"),
                saved.get("place").text(text -> Place.valueOf(text.toUpperCase(Locale.ROOT))));
    }
}
