package org.ibscope.launcher;

import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.ibscope.caller.files.FileServer;
import org.jspecify.annotations.Nullable;

/**
 * Does what the native client does, where there is none: hands a command to the service, and lends it this process's
 * streams, terminal and files. Its start is most of a command's time, so it avoids lambdas, streams and regular expressions.
 */
final class SocketClient {
    private static final int MAX_READ = 1 << 16;
    private static final long GREETING_MILLIS = 4000;

    private final String socket;
    private final SocketProtocol wire;

    /** A read of a pipe may wait for long, and output goes on meanwhile. */
    private @Nullable ExecutorService fileThread;

    private @Nullable FileServer files;

    private SocketClient(String socket, SocketProtocol wire) {
        this.socket = socket;
        this.wire = wire;
    }

    /** The user has named the socket, so nothing else will do. */
    static SocketClient toNamed(String socket) throws LaunchException {
        try {
            return connect(socket);
        } catch (IOException e) {
            throw new LaunchException(
                    ExitStatus.CANNOT_RUN,
                    Printable.of(e.getMessage()
                            + "; start 'ibscope serve' there, or do without --socket and IBSCOPE_SOCKET"));
        }
    }

    /** Null if the command must do without that service. The socket of one that was killed needs no word. */
    static @Nullable SocketClient toFound(String socket) {
        try {
            return connect(socket);
        } catch (IOException e) {
            if (!(e.getCause() instanceof ConnectException) && new File(socket).exists()) {
                System.err.println(Printable.of("ibscope: " + e.getMessage() + ", so this command runs without it"));
            }
            return null;
        }
    }

    /** Returns the service's last frame. */
    SocketProtocol.Frame run(List<String> arguments, String terminals) throws LaunchException {
        Shutdown shutdown = new Shutdown() {
            @Override
            void stopCommand() {
                reply(SocketProtocol.INTERRUPT, 0, "");
            }
        }.register();
        int status = ExitStatus.CANNOT_RUN;
        try (wire) {
            wire.send(SocketProtocol.REQUEST, 0, ClientRequest.encode(arguments, System.getenv(), terminals));
            SocketProtocol.Frame end = serve();
            status = end.number();
            return end;
        } catch (IOException e) {
            throw new LaunchException(
                    ExitStatus.CANNOT_RUN,
                    "lost the service at " + socket + " before the command ended: " + e.getMessage());
        } finally {
            shutdown.ended(status);
        }
    }

    /** Waits for the greeting, so that a service which wakes late finds no request to carry out. */
    private static SocketClient connect(String socket) throws IOException {
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        SocketProtocol wire = new SocketProtocol(channel);
        Thread patience = new Thread("ibscope-patience") {
            @Override
            public void run() {
                try {
                    Thread.sleep(GREETING_MILLIS);
                    wire.close();
                } catch (InterruptedException greeted) {
                    // In time.
                }
            }
        };
        patience.setDaemon(true);
        patience.start();
        String problem;
        IOException cause = null;
        try {
            SocketFile.connect(channel, socket);
            if (!wire.peerIsSameUser()) {
                problem = "the service at " + socket + " belongs to another user";
            } else if (wire.receive().text().equals(SocketProtocol.GREETING)) {
                return new SocketClient(socket, wire);
            } else {
                problem = "what listens at " + socket + " is not this release of ibscope";
            }
        } catch (ClosedChannelException e) {
            problem = "the service at " + socket + " does not answer";
        } catch (IOException e) {
            cause = e;
            problem = "Permission denied".equals(e.getMessage())
                    ? "the service at " + socket + " belongs to another user"
                    : "no service takes commands at " + socket + ": " + LaunchException.cause(e);
        } finally {
            patience.interrupt();
        }
        wire.close();
        throw new IOException(problem, cause);
    }

    private SocketProtocol.Frame serve() throws IOException {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        while (true) {
            SocketProtocol.Frame frame = wire.receive();
            switch (frame.kind()) {
                case SocketProtocol.EXIT -> {
                    return frame;
                }
                case SocketProtocol.OUT -> write(out, frame);
                case SocketProtocol.ERR -> write(err, frame);
                case SocketProtocol.FILES -> answerAboutFiles(frame);
                case SocketProtocol.READ, SocketProtocol.SECRET -> {
                    // Output goes on meanwhile, and the command may end without the answer.
                    Thread reader = new Thread(() -> read(frame), "ibscope-input");
                    reader.setDaemon(true);
                    reader.start();
                }
                default -> throw new IOException("it speaks another protocol");
            }
        }
    }

    private void answerAboutFiles(SocketProtocol.Frame frame) {
        if (fileThread == null || files == null) {
            fileThread = Executors.newSingleThreadExecutor();
            files = new FileServer();
        }
        FileServer server = files;
        fileThread.execute(() -> {
            try {
                wire.send(
                        SocketProtocol.DONE,
                        frame.number(),
                        server.ask(frame.body().array()));
            } catch (IOException | RuntimeException e) {
                reply(SocketProtocol.FAILED, frame.number(), String.valueOf(e.getMessage()));
            }
        });
    }

    private void write(OutputStream stream, SocketProtocol.Frame frame) {
        try {
            stream.write(frame.body().array());
            reply(SocketProtocol.DONE, frame.number(), "");
        } catch (IOException e) {
            reply(SocketProtocol.FAILED, frame.number(), String.valueOf(e.getMessage()));
        }
    }

    /** Takes no more input than was asked for: the rest is for whatever runs next. */
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17.
    private void read(SocketProtocol.Frame frame) {
        try {
            if (frame.kind() == SocketProtocol.READ) {
                byte[] bytes = new byte[Math.min(MAX_READ, Integer.parseInt(frame.text()))];
                int length = new FileInputStream(FileDescriptor.in).read(bytes);
                wire.send(SocketProtocol.DONE, frame.number(), Arrays.copyOf(bytes, Math.max(0, length)));
                return;
            }
            Console console = System.console();
            char[] secret = console == null ? null : console.readPassword("%s", frame.text());
            reply(
                    secret == null ? SocketProtocol.FAILED : SocketProtocol.DONE,
                    frame.number(),
                    secret == null ? "" : new String(secret));
        } catch (IOException | RuntimeException | Error e) {
            reply(SocketProtocol.FAILED, frame.number(), String.valueOf(e.getMessage()));
        }
    }

    private void reply(byte kind, int number, String text) {
        try {
            wire.send(kind, number, text);
        } catch (IOException e) {
            // The next receive reports that the service has gone.
        }
    }
}
