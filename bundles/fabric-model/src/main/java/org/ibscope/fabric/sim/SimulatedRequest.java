package org.ibscope.fabric.sim;

import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.osgi.annotation.versioning.ProviderType;

/** A request that has reached a simulated node. Use it only until {@link SimulatedAgent#answer} returns. */
@ProviderType
public interface SimulatedRequest {
    SimulatedNode node();

    /** The port that it came in by. */
    SimulatedPort arrival();

    /**
     * The port that a number in the request means. On an adapter, 0 means {@link #arrival}. Empty if the node has no
     * such port.
     */
    Optional<SimulatedPort> port(int number);

    /** Whether it has this layout's class and attribute id. */
    boolean isFor(Layout<?> layout);

    /** Whether its method is Set. */
    boolean isSet();

    int modifier();

    /** The data that it carries: what a Set writes, or what selects a Get's answer. */
    <T> Data<T> data(Layout<T> layout);

    /** What the agents of this node would answer to a Get of another attribute. Empty if they refuse or pass. */
    <T> Optional<Data<T>> ask(Layout<T> layout, int modifier);

    /** The routes of its node, which must be a switch. */
    SimulatedRoutes routes();

    /** Seconds since the simulation began, for a value that grows. */
    double seconds();
}
