package org.ibscope.mad;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.annotation.versioning.ProviderType;

/** Knows what people call nodes and ports. It asks the fabric nothing. */
@ProviderType
public interface NameMatcher {
    /**
     * The records of the nodes that a name stands for: a description, a switch's or a host's name, or a name in the map.
     *
     * @throws InputException if there are none
     */
    List<Data<NodeRecord>> find(String name, List<Data<NodeRecord>> records, NodeNames map);

    /**
     * The number of the port that has a label, such as 17/2, on the node's front panel.
     *
     * @throws InputException if there is none
     */
    int port(String label, Data<NodeInfo> node);
}
