package org.ibscope.launcher;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Does what the native client does, where there is none: hands a command to the service, and lends it this process's
 * streams and terminal. Its start is most of a command's time, so it avoids lambdas, streams and regular expressions.
 */
final class SocketClient {
    private static final int MAX_READ = 1 << 16;
    private static final long GREETING_MILLIS = 5000;

    private final SocketProtocol wire;

    private SocketClient(SocketProtocol wire) {
        this.wire = wire;
    }

    /** Returns the command's exit status, or {@link SocketProtocol#RUN_ALONE}. */
    static int run(String socket, List<String> arguments, String terminals) throws LaunchException {
        try (SocketProtocol wire = connect(socket)) {
            SocketClient client = new SocketClient(wire);
            Shutdown shutdown = new Shutdown() {
                @Override
                void stopCommand() {
                    client.reply(SocketProtocol.INTERRUPT, 0, "");
                }
            }.register();
            int status = ExitStatus.CANNOT_RUN;
            try {
                wire.send(SocketProtocol.REQUEST, 0, ClientRequest.encode(arguments, System.getenv(), terminals));
                status = client.serve();
                return status;
            } finally {
                shutdown.ended(status);
            }
        } catch (IOException e) {
            throw new LaunchException(
                    ExitStatus.CANNOT_RUN,
                    "lost the service at " + socket + " before the command ended: " + e.getMessage());
        }
    }

    /** Waits for the greeting, so that a service which wakes late finds no request to carry out. */
    private static SocketProtocol connect(String socket) throws LaunchException, IOException {
        SocketFile.checkLength(socket);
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
        try {
            channel.connect(UnixDomainSocketAddress.of(socket));
            if (!wire.peerIsSameUser()) {
                problem = "the service at " + socket + " belongs to another user";
            } else if (wire.receive().text().equals(SocketProtocol.GREETING)) {
                return wire;
            } else {
                problem = "what listens at " + socket + " is not this release of ibscope";
            }
        } catch (ClosedChannelException e) {
            problem = "the service at " + socket + " does not answer";
        } catch (IOException e) {
            problem = "no service takes commands at " + socket + ": "
                    + String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT);
        } finally {
            patience.interrupt();
        }
        wire.close();
        throw new LaunchException(
                ExitStatus.CANNOT_RUN,
                problem + "; start 'ibscope serve' there, or do without --socket and IBSCOPE_SOCKET");
    }

    private int serve() throws IOException {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        while (true) {
            SocketProtocol.Frame frame = wire.receive();
            switch (frame.kind()) {
                case SocketProtocol.EXIT -> {
                    return frame.number();
                }
                case SocketProtocol.OUT -> write(out, frame);
                case SocketProtocol.ERR -> write(err, frame);
                case SocketProtocol.IDENTIFY -> {
                    String identity = FileView.stat(Path.of(frame.text()));
                    reply(
                            identity == null ? SocketProtocol.FAILED : SocketProtocol.DONE,
                            frame.number(),
                            String.valueOf(identity));
                }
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
