package org.ibscope.discovery;

import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Reads a further SMP attribute of some ports during a scan. Register it as a service. The answer is kept with the
 * port: see {@code Port.attribute}. A probe that gets none leaves no gap.
 */
@ConsumerType
public interface PortProbe {
    /** The attribute to read, with the port's number as its modifier. */
    Layout<?> layout();

    /** Whether to ask about a port whose link is up. */
    boolean appliesTo(Data<NodeInfo> node, LinkSettings port);
}
