package org.ibscope.history.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.IbException;
import org.ibscope.util.Numbers;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Hands each sweep, with the events before it, to the one recorder of its subnet, and tells the service how that went. */
@Component
public final class HistoryRecorder implements WatchListener {
    private static final Setting
            DAYS =
                    Setting.value("history-days", "N", "How many recorded days of history to keep; 35 by default.")
                            .validatedBy(HistoryRecorder::days),
            SIZE =
                    Setting.value(
                                    "history-size",
                                    "MB",
                                    "The largest size of each subnet's history file; 3000 by default.")
                            .validatedBy(HistoryRecorder::bytes);

    /** Held while a sweep is written, so that a command in the service can wait for the sweep that it has seen end. */
    static final Object WRITING = new Object();

    private static final int MOST_EVENTS = 10_000;

    private final Subnets subnets;
    private final StoreHealth health;
    private final Map<Path, SubnetRecorder> byFile = new HashMap<>();

    /** Those that are not in a file yet. */
    private final Deque<Event> events = new ArrayDeque<>();

    @Activate
    public HistoryRecorder(@Reference Subnets subnets, @Reference StoreHealth health) {
        this.subnets = subnets;
        this.health = health;
    }

    private static Duration days(String text) {
        return Duration.ofDays(Numbers.parseInt("--history-days", text, 1, 3650));
    }

    private static long bytes(String text) {
        return 1_000_000 * Numbers.parse("--history-size", text, 10, 1_000_000);
    }

    @Override
    public List<Setting> options() {
        return List.of(DAYS, SIZE);
    }

    /** Findings have a table of their own. */
    @Override
    public synchronized void happened(List<Event> more) {
        more.stream().filter(event -> !event.type().startsWith("finding-")).forEach(events::add);
        while (events.size() > MOST_EVENTS) {
            events.remove();
        }
    }

    @Override
    public synchronized void swept(SweepResult sweep) {
        Path file =
                sweep.folder().map(folder -> folder.resolve(HistoryFile.NAME)).orElse(null);
        if (file == null) {
            return;
        }
        try {
            synchronized (WRITING) {
                // A new file must not take the place of the old one's part.
                subnets.migrate(HistoryFile.NAME, OldHistory::migrate);
                boolean isWritten = byFile.computeIfAbsent(file, SubnetRecorder::new)
                        .record(
                                sweep,
                                events.stream()
                                        .filter(event -> event.subnet().equals(sweep.subnet()))
                                        .toList(),
                                days(sweep.option(DAYS.name()).orElse("35")),
                                bytes(sweep.option(SIZE.name()).orElse("3000")));
                events.removeIf(event -> isWritten && event.subnet().equals(sweep.subnet()));
            }
            health.worked(file);
        } catch (IbException e) {
            health.failed(file, String.valueOf(e.getMessage()));
            throw e;
        }
    }

    @Deactivate
    synchronized void close() {
        byFile.values().forEach(SubnetRecorder::close);
    }
}
