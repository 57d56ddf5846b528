package org.ibscope.launcher;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.caller.ServiceHost;
import org.jspecify.annotations.Nullable;

/** The process of {@code serve}: it outlives that command's bundle, and runs the command again when it is back. */
final class ServeProcess extends Shutdown implements ServiceHost {
    private static final long POLL_MILLIS = 200, RETRY_MILLIS = 5000;

    private final Container container;
    private final ServiceSetup setup;
    private final @Nullable String namedSocket, stateSocket;
    private final Thread runner = Thread.currentThread();
    private volatile boolean stopping;
    private @Nullable SocketServer service;

    /** Whether the runner may be interrupted. Felix must not be, while it starts. */
    private boolean started;

    /** Told true if the command's service went while it ran, and false if it could not be had. */
    private final List<Boolean> absences = new ArrayList<>();

    /**
     * @param namedSocket the one that the user asks for
     * @param stateSocket the one at which commands look
     */
    ServeProcess(Container container, ServiceSetup setup, @Nullable String namedSocket, @Nullable String stateSocket) {
        this.container = container;
        this.setup = setup;
        this.namedSocket = namedSocket;
        this.stateSocket = stateSocket;
    }

    /** The command calls this once it holds the state folder's lock, so a socket that is found there is no other service's. */
    @Override
    public synchronized void takeClients(String device, int port) throws IOException {
        setup.watchesThrough(device, port);
        if (service != null || stopping) {
            return;
        }
        service = new SocketServer(container, setup);
        if (namedSocket != null) {
            service.attend(SocketFile.listen(namedSocket));
        }
        if (stateSocket != null && (namedSocket == null || !SocketFile.areSame(namedSocket, stateSocket))) {
            try {
                new File(stateSocket).getAbsoluteFile().getParentFile().mkdirs();
                service.attend(SocketFile.listen(stateSocket));
            } catch (IOException e) {
                System.err.println(
                        "ibscope: " + e.getMessage() + "; other commands will not find this service by themselves");
            }
        }
    }

    @Override
    public void lostCommand(boolean whileItRan) {
        absences.add(whileItRan);
    }

    /** Call it once the container has started. */
    int serve(List<String> words) throws LaunchException {
        synchronized (this) {
            started = !stopping;
        }
        for (boolean first = true; !stopping; first = false) {
            List<Object> providers = container.providers(words.get(0));
            absences.clear();
            try {
                int status = container.entry().serve(words, this);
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
