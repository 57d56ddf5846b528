package org.ibscope.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Writes a pcapng file, with an interface for each local port. Any thread may. After one failure every call fails. */
public final class CaptureWriter implements AutoCloseable {
    private final Path file;
    private final OutputStream out;
    private final CRC32 sum = new CRC32();
    private final Map<String, Integer> ports = new HashMap<>();
    private @Nullable InputException failure;

    public CaptureWriter(Path file) {
        this.file = file;
        try {
            // An interrupt would close a stream of Files.
            out = new BufferedOutputStream(new FileOutputStream(file.toFile()), 1 << 16);
        } catch (IOException e) {
            throw failed(e);
        }
        ByteBuffer section = ByteBuffer.allocate(64)
                .putInt(Pcapng.BYTE_ORDER)
                .putInt(1 << 16)
                .putLong(-1);
        block(
                Pcapng.SECTION,
                option(section, Pcapng.APPLICATION, (Pcapng.WRITER + Pcapng.VERSION).getBytes(UTF_8))
                        .putInt(0));
    }

    public synchronized void add(Entry.Mad mad) {
        int port = ports.computeIfAbsent(mad.port(), this::addInterface);
        for (byte[] frame : Frames.of(mad)) {
            ByteBuffer body = ByteBuffer.allocate(frame.length + 40)
                    .putInt(port)
                    .putLong(mad.nanos())
                    .putInt(frame.length)
                    .putInt(frame.length);
            byte[] direction = {0, 0, 0, (byte) (mad.isSent() ? Pcapng.OUTBOUND : Pcapng.INBOUND)};
            block(
                    Pcapng.PACKET,
                    option(padded(body, frame), Pcapng.FLAGS, direction).putInt(0));
        }
    }

    private int addInterface(String name) {
        byte[] text = name.getBytes(UTF_8);
        ByteBuffer body = ByteBuffer.allocate(text.length + 32)
                .putInt(Pcapng.LINK_ERF << 16)
                .putInt(0);
        option(body, Pcapng.INTERFACE_NAME, text);
        block(Pcapng.INTERFACE, option(body, Pcapng.TIME_UNIT, new byte[] {9}).putInt(0));
        return ports.size();
    }

    public synchronized void add(Json note) {
        byte[] text = note.line().getBytes(UTF_8);
        block(Pcapng.NOTE, padded(ByteBuffer.allocate(text.length + 8).putInt(text.length), text));
    }

    /** Makes the file whole as it is now. One that ends anywhere else was cut short. */
    public synchronized void checkpoint() {
        block(Pcapng.CHECKPOINT, ByteBuffer.allocate(4).putInt((int) sum.getValue()));
        try {
            out.flush();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static ByteBuffer option(ByteBuffer body, short code, byte[] value) {
        return padded(body.putShort(code).putShort((short) value.length), value);
    }

    private static ByteBuffer padded(ByteBuffer body, byte[] value) {
        return body.put(value).position(Pcapng.padded(body.position()));
    }

    private void block(int type, ByteBuffer body) {
        if (failure != null) {
            throw new InputException(String.valueOf(failure.getMessage()), failure);
        }
        int length = body.position() + Pcapng.FRAMING;
        byte[] block = ByteBuffer.allocate(length)
                .putInt(type)
                .putInt(length)
                .put(body.flip())
                .putInt(length)
                .array();
        sum.update(block);
        try {
            out.write(block);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private InputException failed(IOException e) {
        failure = new InputException("cannot write " + file + ": " + UserFiles.cause(e), e);
        return failure;
    }

    @Override
    public synchronized void close() {
        try (out) {
            checkpoint();
        } catch (IOException e) {
            throw failed(e);
        }
    }
}
