package org.ibscope.sim.internal;

import java.util.Arrays;
import java.util.Optional;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedRoutes;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;

/** A request as another bundle's agent sees it: with layouts, and without the MAD's bytes. */
record AgentRequest(SimFabric fabric, SimRequest query, MadClass madClass) implements SimulatedRequest {
    @Override
    public SimulatedNode node() {
        return query.node();
    }

    @Override
    public SimulatedPort arrival() {
        return query.arrival();
    }

    @Override
    public Optional<SimulatedPort> port(int number) {
        return Optional.ofNullable(query.port(number));
    }

    @Override
    public boolean isFor(Layout<?> layout) {
        return query.isFor(layout) && query.isIn(layout.madClass());
    }

    @Override
    public boolean isSet() {
        return query.method() == MadHeader.SET;
    }

    @Override
    public int modifier() {
        return query.modifier();
    }

    @Override
    public <T> Data<T> data(Layout<T> layout) {
        return decode(layout, query.mad(), madClass);
    }

    @Override
    public <T> Optional<Data<T>> ask(Layout<T> layout, int modifier) {
        return Optional.ofNullable(AgentDispatcher.get(fabric, query.arrival(), layout, modifier))
                .filter(reply -> MadHeader.status(reply) == 0)
                .map(reply -> decode(layout, reply, layout.madClass()));
    }

    @Override
    public SimulatedRoutes routes() {
        return new AgentRoutes(fabric, query.node());
    }

    @Override
    public double seconds() {
        return fabric.now();
    }

    private static <T> Data<T> decode(Layout<T> layout, byte[] mad, MadClass madClass) {
        return layout.decode(Arrays.copyOf(mad, madClass.dataOffset() + layout.size()), madClass.dataOffset());
    }
}
