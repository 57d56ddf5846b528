package org.ibscope.launcher;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.net.ExtendedSocketOptions;

/** One end of a connection between a client and the service, as docs/socket-protocol.md describes it.
 *
 * <p>An interrupt would close the channel, so a command's own thread never comes here.
 */
final class SocketProtocol implements AutoCloseable {
    static final String GREETING = "ibscope 3";

    /** From the service. */
    static final byte HELLO = 'H', OUT = 'O', ERR = 'E', READ = 'I', SECRET = 'S', FILES = 'F', EXIT = 'X';

    /** From the client. */
    static final byte REQUEST = 'Q', DONE = 'D', FAILED = 'N', INTERRUPT = 'C';

    /** In place of an exit status: nothing has been done, and the client is to run the command itself. The body is a {@link Handover}. */
    static final int RUN_ALONE = -1;

    private static final int HEADER = 9, MAX_BODY = 8 << 20;

    record Frame(byte kind, int number, ByteBuffer body) {
        @SuppressWarnings("ByteBufferBackingArray") // A body is always a whole array.
        String text() {
            return new String(body.array(), StandardCharsets.UTF_8);
        }
    }

    private final SocketChannel channel;

    SocketProtocol(SocketChannel channel) {
        this.channel = channel;
    }

    /** Whether the kernel says that the other end runs as this process's user. */
    boolean peerIsSameUser() throws IOException {
        return channel.getOption(ExtendedSocketOptions.SO_PEERCRED)
                .user()
                .equals(Files.getOwner(Path.of("/proc/self")));
    }

    synchronized void send(byte kind, int number, byte[] body) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(HEADER + body.length)
                .put(kind)
                .putInt(number)
                .putInt(body.length)
                .put(body)
                .flip();
        while (frame.hasRemaining()) {
            channel.write(frame);
        }
    }

    void send(byte kind, int number, String text) throws IOException {
        send(kind, number, text.getBytes(StandardCharsets.UTF_8));
    }

    Frame receive() throws IOException {
        ByteBuffer header = read(HEADER);
        int length = header.getInt(5);
        if (length < 0 || length > MAX_BODY) {
            throw new IOException("it speaks another protocol");
        }
        return new Frame(header.get(0), header.getInt(1), read(length));
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException("it closed the connection");
            }
        }
        return buffer;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing was left to send.
        }
    }
}
