package org.ibscope.notify.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.ibscope.fabric.watch.Event;

/** Gives one subnet's events to the program, in order. A run that failed is not repeated, since it may have done half its work. */
final class ProgramQueue {
    static final String RAN = "program-ran", FAILED = "program-failed";
    private static final int MOST_WAITING = 10_000, MOST_IN_ONE_RECORD = 100;

    private final EventProgram program;
    private final NotifyContext context;
    private final BlockingQueue<Event> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private final AtomicLong missed = new AtomicLong();
    private final Thread thread = new Thread(this::run, "ibscope on-event");

    ProgramQueue(EventProgram program, NotifyContext context) {
        this.program = program;
        this.context = context;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    void add(Event event) {
        // Or each run would cause the next.
        boolean isOwn = event.type().equals(RAN) || event.type().equals(FAILED);
        if (!isOwn && !waiting.offer(event)) {
            missed.incrementAndGet();
        }
    }

    /** The events for which it failed, or had no room. */
    long missed() {
        return missed.get();
    }

    private void run() {
        try {
            while (!Thread.interrupted()) {
                List<Event> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch, MOST_IN_ONE_RECORD - 1);
                give(batch);
            }
        } catch (InterruptedException stopped) {
            // The events are in the log.
        }
    }

    private void give(List<Event> events) throws InterruptedException {
        Map<String, List<Event>> byFailure = new LinkedHashMap<>();
        for (Event event : events) {
            String failure = context.isDryRun() ? "" : program.run(event).orElse("");
            missed.addAndGet(failure.isEmpty() ? 0 : 1);
            byFailure.computeIfAbsent(failure, unused -> new ArrayList<>()).add(event);
        }
        byFailure.forEach((failure, own) -> {
            if (failure.isEmpty()) {
                context.record(
                        RAN, (context.isDryRun() ? "Dry run: would run " : "Ran ") + program.path() + " for ", own);
            } else {
                context.record(FAILED, program.path() + " failed (" + failure + ") for ", own);
            }
        });
    }

    void stop() {
        thread.interrupt();
    }
}
