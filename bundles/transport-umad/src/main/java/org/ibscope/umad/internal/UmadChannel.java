package org.ibscope.umad.internal;

import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** An open port. On a split port, SMPs go through one device and general services through the other. */
final class UmadChannel implements Channel {
    private final Umad umad;
    private final Endpoint management;
    private final Endpoint general;
    private final LocalPort opened;

    UmadChannel(Umad umad, PortChoice.Halves halves) {
        this.umad = umad;
        opened = halves.general();
        management = new Endpoint(umad, halves.management());
        try {
            general = halves.general().equals(halves.management()) ? management : new Endpoint(umad, halves.general());
        } catch (IbException e) {
            management.close();
            throw e;
        }
    }

    @Override
    public LocalPort port() {
        LocalPort port = umad.port(opened.device(), opened.number());
        if (port == null) {
            throw new IbException(opened.name() + " can no longer be read; was the device removed?");
        }
        return port;
    }

    @Override
    public void send(Destination destination, byte[] mad, int timeoutMillis) {
        (MadHeader.isSmp(mad) ? management : general).send(destination, mad, timeoutMillis);
    }

    @Override
    public @Nullable Packet receive(int timeoutMillis) {
        if (general.equals(management)) {
            return general.receive(timeoutMillis);
        }
        // libibumad waits on one descriptor at a time, and either may get a request meanwhile, so the waits are short.
        Endpoint waitedOn = management.awaitsAnswers() ? management : general;
        Packet ready = (waitedOn.equals(general) ? management : general).receive(0);
        return ready != null ? ready : waitedOn.receive(1);
    }

    @Override
    public Listener listen(MadClass madClass) {
        return new UmadListener(umad, opened, madClass);
    }

    @Override
    public void close() {
        management.close();
        if (!general.equals(management)) {
            general.close();
        }
    }
}
