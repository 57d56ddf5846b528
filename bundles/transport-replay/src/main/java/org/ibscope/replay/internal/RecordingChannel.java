package org.ibscope.replay.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.jspecify.annotations.Nullable;

/** Another channel, with each of its MADs written down. */
final class RecordingChannel implements Channel {
    private final Channel real;
    private final String name;
    private final int lid;
    private final Recording recording;
    private final KeyEraser keys;

    /** By TID, since a channel does not tell who has answered. */
    private final Map<Long, Destination> asked = new ConcurrentHashMap<>();

    RecordingChannel(Channel real, LocalPort port, Recording recording) {
        this.real = real;
        this.recording = recording;
        name = port.name();
        lid = port.lid().value();
        keys = recording.eraser();
        recording.portOpened();
    }

    @Override
    public LocalPort port() {
        return real.port();
    }

    /** The lock keeps an answer from being written before its request. */
    @Override
    public synchronized void send(Destination to, byte[] mad, int timeoutMillis) {
        long now = System.nanoTime();
        real.send(to, mad, timeoutMillis);
        asked.put(MadHeader.TID.read(mad), to);
        recording.add(name, true, now, own(to.lid()), to.lid(), to.serviceLevel(), keys.erased(mad));
    }

    @Override
    public @Nullable Packet receive(int timeoutMillis) {
        Packet packet = real.receive(timeoutMillis);
        if (packet != null && packet.mad().length >= MadHeader.COMMON_SIZE) {
            received(packet);
        }
        return packet;
    }

    private synchronized void received(Packet packet) {
        Destination from = asked.remove(MadHeader.TID.read(packet.mad()));
        if (!packet.timedOut()) {
            int sender = from == null ? 0 : from.lid();
            recording.add(
                    name,
                    false,
                    packet.nanos(),
                    sender,
                    own(sender),
                    from == null ? 0 : from.serviceLevel(),
                    keys.erased(packet.mad()));
        }
    }

    private int own(int peer) {
        return peer == MadHeader.PERMISSIVE_LID ? peer : lid;
    }

    @Override
    public Listener listen(MadClass madClass) {
        return recorded(real.listen(madClass));
    }

    @Override
    public Listener listenForReports() {
        return recorded(real.listenForReports());
    }

    private Listener recorded(Listener listener) {
        return new Listener() {
            @Override
            public @Nullable Incoming receive(int timeoutMillis) {
                Incoming request = listener.receive(timeoutMillis);
                if (request == null || request.mad().length < MadHeader.COMMON_SIZE) {
                    return request;
                }
                recording.add(name, false, System.nanoTime(), 0, lid, 0, keys.erased(request.mad()));
                return new Incoming(request.mad(), answer -> {
                    request.wayBack().accept(answer);
                    recording.add(name, true, System.nanoTime(), lid, 0, 0, keys.erased(answer));
                });
            }

            @Override
            public void close() {
                listener.close();
            }
        };
    }

    @Override
    public void close() {
        real.close();
        recording.portClosed();
    }
}
