package org.ibscope.routing.internal.check;

import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Saved;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.routing.internal.analysis.CreditLoops;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Routing as a snapshot's file keeps it: the tables, and what the lanes showed, since those are too many to keep. */
final class SavedRouting {
    private static final int LAST_MLID = 0xfffe;

    private SavedRouting() {}

    static Json encode(Routing routing) {
        int lowest = routing.lowestLid();
        Json unicast = Json.object();
        new TreeMap<>(routing.tables().unicast())
                .forEach((guid, table) -> unicast.put(guid.toString(), encode(table, lowest)));
        Json multicast = Json.object();
        new TreeMap<>(routing.tables().multicast())
                .forEach((guid, table) -> multicast.put(guid.toString(), encode(table)));
        CreditLoops loops = routing.creditLoops();
        return Json.object()
                .put("unicast", unicast)
                .put("multicast", multicast)
                .put("static", routing.adaptive().areAllStatic())
                .put(
                        "lanes",
                        loops.basis() != CreditLoops.Basis.LANES
                                ? null
                                : Json.object()
                                        .put("pathless", loops.pathless())
                                        .put(
                                                "loop",
                                                loops.cycle().stream()
                                                        .map(hop -> Saved.port(hop.from())
                                                                .put("vl", hop.lane()))));
    }

    /** A live table is known up to where its reading failed. A saved one may begin at the lowest LID in use. */
    private static Json encode(UnicastTable table, int lowest) {
        int known = (int) IntStream.rangeClosed(0, table.top())
                .takeWhile(lid -> lid < lowest || table.port(lid) != UnicastTable.UNKNOWN)
                .count();
        byte[] ports = new byte[known];
        for (int lid = 0; lid < known; lid++) {
            ports[lid] = (byte) table.port(lid);
        }
        return Json.object()
                .put("top", table.top())
                .put("ports", Base64.getEncoder().encodeToString(ports));
    }

    private static Json encode(MulticastTable table) {
        return Json.object()
                .put(
                        "unreadFrom",
                        IntStream.rangeClosed(MftRecord.FIRST_MLID, LAST_MLID)
                                .filter(mlid -> !table.knows(mlid))
                                .boxed()
                                .findFirst()
                                .orElse(null))
                .put(
                        "groups",
                        table.mlids().stream()
                                .map(mlid -> Json.object()
                                        .put("mlid", mlid)
                                        .put("ports", table.ports(mlid).boxed())));
    }

    static Routing decode(JsonInput saved, Fabric fabric, AdaptiveSwitches adaptive) {
        boolean wereStatic =
                saved.get("static").optional().filter(JsonInput::flag).isPresent();
        Routing routing = new Routing(
                fabric,
                new Tables(
                        bySwitch(saved.get("unicast"), fabric, SavedRouting::unicast),
                        bySwitch(saved.get("multicast"), fabric, SavedRouting::multicast),
                        List.of()),
                wereStatic && adaptive.read() == null ? AdaptiveSwitches.NONE : adaptive,
                null);
        return saved.get("lanes")
                .optional()
                .map(lanes -> routing.with(new CreditLoops(
                        CreditLoops.Basis.LANES,
                        lanes.get("loop").items().map(hop -> hop(hop, fabric)).toList(),
                        lanes.get("pathless").number(Long.MAX_VALUE))))
                .orElse(routing);
    }

    private static CreditLoops.Hop hop(JsonInput saved, Fabric fabric) {
        Port from = fabric.port(Saved.portId(saved));
        if (from == null || from.peer() == null) {
            throw saved.problem("the fabric has no such cable");
        }
        return new CreditLoops.Hop(from.id(), saved.get("vl").number(15));
    }

    private static <T> Map<Guid, T> bySwitch(JsonInput saved, Fabric fabric, Function<JsonInput, T> table) {
        Map<Guid, T> tables = new HashMap<>();
        for (String guid : saved.names()) {
            // Before its table is made, which a few bytes can size at 48 KiB.
            Node node = fabric.node(saved.here(() -> Guid.parse(guid)));
            if (node == null || !node.isSwitch()) {
                throw saved.get(guid).problem("the fabric has no such switch");
            }
            tables.put(node.guid(), table.apply(saved.get(guid)));
        }
        return tables;
    }

    private static UnicastTable unicast(JsonInput saved) {
        UnicastTable table = new UnicastTable(saved.get("top").number(Lid.MAX_UNICAST));
        byte[] ports = saved.get("ports").text(Base64.getDecoder()::decode);
        if (ports.length > table.top() + 1) {
            throw saved.problem("the table goes beyond its top");
        }
        IntStream.range(0, ports.length).forEach(lid -> table.set(lid, ports[lid] & 0xff));
        table.doubt(ports.length, table.top());
        return table;
    }

    private static MulticastTable multicast(JsonInput saved) {
        MulticastTable table = new MulticastTable();
        saved.get("unreadFrom").optional().ifPresent(first -> table.doubt(mlid(first), LAST_MLID));
        saved.get("groups")
                .items()
                .forEach(group -> group.get("ports")
                        .items()
                        .forEach(port -> table.add(mlid(group.get("mlid")), port.number(255))));
        return table;
    }

    private static int mlid(JsonInput saved) {
        int mlid = saved.number(LAST_MLID);
        if (mlid < MftRecord.FIRST_MLID) {
            throw saved.problem("expected a multicast LID");
        }
        return mlid;
    }
}
