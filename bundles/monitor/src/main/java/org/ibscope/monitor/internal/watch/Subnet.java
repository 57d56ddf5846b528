package org.ibscope.monitor.internal.watch;

import java.util.Set;
import java.util.function.Function;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;

/** How the watch gets at its fabric. */
public record Subnet(MadService mad, Discovery discovery, SessionOptions options, NodeNames names, boolean probes) {
    /** @param wasCabled is shown the fabric, and gives the ports whose cables have gone down */
    CurrentScan scan(Function<Fabric, Set<PortId>> wasCabled) {
        MadSession session = mad.open(options);
        try {
            Fabric fabric = discovery.scan(session, probes, status -> {}).withNames(names);
            return new CurrentScan(
                    session,
                    () -> mad.open(options),
                    fabric,
                    new ChangeDetector(session, fabric, wasCabled.apply(fabric)));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }
}
