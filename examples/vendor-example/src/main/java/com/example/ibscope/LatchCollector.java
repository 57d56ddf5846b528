package com.example.ibscope;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.service.component.annotations.Component;

/** Reads the latch of each switch port that has a cable. restore and node-check give it a fabric of one cable. */
@Component
public final class LatchCollector implements Collector {
    static final String NAME = "plug latches";

    /** The ports that answered. */
    record Latches(Map<PortId, Boolean> isOpen) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        Map<PortId, Boolean> isOpen = new HashMap<>();
        PortReader reader = context.reader(snapshot.fabric());
        snapshot.fabric().links().stream()
                .flatMap(cable -> cable.ends().stream())
                .filter(port -> port.node().isSwitch())
                .forEach(port -> reader.askIfSupported(
                        port,
                        PlugLatch.LAYOUT,
                        port.number(),
                        latch -> isOpen.put(port.id(), latch.get(PlugLatch.IS_OPEN) != 0)));
        List<Gap> gaps = reader.finish("the plugs' latches");
        return snapshot.with(Latches.class, new Latches(isOpen)).withGaps(gaps);
    }
}
