package org.ibscope.notify.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.ibscope.store.StoredFile;
import org.ibscope.util.InputException;

/** Keeps one outbox on the disk and delivers it. Each has its own thread, so a server that hangs delays no other. */
final class Courier {
    static final String SENT = "notified", FAILED = "notify-failed";
    private static final int VERSION = 1;
    private static final long TICK_MILLIS = 250;

    final Outbox outbox;
    private final Webhook hook;
    private final StoredFile file;
    private final NotifyContext context;
    private final Thread thread = new Thread(this::run, "ibscope notify");
    private long saved;
    /** A dry run must not mark findings as told, and a later release's file must stay as it is. */
    private boolean isKept;

    Courier(Webhook hook, Path folder, Duration quiet, NotifyContext context) {
        this.hook = hook;
        this.context = context;
        outbox = new Outbox(hook, quiet);
        file = new StoredFile(folder.resolve("notify-" + hook.id() + ".json"), VERSION);
        isKept = !context.isDryRun();
        try {
            if (isKept) {
                file.read().ifPresent(outbox::restore);
            }
        } catch (StoredFile.TooNew e) {
            isKept = false;
            notSaved(e);
        } catch (InputException e) {
            context.note().accept(e.getMessage() + "; its unsent messages are lost, and open findings are told again");
        }
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        Poster poster = new Poster();
        try {
            while (!Thread.interrupted()) {
                Optional<ChatMessage> due =
                        outbox.due(context.source(), context.subnet().get(), Instant.now());
                if (due.isPresent()) {
                    deliver(due.orElseThrow(), poster);
                }
                Thread.sleep(TICK_MILLIS);
            }
        } catch (InterruptedException stopped) {
            // What is unsent is in the file.
        }
    }

    private void deliver(ChatMessage message, Poster poster) throws InterruptedException {
        Optional<Poster.Failure> failure = context.isDryRun() ? Optional.empty() : poster.post(hook, message.json());
        if (failure.isEmpty()) {
            outbox.delivered(message, Instant.now());
            save();
            context.record(
                    SENT,
                    (context.isDryRun() ? "Dry run: would tell " : "Told ") + hook + " of ",
                    message.notices().stream().map(Notice::event).toList());
        } else if (outbox.failed(failure.orElseThrow().pause(), Instant.now())) {
            context.record(
                    FAILED,
                    "Cannot tell " + hook + ": " + failure.orElseThrow().cause()
                            + ". It is tried again until it works.");
        }
    }

    /** Writes the file if there is a change. */
    synchronized void save() {
        long changes = outbox.changes();
        if (isKept && changes != saved) {
            try {
                file.write(outbox::save);
                saved = changes;
                context.stores().worked(file.path());
            } catch (InputException e) {
                notSaved(e);
            }
        }
    }

    private void notSaved(InputException cause) {
        String problem = cause.getMessage() + ", so unsent messages will be lost at a restart";
        if (context.stores().failed(file.path(), problem)) {
            context.note().accept(problem);
        }
    }

    /** It writes nothing after this, so another may take the file. */
    synchronized void stop() {
        save();
        isKept = false;
        thread.interrupt();
    }
}
