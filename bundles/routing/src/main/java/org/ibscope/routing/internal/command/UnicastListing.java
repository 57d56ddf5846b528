package org.ibscope.routing.internal.command;

import java.io.PrintWriter;
import java.util.function.IntFunction;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

final class UnicastListing extends Listing {
    private final UnicastTable table;

    UnicastListing(Switch device, int first, int last, TableOptions options, UnicastTable table) {
        super(device, first, last, options);
        this.table = table;
    }

    @Override
    boolean knows(int lid) {
        return table.port(lid) != UnicastTable.UNKNOWN;
    }

    @Override
    boolean isValid(int lid) {
        return table.port(lid) <= device.portCount();
    }

    @Override
    void body(PrintWriter out, IntFunction<@Nullable LidEndpoint> owners, String stranger) {
        out.print("  Lid  Out   Destination\n       Port     Info \n");
        // The last port that was named. Its further LIDs are listed as its paths.
        LidEndpoint named = null;
        for (int lid : lids().toArray()) {
            String text;
            if (named != null && named.lmc() > 0 && lid <= named.lastLid()) {
                int path = lid - named.baseLid();
                text = isValid(lid)
                        ? "path #" + (path + 1) + " out of " + (1 << named.lmc()) + ": portguid " + named.portGuid()
                        : "path #" + path + " - illegal port";
            } else if (!isValid(lid)) {
                text = lid == 0 ? "path #0 - illegal port" : "illegal port";
            } else {
                named = options.brief ? null : owners.apply(lid);
                text = named == null
                        ? stranger
                        : named.node().text(NodeInfo.NODE_TYPE) + " portguid " + named.portGuid() + ": '" + named.name()
                                + "'";
            }
            out.print(hex(lid) + " " + Integer.toString(1000 + table.port(lid)).substring(1)
                    + (options.brief ? " \n" : " : (" + text + ")\n"));
        }
    }

    @Override
    Json entry(int lid, IntFunction<@Nullable LidEndpoint> owners) {
        LidEndpoint owner = options.brief || !isValid(lid) ? null : owners.apply(lid);
        return Json.object()
                .put("lid", lid)
                .put("port", isValid(lid) ? table.port(lid) : null)
                .put("destination", owner == null ? null : owner.json());
    }
}
