package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.ibscope.caller.files.ClientFileSystem;
import org.jspecify.annotations.Nullable;

/** A client, as the service sees it: streams, files and a terminal to ask for things. Safe for threads that get interrupted. */
final class Connection {
    private static final int MAX_WRITE = 1 << 16;

    private final SocketProtocol wire;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(job -> new Thread(job, "ibscope-send"));
    private final Map<Integer, CompletableFuture<SocketProtocol.Frame>> waiting = new ConcurrentHashMap<>();
    private final AtomicInteger numbers = new AtomicInteger();
    private volatile @Nullable Long goneSince;

    Connection(SocketProtocol wire) {
        this.wire = wire;
    }

    /** Takes replies until the client goes. Its Ctrl-C and its death both interrupt the command. */
    void listen(Thread command) {
        boolean interrupted = false;
        try (wire) {
            while (true) {
                SocketProtocol.Frame frame = wire.receive();
                CompletableFuture<SocketProtocol.Frame> question = waiting.remove(frame.number());
                if (question != null) {
                    question.complete(frame);
                } else if (frame.kind() == SocketProtocol.INTERRUPT && !interrupted) {
                    interrupted = true;
                    command.interrupt();
                }
            }
        } catch (IOException gone) {
            // This is how a connection ends.
        } finally {
            // A second interrupt would abort the command's rollback.
            if (!interrupted) {
                command.interrupt();
            }
            goneSince = System.nanoTime();
            waiting.values().forEach(question -> question.complete(brokenPipe()));
        }
    }

    private static SocketProtocol.Frame brokenPipe() {
        return new SocketProtocol.Frame(
                SocketProtocol.FAILED, 0, ByteBuffer.wrap("Broken pipe".getBytes(StandardCharsets.UTF_8)));
    }

    private void post(byte kind, int number, byte[] body) {
        sender.execute(() -> {
            try {
                wire.send(kind, number, body);
            } catch (IOException | RuntimeException | Error e) {
                // Closing releases whoever waits for the reply.
                wire.close();
            }
        });
    }

    private CompletableFuture<SocketProtocol.Frame> post(byte kind, byte[] body) {
        CompletableFuture<SocketProtocol.Frame> reply = new CompletableFuture<>();
        int number = numbers.incrementAndGet();
        waiting.put(number, reply);
        try {
            post(kind, number, body);
        } catch (RejectedExecutionException ended) {
            reply.complete(brokenPipe());
        }
        if (goneSince != null) {
            waiting.remove(number);
            reply.complete(brokenPipe());
        }
        return reply;
    }

    /** Waits for the client's reply, or for an interrupt, which stays set. */
    private SocketProtocol.Frame ask(byte kind, byte[] body) throws IOException {
        try {
            SocketProtocol.Frame reply = post(kind, body).get();
            if (reply.kind() != SocketProtocol.DONE) {
                throw new IOException(reply.text());
            }
            return reply;
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted");
        }
    }

    /** Its working folder, as a path that it opens itself. */
    Path directory(Path name) {
        return new ClientFileSystem(
                        name,
                        request -> ask(SocketProtocol.FILES, request).body().array())
                .getPath(name.toString());
    }

    Optional<String> secret(String prompt) {
        try {
            return Optional.of(ask(SocketProtocol.SECRET, prompt.getBytes(StandardCharsets.UTF_8))
                    .text());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    InputStream input() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (length == 0) {
                    return 0;
                }
                byte[] got = ask(SocketProtocol.READ, Integer.toString(length).getBytes(StandardCharsets.UTF_8))
                        .body()
                        .array();
                System.arraycopy(got, 0, bytes, offset, got.length);
                return got.length == 0 ? -1 : got.length;
            }
        };
    }

    /** Each write returns once the client has made it, so order and failures are those of its own descriptors. */
    OutputStream output(byte kind) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int at = offset; at < offset + length; at += MAX_WRITE) {
                    SocketProtocol.Frame reply = post(
                                    kind, Arrays.copyOfRange(bytes, at, Math.min(at + MAX_WRITE, offset + length)))
                            .join();
                    if (reply.kind() != SocketProtocol.DONE && !hasJustGone()) {
                        throw new IOException(reply.text());
                    }
                }
            }
        };
    }

    /** For that long output is dropped, so that a message does not keep a command from putting things back. */
    private boolean hasJustGone() {
        Long since = goneSince;
        return since != null && System.nanoTime() - since < TimeUnit.MILLISECONDS.toNanos(Shutdown.GRACE_MILLIS);
    }

    void warn(String message) {
        post(SocketProtocol.ERR, ("ibscope: " + Printable.of(message) + "\n").getBytes(StandardCharsets.UTF_8))
                .join();
    }

    /** Sends the exit status, after which the client hangs up. */
    void end(int status, String body) {
        post(SocketProtocol.EXIT, status, body.getBytes(StandardCharsets.UTF_8));
        sender.shutdown();
    }
}
