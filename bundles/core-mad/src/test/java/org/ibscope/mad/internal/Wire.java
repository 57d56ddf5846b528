package org.ibscope.mad.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.IbException;

/** A transport that records what is sent, and answers only as a test tells it to. */
public final class Wire implements Transport, Channel {
    static final LocalPort PORT = portWith(0xffff, 0x8001);

    volatile LocalPort port = PORT;

    static LocalPort portWith(Integer... pKeys) {
        return new LocalPort(
                "test0",
                1,
                "InfiniBand",
                4,
                5,
                100,
                false,
                new Lid(77),
                0,
                new Lid(1),
                0,
                0,
                new Gid(0, new Guid(1)),
                List.of(pKeys),
                null);
    }

    record Sent(Destination to, byte[] mad, int timeout) {
        Packet answer(int status) {
            byte[] reply = mad.clone();
            MadHeader.RESPONSE.write(reply, 1);
            MadHeader.STATUS.write(
                    reply, status | (MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS ? 0x8000 : 0));
            // The kernel's half of the transaction id.
            reply[8] = 0x55;
            return new Packet(reply, false);
        }

        Packet timeOut() {
            return new Packet(Arrays.copyOf(mad, MadHeader.COMMON_SIZE), true);
        }
    }

    final List<Sent> sent = new CopyOnWriteArrayList<>();
    final AtomicInteger open = new AtomicInteger();
    /** Gives what comes back at once for a request, or null for nothing. */
    volatile Function<Sent, Packet> responder = request -> null;

    volatile RuntimeException broken;
    volatile boolean gone;
    private final BlockingQueue<Packet> incoming = new LinkedBlockingQueue<>();

    public Engines engines() {
        Engines engines = new Engines(name -> null);
        engines.addTransport(this);
        return engines;
    }

    @Override
    public String name() {
        return "umad";
    }

    @Override
    public List<LocalDevice> devices() {
        return List.of();
    }

    @Override
    public LocalPort choose(String device, int port) {
        return PORT;
    }

    @Override
    public Channel open(LocalPort port) {
        open.incrementAndGet();
        return this;
    }

    @Override
    public LocalPort port() {
        return port;
    }

    @Override
    public void send(Destination destination, byte[] mad, int timeoutMillis) {
        if (destination.lid() == Lid.MAX_UNICAST) {
            throw new IbException("no room");
        }
        if (gone) {
            throw new MadException(MadException.Kind.CANCELLED, 0, "the device was reset");
        }
        Sent request = new Sent(destination, mad, timeoutMillis);
        sent.add(request);
        Optional.ofNullable(responder.apply(request)).ifPresent(incoming::add);
    }

    @Override
    public Packet receive(int timeoutMillis) {
        if (broken != null) {
            throw broken;
        }
        try {
            return incoming.poll(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        open.decrementAndGet();
    }
}
