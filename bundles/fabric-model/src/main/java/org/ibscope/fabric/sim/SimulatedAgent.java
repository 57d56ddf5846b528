package org.ibscope.fabric.sim;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.mad.layout.Layout;
import org.ibscope.util.JsonInput;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Answers a vendor's attributes in the simulated fabric, as the device's firmware would. Register it as a service, and
 * it answers at once, also in a simulator that is already running.
 *
 * <p>One agent serves every node. Keep what changes in the {@link SimulatedState} of a node or a port, not in the
 * agent's fields: it then survives an update of the bundle.
 *
 * <p>The simulator deals with routes, loss, delay and keys before it calls the agent. The whole fabric waits during
 * {@link #answer}, so that needs no lock and must not block. If it throws, it counts as {@link SimulatedAnswer#PASS}.
 */
@ConsumerType
public interface SimulatedAgent {
    /**
     * The attributes that it is asked for, of any class. Only their class and id count. Other agents may have other
     * attributes of the same class, or the same attribute on other nodes. Read once, when the agent arrives.
     */
    List<Layout<?>> attributes();

    /** Answers a request for one of its attributes, at any node. For another maker's node, return {@code PASS}. */
    SimulatedAnswer answer(SimulatedRequest request);

    /** The faults that it adds to {@code sim} and {@code --faults}. Read once, when the agent arrives. */
    default List<FaultVerb> verbs() {
        return List.of();
    }

    /**
     * What is wrong in the fabric of {@code --demo}, as lines of a {@code --faults} file. Each line is planted once, so
     * an update of the bundle does not undo what the user has changed since.
     */
    default List<String> demoFaults() {
        return List.of();
    }

    /**
     * Takes over what its bundle's collector saved, when a snapshot is simulated.
     *
     * @param saved by a collector's name, what its {@code Collector.save} wrote
     */
    default void restore(Function<String, Optional<JsonInput>> saved, List<SimulatedNode> nodes) {}
}
