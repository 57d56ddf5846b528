package org.ibscope.discovery.internal.scan;

import org.ibscope.mad.Route;
import org.jspecify.annotations.Nullable;

/** A directed route, with the port by which each hop leaves. */
record ScanPath(
        Route route, @Nullable ScanPath parent, @Nullable SeenPort exit) {
    ScanPath through(SeenPort port) {
        return new ScanPath(route.then(port.number), this, port);
    }

    /** Counts a failure against each cable on it. */
    void blame() {
        for (ScanPath way = this; way != null; way = way.parent) {
            if (way.exit != null) {
                way.exit.failures++;
            }
        }
    }
}
