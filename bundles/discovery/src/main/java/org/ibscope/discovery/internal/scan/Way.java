package org.ibscope.discovery.internal.scan;

import org.ibscope.mad.Route;
import org.jspecify.annotations.Nullable;

/** A directed route, with the port by which each hop leaves. */
record Way(Route route, @Nullable Way parent, @Nullable SeenPort exit) {
    Way through(SeenPort port) {
        return new Way(route.then(port.number), this, port);
    }

    /** Counts a failure against each cable on it. */
    void blame() {
        for (Way way = this; way != null; way = way.parent) {
            if (way.exit != null) {
                way.exit.failures++;
            }
        }
    }
}
