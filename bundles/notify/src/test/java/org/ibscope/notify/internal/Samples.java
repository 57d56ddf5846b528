package org.ibscope.notify.internal;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;

final class Samples {
    static final Instant START = Instant.parse("2027-01-01T03:00:00Z");

    private Samples() {}

    static Webhook hook(String url) {
        return new Webhook("URL 1", URI.create(url), Severity.INFO, Set.of(), Set.of());
    }

    static Notice finding(String check, Severity severity, int node) {
        Event event = new Event(
                START,
                Notice.OPENED,
                check + ": gpu" + node + " is at fault",
                List.of(new Event.Place(new PortId(new Guid(node), 1), "gpu" + node)));
        return new Notice(event, check, severity, new Notice.Affected(List.of("gpu" + node), List.of()), "Reseat it.");
    }

    static Event action(String type, String message) {
        return new Event(START, type, message, List.of()).alerting(Severity.INFO);
    }
}
