package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.mad.layout.Layout;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Another bundle's agent and what it has declared. Whatever the agent throws while it answers stops here. */
final class RegisteredAgent {
    private static final Logger LOG = LoggerFactory.getLogger(RegisteredAgent.class);

    final SimulatedAgent service;
    final List<FaultVerb> verbs;
    final List<String> demoFaults;

    private final List<Layout<?>> attributes;
    private final AtomicBoolean hasFailed = new AtomicBoolean();

    RegisteredAgent(SimulatedAgent service) {
        this.service = service;
        attributes = List.copyOf(service.attributes());
        verbs = List.copyOf(service.verbs());
        demoFaults = List.copyOf(service.demoFaults());
    }

    /** The layout under which it declared the request's attribute, or null if it did not. */
    @Nullable
    Layout<?> layoutFor(SimRequest query) {
        for (Layout<?> layout : attributes) {
            if (query.isFor(layout) && query.isIn(layout.madClass())) {
                return layout;
            }
        }
        return null;
    }

    void restore(Function<String, Optional<JsonInput>> saved, List<SimulatedNode> nodes) {
        try {
            service.restore(saved, nodes);
        } catch (InputException e) {
            throw e;
        } catch (Throwable e) {
            warn(service, "failed to take over the snapshot's data", e);
        }
    }

    SimulatedAnswer answer(AgentRequest request) {
        try {
            SimulatedAnswer answer = requireNonNull(service.answer(request), "the answer is null");
            if (answer instanceof SimulatedAnswer.Reply reply) {
                requireNonNull(reply.data(), "the answer's data is null");
            } else if (answer instanceof SimulatedAnswer.AddedBits added) {
                requireNonNull(added.bits(), "the answer's bits are null");
            }
            return answer;
        } catch (Throwable e) {
            // A sweep would repeat the message for every port.
            if (!hasFailed.getAndSet(true)) {
                warn(service, "failed to answer", e);
            }
            return SimulatedAnswer.PASS;
        }
    }

    static void warn(SimulatedAgent agent, String what, Throwable cause) {
        String reason = cause instanceof IbException ? String.valueOf(cause.getMessage()) : cause.toString();
        LOG.warn("The simulated agent {} {}: {}", agent.getClass().getName(), what, Text.printable(reason));
        LOG.debug("It failed here", cause);
    }
}
