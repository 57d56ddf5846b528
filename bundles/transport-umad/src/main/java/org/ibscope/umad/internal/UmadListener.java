package org.ibscope.umad.internal;

import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** Serves a class on a descriptor of its own, so that requests never come to the engine's reader. */
final class UmadListener implements Listener {
    private final UmadPort endpoint;

    UmadListener(Umad umad, LocalPort port, MadClass madClass, int method) {
        endpoint = new UmadPort(umad, port);
        try {
            endpoint.serve(madClass, method);
        } catch (IbException e) {
            endpoint.close();
            throw e;
        }
    }

    @Override
    public @Nullable Incoming receive(int timeoutMillis) {
        UmadPort.Received received = endpoint.read(timeoutMillis);
        // An answer in segments that nobody acknowledged comes back as timed out.
        return received == null || received.packet().timedOut()
                ? null
                : new Incoming(received.packet().mad(), answer -> endpoint.send(received.sender(), answer, 0));
    }

    @Override
    public void close() {
        endpoint.close();
    }
}
