package org.ibscope.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/** Reads what {@link CaptureWriter} wrote, an entry at a time. */
public final class CaptureReader {
    /** The longest is a note with a large subnet's members. */
    private static final int LONGEST_BLOCK = 64 << 20;

    private final Path file;
    private final Consumer<Entry> each;
    private final CRC32 sum = new CRC32();
    private final List<String> ports = new ArrayList<>();
    private final ByteArrayOutputStream segments = new ByteArrayOutputStream();
    private long position;

    private CaptureReader(Path file, Consumer<Entry> each) {
        this.file = file;
        this.each = each;
    }

    /** Throws an InputException if the file is not whole, which may show only after its entries have been handed over */
    public static void read(Path file, Consumer<Entry> each) {
        CaptureReader reader = new CaptureReader(file, each);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            reader.blocks(in);
        } catch (EOFException e) {
            throw new InputException(
                    file + " breaks off after " + reader.position + " bytes: it was cut short, or its run was killed",
                    e);
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + UserFiles.cause(e), e);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw reader.damaged();
        }
    }

    private void blocks(DataInputStream in) throws IOException {
        int type = 0;
        for (byte[] head = in.readNBytes(8); head.length > 0 || type != Pcapng.CHECKPOINT; head = in.readNBytes(8)) {
            if (head.length < 8) {
                throw new EOFException();
            }
            type = ByteBuffer.wrap(head).getInt();
            int length = ByteBuffer.wrap(head).getInt(4);
            if ((position == 0) != (type == Pcapng.SECTION) || length < Pcapng.FRAMING || length > LONGEST_BLOCK) {
                throw position == 0 ? foreign() : damaged();
            }
            byte[] rest = new byte[length - head.length];
            in.readFully(rest);
            if (ByteBuffer.wrap(rest).getInt(rest.length - 4) != length) {
                throw damaged();
            }
            block(type, ByteBuffer.wrap(rest));
            sum.update(head);
            sum.update(rest);
            position += length;
        }
    }

    private void block(int type, ByteBuffer body) {
        switch (type) {
            case Pcapng.SECTION -> {
                String writer = firstOption(body.position(16));
                if (!writer.startsWith(Pcapng.WRITER)) {
                    throw foreign();
                }
                if (!writer.equals(Pcapng.WRITER + Pcapng.VERSION)) {
                    throw new InputException(file + " was recorded by a later release of ibscope; replay it with that");
                }
            }
            case Pcapng.INTERFACE -> ports.add(firstOption(body.position(8)));
            case Pcapng.PACKET -> packet(body);
            case Pcapng.NOTE -> {
                try {
                    each.accept(new Entry.Note(JsonInput.parse(file, new String(take(body, body.getInt()), UTF_8))));
                } catch (InputException e) {
                    throw new InputException(damaged().getMessage() + " (" + e.getMessage() + ")", e);
                }
            }
            case Pcapng.CHECKPOINT -> {
                if (body.getInt() != (int) sum.getValue()) {
                    throw new InputException(file + " is damaged: the checksum at byte " + position + " is wrong");
                }
            }
            default -> throw damaged();
        }
    }

    private void packet(ByteBuffer body) {
        String port = ports.get(body.getInt());
        long nanos = body.getLong();
        int length = body.getInt();
        byte[] frame = take(body.position(body.position() + 4), length), mad = Frames.mad(frame);
        boolean isSent = body.getInt(Pcapng.padded(body.position()) + 4) == Pcapng.OUTBOUND;
        if (mad.length < MadHeader.COMMON_SIZE) {
            throw damaged();
        }
        if (Frames.isSegment(mad)) {
            Frames.join(segments, mad);
            if (!Frames.isLast(mad)) {
                return;
            }
            mad = segments.toByteArray();
            segments.reset();
        }
        each.accept(new Entry.Mad(
                port,
                isSent,
                nanos,
                (int) Frames.FROM.read(frame),
                (int) Frames.TO.read(frame),
                (int) Frames.SERVICE_LEVEL.read(frame),
                mad));
    }

    private String firstOption(ByteBuffer body) {
        return new String(take(body, body.getInt() & 0xffff), UTF_8);
    }

    private byte[] take(ByteBuffer body, int length) {
        if (length < 0 || length > body.remaining()) {
            throw position == 0 ? foreign() : damaged();
        }
        byte[] bytes = new byte[length];
        body.get(bytes);
        return bytes;
    }

    private InputException damaged() {
        return new InputException(file + " is damaged at byte " + position);
    }

    private InputException foreign() {
        return new InputException(file + " is not a file as ibscope --record writes it. Unpack a support bundle or a"
                + " compressed file first; one that Wireshark has saved again cannot be replayed");
    }
}
