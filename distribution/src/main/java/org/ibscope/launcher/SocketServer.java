package org.ibscope.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.ibscope.caller.Client;

/** Takes commands on the socket. Each client has threads of its own, so none waits for another. */
final class SocketServer implements AutoCloseable {
    private static final long RETRY_MILLIS = 200;

    private final Container container;
    private final ServiceSetup setup;
    private final BundleChanges bundleChanges;
    private final List<SocketFile> sockets = new CopyOnWriteArrayList<>();
    private final Set<Thread> commands = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    SocketServer(Container container, ServiceSetup setup) {
        this.container = container;
        this.setup = setup;
        this.bundleChanges = container.bundleChanges();
    }

    void attend(SocketFile socket) {
        sockets.add(socket);
        new Thread(() -> accept(socket), "ibscope-socket").start();
    }

    private void accept(SocketFile socket) {
        while (socket.channel.isOpen()) {
            try {
                SocketProtocol wire = new SocketProtocol(socket.channel.accept());
                new Thread(() -> greet(wire), "ibscope-client").start();
            } catch (IOException | RuntimeException | Error e) {
                // Out of descriptors or threads until some client ends, or closed.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
            }
        }
    }

    private void greet(SocketProtocol wire) {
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
        String handover = "";
        try {
            GlobalOptions options = request.options();
            Path directory = client.directory(request.directory());
            status = takes(request, options, directory, client)
                    ? run(options, directory, client)
                    : SocketProtocol.RUN_ALONE;
            handover =
                    status == SocketProtocol.RUN_ALONE ? setup.handover(options).encode() : "";
            if (stopping && status == ExitStatus.INTERRUPTED) {
                throw new LaunchException(ExitStatus.CANNOT_RUN, "the command ended because the service is stopping");
            }
        } catch (LaunchException e) {
            client.warn(String.valueOf(e.getMessage()));
            status = e.status;
        } catch (Throwable e) {
            client.warn("the service could not run the command: " + e);
        } finally {
            client.end(status, handover);
            commands.remove(Thread.currentThread());
        }
    }

    /** False if the client is to run the command itself. */
    private boolean takes(ClientRequest request, GlobalOptions options, Path directory, Connection client)
            throws LaunchException {
        boolean isSwap = BundleChanges.isAskedBy(List.copyOf(options.words));
        // A run of its own may have a command that the service lacks, and otherwise says that there is none.
        if (!options.suitsService()
                || (options.socket == null
                        && !isSwap
                        && container.providers(options.command()).isEmpty())) {
            return false;
        }
        String obstacle = stopping
                ? "is stopping"
                : setup.obstacle(options, directory, request.script(), isSwap).orElse(null);
        if (obstacle == null) {
            return true;
        }
        if (isSwap || !setup.canRunAlone(options)) {
            throw new LaunchException(
                    stopping ? ExitStatus.CANNOT_RUN : ExitStatus.BAD_INPUT,
                    "the service " + obstacle
                            + (isSwap
                                    ? ", so nothing was changed"
                                    : ", and without it the command would reach another fabric; name the fabric too, or do without --socket and IBSCOPE_SOCKET"));
        }
        if (!obstacle.equals(ServiceSetup.OTHER_FABRIC)) {
            client.warn("the service " + obstacle + ", so this command runs without it");
        }
        return false;
    }

    private int run(GlobalOptions options, Path directory, Connection connection) throws LaunchException {
        setup.hiddenFrom(options, directory).ifPresent(connection::warn);
        Client client = new Client(
                connection.input(),
                connection.output(SocketProtocol.OUT),
                connection.output(SocketProtocol.ERR),
                directory,
                setup.settings(options, directory),
                options.variables,
                connection::secret);
        List<String> words = List.copyOf(options.words);
        if (!BundleChanges.isAskedBy(words)) {
            return container.entry().runFor(client, words);
        }
        boolean json = words.contains("--json");
        PrintStream said =
                new PrintStream(json ? OutputStream.nullOutputStream() : client.out(), true, StandardCharsets.UTF_8);
        int status = bundleChanges.run(words, directory, said::println, connection::warn);
        if (said.checkError()) {
            throw new LaunchException(ExitStatus.BAD_INPUT, "the change was made, but the output cannot be written");
        }
        if (json) {
            container.entry().runFor(client, List.of("bundles", "--json"));
        }
        return status;
    }

    /** Removes the sockets and interrupts the commands. */
    void stop() {
        if (!stopping) {
            stopping = true;
            sockets.forEach(SocketFile::close);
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
