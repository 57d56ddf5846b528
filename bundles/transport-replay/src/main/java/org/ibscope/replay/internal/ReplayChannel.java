package org.ibscope.replay.internal;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.ibscope.mad.MadException;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** A recorded port. Nothing takes time, but as on a fabric a timeout comes only after the answers to other requests. */
final class ReplayChannel implements Channel {
    private static final KeyEraser KEYS = new KeyEraser(Stream.empty());

    private final LocalPort port;
    private final RecordedAnswers recorded;
    private final Queue<Packet> answers = new ArrayDeque<>(), timeouts = new ArrayDeque<>();

    ReplayChannel(LocalPort port, RecordedAnswers recorded) {
        this.port = port;
        this.recorded = recorded;
    }

    @Override
    public LocalPort port() {
        return port;
    }

    @Override
    public synchronized void send(Destination destination, byte[] mad, int timeoutMillis) {
        long method = MadHeader.METHOD.read(mad);
        if (method != MadHeader.GET && method != MadHeader.GET_TABLE) {
            throw new IbException("a replay takes no writes");
        }
        Packet packet = recorded.answer(destination.lid(), KEYS.erased(mad))
                .orElseThrow(() -> new IbException("it was not recorded"));
        (packet.timedOut() ? timeouts : answers).add(packet);
        notifyAll();
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The engine asks again after a null.
    public synchronized @Nullable Packet receive(int timeoutMillis) {
        try {
            if (answers.isEmpty() && timeouts.isEmpty()) {
                wait(Math.max(1, timeoutMillis));
            }
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        }
        return answers.isEmpty() ? timeouts.poll() : answers.poll();
    }

    @Override
    public void close() {}
}
