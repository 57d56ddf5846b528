package org.ibscope.discovery;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.osgi.annotation.versioning.ProviderType;

/** Finds the fabric by directed routes, so it needs no subnet manager. It writes nothing. */
@ProviderType
public interface Discovery {
    /**
     * Scans all that the local port can reach. What stays unread is among the result's gaps.
     *
     * @param probes whether to run the registered {@link PortProbe}s
     * @param progress is offered the scan's status after each answer
     * @throws IbException if not even the local node answers, or the scan is cancelled
     */
    Fabric scan(MadSession session, boolean probes, Consumer<Supplier<String>> progress);

    /**
     * The same scan for a caller that scans again and again. While many neighbours are silent and none has proved to be only slow,
     * they get short tries, so that hundreds of dead hosts cost seconds and not minutes.
     */
    Fabric scanFailFast(MadSession session, boolean probes);

    /** The same scan, during which {@code scanListener} asks questions of its own. */
    Fabric scan(MadSession session, boolean probes, Consumer<Supplier<String>> progress, ScanListener scanListener);

    /**
     * A quicker scan, without probes, for a caller that needs no more of a switch's ports than their cables and rates.
     * On a large fabric, one end of a cable between switches then has no PortInfo.
     */
    Fabric outline(MadSession session, Consumer<Supplier<String>> progress, ScanListener scanListener);

    /**
     * Scans only around the node at a route. What lies beyond is not a gap.
     *
     * @param hops how far from that node to go, at least 1
     */
    Fabric scanAround(MadSession session, Route route, int hops, boolean probes);

    /** The directed route along which packets to a LID are forwarded. */
    Route routeTo(MadSession session, Lid lid);
}
