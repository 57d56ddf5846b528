package org.ibscope.capture;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;

/** A MAD as packets on a link. The kernel hides their headers and RMPP's segments, so they are made up again. CRCs are zero. */
final class Frames {
    /** Wireshark takes InfiniBand's packets only within records of the format ERF, as NVIDIA's ibdump writes them. */
    private static final int ERF = 16, ERF_INFINIBAND = 21, ERF_VARYING_LENGTH = 4;

    private static final int HEADERS = ERF + 28, CRCS = 6;

    private static final Layout<Frames> LAYOUT =
            Layout.of("ERF, LRH, BTH and DETH", new MadClass(0, 0, 0, 0), 0, HEADERS);
    private static final Field<Frames> LANE = LAYOUT.field("VL", 128, 4);
    static final Field<Frames> SERVICE_LEVEL = LAYOUT.field("SL", 136, 4);
    private static final Field<Frames> NEXT_HEADER = LAYOUT.field("LNH", 142, 2);
    static final Field<Frames> TO = LAYOUT.field("DLID", 144, 16);
    private static final Field<Frames> WORDS = LAYOUT.field("PktLen", 165, 11);
    static final Field<Frames> FROM = LAYOUT.field("SLID", 176, 16);
    private static final Field<Frames> OPCODE = LAYOUT.field("OpCode", 192, 8);
    private static final Field<Frames> P_KEY = LAYOUT.field("P_Key", 208, 16);
    private static final Field<Frames> TO_QP = LAYOUT.field("DestQP", 232, 24);
    private static final Field<Frames> Q_KEY = LAYOUT.field("Q_Key", 288, 32);
    private static final Field<Frames> FROM_QP = LAYOUT.field("SrcQP", 328, 24);
    private static final int BTH = 2, UD_SEND = 0x64;

    /** Offsets of RMPP's header in a MAD, in bytes, and its flags. */
    private static final int FLAGS = 26, SEGMENT = 28, LENGTH = 32, PAYLOAD = 36, ACTIVE = 1, FIRST = 2, LAST = 4;

    private Frames() {}

    static List<byte[]> of(Entry.Mad mad) {
        return segments(mad.bytes()).stream()
                .map(segment -> frame(mad, segment))
                .toList();
    }

    private static byte[] frame(Entry.Mad mad, byte[] segment) {
        byte[] frame = new byte[HEADERS + segment.length + CRCS];
        long second = 1_000_000_000, time = ((mad.nanos() / second) << 32) + ((mad.nanos() % second) << 32) / second;
        ByteBuffer.wrap(frame)
                .putLong(Long.reverseBytes(time))
                .put((byte) ERF_INFINIBAND)
                .put((byte) ERF_VARYING_LENGTH)
                .putShort((short) frame.length)
                .putInt(frame.length - ERF);
        boolean isSmp = MadHeader.isSmp(segment);
        LANE.write(frame, isSmp ? 15 : 0);
        SERVICE_LEVEL.write(frame, mad.serviceLevel());
        NEXT_HEADER.write(frame, BTH);
        TO.write(frame, mad.to());
        WORDS.write(frame, Math.min(WORDS.max(), (frame.length - ERF) / 4));
        FROM.write(frame, mad.from());
        OPCODE.write(frame, UD_SEND);
        P_KEY.write(frame, 0xffff);
        TO_QP.write(frame, isSmp ? 0 : 1);
        Q_KEY.write(frame, isSmp ? 0 : Integer.toUnsignedLong(Destination.GENERAL_Q_KEY));
        FROM_QP.write(frame, isSmp ? 0 : 1);
        System.arraycopy(segment, 0, frame, HEADERS, segment.length);
        return frame;
    }

    /** Where the data begins in a class that has RMPP. Otherwise 0. */
    private static int dataOffset(byte[] mad) {
        int id = (int) MadHeader.CLASS.read(mad);
        return id == MadClass.SA.id()
                ? MadClass.SA.dataOffset()
                : id >= 0x30 && id <= 0x4f ? MadClass.vendor(id, 1).dataOffset() : 0;
    }

    static boolean isSegment(byte[] mad) {
        return dataOffset(mad) > 0 && mad.length == MadHeader.SIZE && (mad[FLAGS] & ACTIVE) != 0;
    }

    static boolean isLast(byte[] segment) {
        return (segment[FLAGS] & LAST) != 0;
    }

    private static List<byte[]> segments(byte[] mad) {
        int start = dataOffset(mad);
        if (start == 0 || mad.length < start || (mad.length == MadHeader.SIZE && !isSegment(mad))) {
            return List.of(mad);
        }
        int room = MadHeader.SIZE - start, data = mad.length - start, count = Math.max(1, (data + room - 1) / room);
        // RMPP's payload includes the class's own header, which each segment repeats.
        int repeated = start - PAYLOAD;
        List<byte[]> segments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int size = Math.min(room, data - i * room);
            boolean isLast = i == count - 1;
            byte[] segment = ByteBuffer.allocate(MadHeader.SIZE)
                    .put(mad, 0, start)
                    .put(mad, start + i * room, size)
                    .put(FLAGS, (byte) (ACTIVE | (i == 0 ? FIRST : 0) | (isLast ? LAST : 0)))
                    .putInt(SEGMENT, i + 1)
                    .putInt(LENGTH, isLast ? repeated + size : i == 0 ? count * repeated + data : 0)
                    .array();
            MadHeader.RMPP_VERSION.write(segment, 1);
            MadHeader.RMPP_TYPE.write(segment, 1);
            segments.add(segment);
        }
        return segments;
    }

    /** Adds a segment to those before it. */
    static void join(ByteArrayOutputStream whole, byte[] segment) {
        int end = isLast(segment) ? PAYLOAD + ByteBuffer.wrap(segment).getInt(LENGTH) : MadHeader.SIZE;
        int start = whole.size() == 0 ? 0 : dataOffset(segment);
        whole.write(segment, start, end - start);
    }

    static byte[] mad(byte[] frame) {
        return Arrays.copyOfRange(frame, HEADERS, frame.length - CRCS);
    }
}
