package org.ibscope.sim.internal;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;

/** The agents that bundles have registered, in the order of their arrival. Nothing else keeps an agent's classes. */
final class AgentRegistry {
    private final List<RegisteredAgent> agents = new CopyOnWriteArrayList<>();

    void add(SimulatedAgent service) {
        try {
            agents.add(new RegisteredAgent(service));
        } catch (Throwable e) {
            RegisteredAgent.warn(service, "is ignored", e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An agent's own equals() could throw.
    void remove(SimulatedAgent service) {
        agents.removeIf(agent -> agent.service == service);
    }

    List<RegisteredAgent> all() {
        return agents;
    }

    /** By name. Of two verbs with one name, the one that came first is used. */
    SortedMap<String, FaultVerb> verbs() {
        SortedMap<String, FaultVerb> verbs = new TreeMap<>();
        agents.forEach(agent -> agent.verbs.forEach(verb -> verbs.putIfAbsent(verb.name(), verb)));
        return verbs;
    }
}
