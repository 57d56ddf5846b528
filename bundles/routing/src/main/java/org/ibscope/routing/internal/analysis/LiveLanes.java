package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.util.Text;

/** Reads lanes from the switches, and service levels from the subnet administrator, one host's table at a time. */
public final class LiveLanes implements LaneSource {
    private static final int TRIES = 5;

    private final MadService mad;
    private final MadSession session;
    private final DirectedRoutes routes;
    private final Consumer<Supplier<String>> progress;
    private int hostsAsked;

    public LiveLanes(MadService mad, MadSession session, Fabric fabric, Consumer<Supplier<String>> progress) {
        this.mad = mad;
        this.session = session;
        this.progress = progress;
        routes = DirectedRoutes.of(fabric);
    }

    @Override
    public Map<Turn, Data<SlToVlTable>> lanes(List<Turn> turns) {
        Map<Turn, Data<SlToVlTable>> tables = new HashMap<>();
        try (Batch batch = session.batch()) {
            for (Turn turn : turns) {
                Data<PortInfo> info = turn.out().info();
                if (info != null && info.get(PortInfo.VL_CAP) == 1) {
                    // A port with one lane need not have a table.
                    tables.put(turn, SlToVlTable.LAYOUT.builder().build());
                    continue;
                }
                Request<SlToVlTable> request = Request.get(
                        Address.of(requireNonNull(routes.to(turn.out()))),
                        SlToVlTable.LAYOUT,
                        SlToVlTable.modifier(turn.in().number(), turn.out().number()));
                batch.submit(request.tries(TRIES), reply -> {
                    tables.put(turn, reply.data());
                    progress.accept(
                            () -> "Reading lanes: " + tables.size() + " of " + Text.count(turns.size(), "table"));
                });
            }
            batch.drain();
        }
        return tables;
    }

    @Override
    public List<Data<PathRecord>> paths(Port host) {
        hostsAsked++;
        progress.accept(() -> "Reading service levels: " + Text.count(hostsAsked, "host"));
        return mad.resolver().pathsFrom(session, host.guid());
    }
}
