package org.ibscope.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The process of {@code serve}: it outlives that command's bundle, and runs the command again when it is back. */
final class ServeProcess extends Shutdown {
    private static final long POLL_MILLIS = 200, RETRY_MILLIS = 5000;

    private final Container container;
    private final Thread runner = Thread.currentThread();
    private volatile boolean stopping;
    private @Nullable SocketServer service;

    /** Whether the runner may be interrupted. Felix must not be, while it starts. */
    private boolean started;

    ServeProcess(Container container) {
        this.container = container;
    }

    /** Call it once the container has started. */
    int serve(List<String> words, @Nullable String socket, ServiceSetup setup) throws LaunchException {
        synchronized (this) {
            if (stopping) {
                return 0;
            }
            started = true;
            if (socket != null) {
                service = new SocketServer(SocketFile.listen(socket), container, setup);
                service.start();
            }
        }
        for (boolean first = true; !stopping; first = false) {
            List<Object> providers = container.providers(words.get(0));
            // Told true if the command's service went while it ran, and false if it could not be had.
            List<Boolean> absences = new ArrayList<>();
            try {
                int status = container.run(words, Map.of("absent", (Consumer<Boolean>) absences::add));
                if (absences.isEmpty() && !first && status == ExitStatus.CANNOT_RUN) {
                    // It ran before, so what it lacks is likely to come back: its transport may be the next to be
                    // swapped.
                    System.err.println("ibscope: " + words.get(0) + " tries again in " + RETRY_MILLIS / 1000 + " s");
                    pause(RETRY_MILLIS);
                    continue;
                }
                if (absences.isEmpty() || (first && !absences.contains(true))) {
                    return status;
                }
            } catch (LaunchException | IllegalStateException e) {
                // core-mad went between the look and the call.
                if (first) {
                    throw e;
                }
            }
            awaitReturn(words.get(0), providers);
        }
        return 0;
    }

    /** Waits until the command has other providers than before, and has kept them for a round. */
    private void awaitReturn(String command, List<Object> old) {
        if (stopping) {
            return;
        }
        System.err.println(
                "ibscope: " + command + " is waiting: its bundle, or one that it needs, was stopped or replaced");
        List<Object> before = List.of();
        while (!stopping) {
            List<Object> now = container.providers(command);
            if (!now.isEmpty() && !now.equals(old) && now.equals(before)) {
                System.err.println("ibscope: " + command + " is back, and starts again");
                return;
            }
            before = now;
            pause(POLL_MILLIS);
        }
    }

    private void pause(long millis) {
        try {
            Thread.sleep(stopping ? 0 : millis);
        } catch (InterruptedException e) {
            // If it was the signal, stopping says so.
        }
    }

    @Override
    synchronized void stopCommand() {
        stopping = true;
        if (service != null) {
            service.stop();
        }
        if (started) {
            runner.interrupt();
        }
    }

    /** Being told to stop is no failure, whatever the command was doing just then. */
    int statusFor(int commandStatus) {
        return stopping ? 0 : commandStatus;
    }

    @Override
    synchronized void cleanUp() {
        if (service != null) {
            service.close();
        }
        container.stop();
    }
}
