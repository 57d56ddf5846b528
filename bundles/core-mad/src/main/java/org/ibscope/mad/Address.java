package org.ibscope.mad;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whom a request is for: a LID, a directed route from the local port, or a LID and a directed route onward from it.
 *
 * @param serviceLevel used by the general services; SMPs travel on VL15
 */
public record Address(@Nullable Lid lid, @Nullable Route route, int serviceLevel) {
    public Address {
        if (lid == null && route == null) {
            throw new IllegalArgumentException("an address needs a LID or a route");
        }
        Objects.checkIndex(serviceLevel, 16);
    }

    public static Address of(Lid lid) {
        return new Address(lid, null, 0);
    }

    public static Address of(Lid lid, int serviceLevel) {
        return new Address(lid, null, serviceLevel);
    }

    public static Address of(Route route) {
        return new Address(null, route, 0);
    }

    public static Address of(Lid lid, Route onward) {
        return new Address(lid, onward, 0);
    }

    // Written out, since a record's own are slow until the optimizing compiler has run.
    @Override
    public int hashCode() {
        return Objects.hashCode(lid) + Objects.hashCode(route);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address that
                && Objects.equals(lid, that.lid)
                && Objects.equals(route, that.route)
                && serviceLevel == that.serviceLevel;
    }

    @Override
    public String toString() {
        if (lid == null) {
            return String.valueOf(route);
        }
        return "LID " + lid + (route == null ? "" : " then " + route);
    }
}
