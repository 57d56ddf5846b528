package org.ibscope.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Takes commands on the socket. Each client has threads of its own, so none waits for another. */
final class SocketServer implements AutoCloseable {
    private static final long RETRY_MILLIS = 200;

    /** The settings that each client has for itself. */
    private static final List<String> OWN =
            List.of("ibscope.timeout", "ibscope.terminals", "ibscope.colour", "ibscope.user");

    private final SocketFile socket;
    private final Container container;
    private final ServiceSetup setup;
    private final BundleChanges bundleChanges;
    private final Set<Thread> commands = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    SocketServer(SocketFile socket, Container container, ServiceSetup setup) {
        this.socket = socket;
        this.container = container;
        this.setup = setup;
        this.bundleChanges = container.bundleChanges();
    }

    void start() {
        new Thread(this::accept, "ibscope-socket").start();
    }

    private void accept() {
        while (socket.channel.isOpen()) {
            try {
                SocketProtocol wire = new SocketProtocol(socket.channel.accept());
                new Thread(() -> attend(wire), "ibscope-client").start();
            } catch (IOException | RuntimeException | Error e) {
                // Out of descriptors or threads until some client ends, or closed.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
            }
        }
    }

    private void attend(SocketProtocol wire) {
        try (wire) {
            if (!wire.peerIsSameUser()) {
                return;
            }
            wire.send(SocketProtocol.HELLO, 0, SocketProtocol.GREETING);
            SocketProtocol.Frame first = wire.receive();
            if (first.kind() != SocketProtocol.REQUEST) {
                return;
            }
            ClientRequest request = ClientRequest.decode(first.text());
            Connection client = new Connection(wire);
            Thread command = new Thread(() -> answer(request, client), "ibscope-command");
            commands.add(command);
            command.start();
            client.listen(command);
        } catch (IOException e) {
            // It hung up, or is no client of ours.
        }
    }

    private void answer(ClientRequest request, Connection client) {
        int status = ExitStatus.CANNOT_RUN;
        try {
            status = stopping ? ExitStatus.INTERRUPTED : run(request, client);
            if (stopping && status == ExitStatus.INTERRUPTED) {
                throw new LaunchException(ExitStatus.CANNOT_RUN, "the command ended because the service is stopping");
            }
        } catch (LaunchException e) {
            client.warn(String.valueOf(e.getMessage()));
            status = e.status;
        } catch (Throwable e) {
            client.warn("the service could not run the command: " + e);
        } finally {
            client.end(status);
            commands.remove(Thread.currentThread());
        }
    }

    private int run(ClientRequest request, Connection client) throws LaunchException {
        GlobalOptions options = request.options();
        if (!options.suitsService()) {
            return SocketProtocol.RUN_ALONE;
        }
        List<String> words = List.copyOf(options.words);
        boolean isSwap = BundleChanges.isAskedBy(words);
        Optional<String> obstacle = setup.obstacle(request, options);
        if (obstacle.isPresent()) {
            if (!isSwap && setup.canRunAlone(options)) {
                return SocketProtocol.RUN_ALONE;
            }
            throw new LaunchException(
                    ExitStatus.BAD_INPUT,
                    "the service " + obstacle.orElseThrow()
                            + (isSwap
                                    ? ", so nothing was changed"
                                    : ", and without it the command would reach another fabric; name the fabric too, or do without --socket and IBSCOPE_SOCKET"));
        }
        ClientFiles files = new ClientFiles(request, client::stat);
        Map<String, String> settings = settings(request, options);
        String keys = options.given.get(GlobalOptions.KEYS);
        if (keys != null) {
            try {
                settings.put(GlobalOptions.KEYS, files.find(Path.of(keys)).toString());
            } catch (UncheckedIOException e) {
                if (!isSwap && setup.canRunAlone(options)) {
                    return SocketProtocol.RUN_ALONE;
                }
                throw new LaunchException(
                        ExitStatus.BAD_INPUT, "the service cannot open the folder of keys " + keys + " as you can");
            }
        }
        OutputStream out = client.output(SocketProtocol.OUT, files::asTyped);
        int swapped = 0;
        if (isSwap) {
            boolean json = words.contains("--json");
            PrintStream said =
                    new PrintStream(json ? OutputStream.nullOutputStream() : out, true, StandardCharsets.UTF_8);
            swapped = bundleChanges.run(words, files::find, said::println, client::warn);
            if (said.checkError()) {
                throw new LaunchException(
                        ExitStatus.BAD_INPUT, "the change was made, but the output cannot be written");
            }
            if (!json) {
                return swapped;
            }
            words = List.of("bundles", "--json");
        }
        int status = container.run(
                words,
                Map.of(
                        "in",
                        client.input(),
                        "out",
                        out,
                        "err",
                        client.output(SocketProtocol.ERR, files::asTyped),
                        "directory",
                        request.directory(),
                        "settings",
                        settings,
                        "files",
                        (UnaryOperator<Path>) files::find,
                        "secrets",
                        (Function<String, Optional<String>>) client::secret));
        return isSwap ? swapped : status;
    }

    private Map<String, String> settings(ClientRequest request, GlobalOptions options) {
        Map<String, String> settings = new HashMap<>(options.given);
        settings.keySet().retainAll(OWN);
        // A client that does not ask for these must not get them from the service's environment.
        settings.put(GlobalOptions.SOURCE, options.given.getOrDefault(GlobalOptions.SOURCE, "scan"));
        settings.put(GlobalOptions.MAX_AGE, options.given.getOrDefault(GlobalOptions.MAX_AGE, "0"));
        String state = options.given.get(GlobalOptions.STATE_ROOT);
        if (state != null) {
            Path root = request.directory().resolve(state);
            settings.put(GlobalOptions.STATE_ROOT, root.toString());
            settings.put(GlobalOptions.STATE, (setup.isSimulated() ? root.resolve("simulated") : root).toString());
        }
        if (setup.seesOtherFiles(request) && setup.canRunAlone(options)) {
            settings.put("ibscope.files", "apart");
        }
        return settings;
    }

    /** Removes the socket and interrupts the commands. */
    void stop() {
        if (!stopping) {
            stopping = true;
            socket.close();
            commands.forEach(Thread::interrupt);
        }
    }

    /** Also gives the commands time to put things back. */
    @Override
    public void close() {
        stop();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Shutdown.GRACE_MILLIS);
        try {
            for (Thread command : commands) {
                TimeUnit.NANOSECONDS.timedJoin(command, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
