package org.ibscope.umad.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.ibscope.mad.MadException;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** One open umad device, with an agent for each class that has been sent on it. */
final class UmadPort {
    /** Offsets in the header. Status and P_Key index are in the host's byte order; the rest is big-endian. */
    private static final int STATUS = 4, QUEUE_PAIR = 20, Q_KEY = 24, LID = 28, SERVICE_LEVEL = 30, P_KEY_INDEX = 56;

    private static final String NO_SMPS = "; it cannot send SMPs. Either it is a virtual function: run this on the"
            + " physical host. Or it is a ConnectX-8 or later that lacks its SMI device: see 'rdma dev', and add one with"
            + " 'rdma dev add smi0 type SMI parent DEVICE'";

    private final Umad umad;
    private final String name;
    private final int number;
    private final int descriptor;
    private final int headerSize;
    private final Map<Integer, Integer> agents = new HashMap<>();
    /** Requests whose answer or timeout has not been received. It only steers which device is waited on. */
    private final AtomicInteger awaited = new AtomicInteger();

    UmadPort(Umad umad, LocalPort port) {
        this.umad = umad;
        name = port.name();
        number = port.number();
        descriptor = umad.open(port.device(), port.number());
        if (descriptor < 0) {
            throw new IbException(whyNotOpen(-descriptor) + " " + PortChoice.TRY_DEMO);
        }
        headerSize = umad.headerSize();
    }

    private String whyNotOpen(int errno) {
        return switch (errno) {
            case Umad.EACCES, Umad.EPERM ->
                "No permission to open " + name + ". Run as root, or get access to /dev/infiniband/umad*.";
            // Which of the two the library returns depends on its version.
            case Umad.EOPNOTSUPP, Umad.EINVAL ->
                "Cannot open " + name
                        + ": it has no MAD device, so the kernel module ib_umad is probably not loaded. Run: modprobe ib_umad.";
            case Umad.ENOENT ->
                "Cannot open " + name
                        + ": its file is missing from /dev/infiniband. A container needs that folder passed in.";
            default -> "Cannot open " + name + " (errno " + errno + ").";
        };
    }

    boolean awaitsAnswers() {
        return awaited.get() > 0;
    }

    void send(Destination to, byte[] mad, int timeoutMillis) {
        int agent = agent(mad);
        ByteBuffer packet = ByteBuffer.allocate(headerSize + mad.length);
        packet.putInt(QUEUE_PAIR, to.queuePair())
                .putInt(Q_KEY, to.qKey())
                .putShort(LID, (short) to.lid())
                .put(SERVICE_LEVEL, (byte) to.serviceLevel())
                .put(headerSize, mad);
        if (headerSize > P_KEY_INDEX) {
            packet.order(ByteOrder.nativeOrder()).putShort(P_KEY_INDEX, (short) to.pKeyIndex());
        }
        awaited.incrementAndGet();
        int result = umad.send(descriptor, agent, packet.array(), mad.length, timeoutMillis);
        if (result < 0) {
            awaited.decrementAndGet();
            requireAlive(-result);
            boolean wrongExit = result == -Umad.EINVAL
                    && number > 0
                    && MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS
                    && MadHeader.DR_HOP_COUNT.read(mad) > 0
                    && MadHeader.DR_PATH.read(mad, 1) != number;
            throw new IbException(name + " would not take it (errno " + -result + ")"
                    + (wrongExit ? "; a route from it must begin with 0," + number : ""));
        }
    }

    /** These are what a descriptor gives for good once the kernel has taken its device away. */
    private static void requireAlive(int errno) {
        if (errno == Umad.EIO || errno == Umad.EPIPE || errno == Umad.ENODEV) {
            throw new MadException(
                    MadException.Kind.CANCELLED, 0, "the device was removed or reset (errno " + errno + ")");
        }
    }

    private int agent(byte[] mad) {
        int classId = (int) MadHeader.CLASS.read(mad);
        int version = (int) MadHeader.CLASS_VERSION.read(mad);
        int oui = classId >= 0x30 && classId <= 0x4f ? (int) MadHeader.VENDOR_OUI.read(mad) : 0;
        Integer agent = agents.get((oui << 8) | classId);
        if (agent == null) {
            agent = umad.register(descriptor, classId, version, oui, classId == MadClass.SA.id() || oui != 0, 0);
            if (agent < 0) {
                requireAlive(-agent);
                throw new IbException(name + " refused an agent for class 0x" + Integer.toHexString(classId)
                        + " (errno " + -agent + ")" + (MadHeader.isSmp(mad) ? NO_SMPS : ""));
            }
            agents.put((oui << 8) | classId, agent);
        }
        return agent;
    }

    /** Registers the agent that gets a class's requests, and that sends their answers. */
    void serve(MadClass madClass, int method) {
        int agent = umad.register(
                descriptor, madClass.id(), madClass.version(), madClass.oui(), madClass.oui() != 0, method);
        if (agent < 0 && method == MadHeader.REPORT) {
            requireAlive(-agent);
            throw new IbException("another program seems to hold the Reports of " + name + " (errno " + -agent + ")");
        }
        if (agent < 0) {
            throw new IbException("Cannot serve class 0x" + Integer.toHexString(madClass.id()) + " on " + name
                    + " (errno " + -agent + "); is another server running?");
        }
        agents.put((madClass.oui() << 8) | madClass.id(), agent);
    }

    /** A packet, and where an answer to it goes. */
    record Received(Packet packet, Destination sender) {}

    @Nullable
    Packet receive(int timeoutMillis) {
        Received received = read(timeoutMillis);
        return received == null ? null : received.packet();
    }

    /** The kernel does not report a sender's Q_Key. The answer keeps the request's partition. */
    private Destination sender(byte[] packet) {
        ByteBuffer header = ByteBuffer.wrap(packet);
        return new Destination(
                header.getShort(LID) & 0xffff,
                Math.max(1, header.getInt(QUEUE_PAIR)),
                Destination.GENERAL_Q_KEY,
                header.get(SERVICE_LEVEL) & 0xf,
                headerSize > P_KEY_INDEX ? header.order(ByteOrder.nativeOrder()).getShort(P_KEY_INDEX) & 0xffff : 0);
    }

    @Nullable
    Received read(int timeoutMillis) {
        // The kernel keeps a reassembled answer that does not fit, and says how much room it needs.
        for (int[] length = {MadHeader.SIZE}; ; ) {
            int room = length[0];
            byte[] packet = new byte[headerSize + room];
            int result = umad.receive(descriptor, packet, length, timeoutMillis);
            if (result >= 0) {
                awaited.decrementAndGet();
                int status =
                        ByteBuffer.wrap(packet).order(ByteOrder.nativeOrder()).getInt(STATUS);
                return new Received(
                        new Packet(Arrays.copyOfRange(packet, headerSize, headerSize + length[0]), status != 0),
                        sender(packet));
            }
            if (result == -Umad.ETIMEDOUT || result == -Umad.EAGAIN || result == -Umad.EINTR) {
                return null;
            }
            if (result != -Umad.ENOSPC || length[0] <= room) {
                throw new IbException("cannot receive (errno " + -result + "); was the device removed or reset?");
            }
        }
    }

    void close() {
        umad.close(descriptor);
    }
}
