package org.ibscope.routing.internal.analysis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;

/** Reads lanes from the switches, and service levels from the subnet administrator, one host's table at a time. */
public final class LiveLanes implements LaneSource {

    private final MadService mad;
    private final MadSession session;
    private final Fabric fabric;
    private final Consumer<Supplier<String>> progress;
    private int hostsAsked;

    public LiveLanes(MadService mad, MadSession session, Fabric fabric, Consumer<Supplier<String>> progress) {
        this.mad = mad;
        this.session = session;
        this.progress = progress;
        this.fabric = fabric;
    }

    @Override
    public Map<Turn, Data<SlToVlTable>> lanes(List<Turn> turns) {
        Map<Turn, Data<SlToVlTable>> tables = new HashMap<>();
        PortReader reader = new PortReader(session, fabric, progress);
        for (Turn turn : turns) {
            Data<PortInfo> info = turn.out().info();
            if (info != null && info.get(PortInfo.VL_CAP) == 1) {
                // A port with one lane need not have a table.
                tables.put(turn, SlToVlTable.LAYOUT.builder().build());
                continue;
            }
            reader.ask(
                    turn.out(),
                    SlToVlTable.LAYOUT,
                    SlToVlTable.modifier(turn.in().number(), turn.out().number()),
                    table -> tables.put(turn, table));
        }
        reader.finish().values().stream().findFirst().ifPresent(cause -> {
            throw new IbException(cause);
        });
        return tables;
    }

    @Override
    public List<Data<PathRecord>> paths(Port host) {
        hostsAsked++;
        progress.accept(() -> "Reading service levels: " + Text.count(hostsAsked, "host"));
        return mad.resolver().pathsFrom(session, host.guid());
    }
}
