package org.ibscope.sim.internal;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** A server on the simulated host. It receives the requests that the host sends to its own LID. */
final class SimListener implements Listener {
    private final SimFabric fabric;
    private final MadClass madClass;
    final BlockingQueue<Incoming> requests = new LinkedBlockingQueue<>();

    SimListener(SimFabric fabric, MadClass madClass) {
        this.fabric = fabric;
        this.madClass = madClass;
        synchronized (fabric) {
            if (fabric.listeners.stream().anyMatch(other -> other.madClass.equals(madClass))) {
                throw new IbException(
                        "Class 0x" + Integer.toHexString(madClass.id()) + " is already served on " + SimChannel.DEVICE);
            }
            fabric.listeners.add(this);
        }
    }

    boolean takes(byte[] mad) {
        return MadHeader.CLASS.read(mad) == madClass.id()
                && (madClass.oui() == 0 || MadHeader.VENDOR_OUI.read(mad) == madClass.oui());
    }

    @Override
    public @Nullable Incoming receive(int timeoutMillis) {
        return poll(requests, timeoutMillis);
    }

    static @Nullable Incoming poll(BlockingQueue<Incoming> requests, int timeoutMillis) {
        try {
            return requests.poll(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    @Override
    public void close() {
        synchronized (fabric) {
            fabric.listeners.remove(this);
        }
    }
}
