package org.ibscope.notify.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.util.Text;

/**
 * What the senders of one subnet share.
 *
 * @param source who speaks in a message
 * @param subnet its name, which the user may change
 * @param log takes the events of what was sent
 * @param note writes to serve's standard error
 */
record NotifyContext(
        String source,
        Supplier<String> subnet,
        boolean isDryRun,
        StoreHealth stores,
        Consumer<Event> log,
        Consumer<String> note) {
    void record(String type, String message) {
        log.accept(new Event(Instant.now().truncatedTo(ChronoUnit.MILLIS), type, message, List.of(), subnet.get()));
    }

    /** The same with the events that were its reason. */
    void record(String type, String start, List<Event> reasons) {
        Event first = reasons.get(0);
        record(
                type,
                start + Text.count(reasons.size(), "event") + (reasons.size() > 1 ? ", the first " : ", ")
                        + first.type() + ": " + first.message());
    }
}
