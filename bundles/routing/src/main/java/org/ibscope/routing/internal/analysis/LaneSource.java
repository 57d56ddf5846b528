package org.ibscope.routing.internal.analysis;

import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Port;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.SlToVlTable;

/** Where service levels and virtual lanes come from. Failures are IbExceptions. */
public interface LaneSource {
    /** A turn within a switch. */
    record Turn(Port in, Port out) {}

    /** The SL2VL table of each turn. */
    Map<Turn, Data<SlToVlTable>> lanes(List<Turn> turns);

    /** The paths from a host to all others. */
    List<Data<PathRecord>> paths(Port host);
}
