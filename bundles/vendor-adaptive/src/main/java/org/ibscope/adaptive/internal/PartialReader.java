package org.ibscope.adaptive.internal;

import java.util.Collection;
import java.util.Set;
import org.ibscope.fabric.AdaptiveReader;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.mad.MadSession;
import org.osgi.service.component.annotations.Component;

/** Reads what a question about a few hosts needs. */
@Component
public final class PartialReader implements AdaptiveReader {
    @Override
    public AdaptiveRouting read(Fabric fabric, MadSession session, Collection<Node> switches, Set<Integer> lids) {
        AdaptiveRouting states = StateCollector.read(new PortReader(session, fabric, status -> {}), switches);
        return lids.isEmpty() ? states : new TableReader(fabric, lids, status -> {}).read(session, states);
    }
}
