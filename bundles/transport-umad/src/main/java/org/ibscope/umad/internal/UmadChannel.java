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
    private final PortChoice.Halves halves;
    private final UmadPort general;

    /** A split port's second device is opened by the first SMP, since a user may have been given only the other. */
    private volatile @Nullable UmadPort management;

    UmadChannel(Umad umad, PortChoice.Halves halves) {
        this.umad = umad;
        this.halves = halves;
        general = new UmadPort(umad, halves.general());
    }

    @Override
    public LocalPort port() {
        LocalPort opened = halves.general();
        LocalPort port = umad.port(opened.device(), opened.number());
        if (port == null) {
            throw new IbException(opened.name() + " can no longer be read; was the device removed?");
        }
        return port;
    }

    @Override
    public void send(Destination destination, byte[] mad, int timeoutMillis) {
        UmadPort way = MadHeader.isSmp(mad) && !halves.management().equals(halves.general()) ? management : general;
        if (way == null) {
            way = new UmadPort(umad, halves.management());
            management = way;
        }
        way.send(destination, mad, timeoutMillis);
    }

    @Override
    public @Nullable Packet receive(int timeoutMillis) {
        UmadPort smps = management;
        if (smps == null) {
            return general.receive(timeoutMillis);
        }
        // libibumad waits on one descriptor at a time, and either may get a request meanwhile, so the waits are short.
        UmadPort waitedOn = smps.awaitsAnswers() ? smps : general;
        Packet ready = (waitedOn.equals(general) ? smps : general).receive(0);
        return ready != null ? ready : waitedOn.receive(1);
    }

    @Override
    public Listener listen(MadClass madClass) {
        return new UmadListener(umad, halves.general(), madClass, MadHeader.GET);
    }

    @Override
    public Listener listenForReports() {
        return new UmadListener(umad, halves.general(), MadClass.SA, MadHeader.REPORT);
    }

    @Override
    public void close() {
        UmadPort smps = management;
        if (smps != null) {
            smps.close();
        }
        general.close();
    }
}
