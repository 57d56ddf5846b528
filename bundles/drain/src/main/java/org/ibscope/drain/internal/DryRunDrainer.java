package org.ibscope.drain.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ibscope.drain.Drainer;

/** Reads a scheduler, and only pretends to change it. */
final class DryRunDrainer implements Drainer {
    private final Drainer real;
    private final Set<String> drained = new HashSet<>();

    DryRunDrainer(Drainer real) {
        this.real = real;
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public Map<String, State> hosts(Map<String, String> options) {
        Map<String, State> hosts = new HashMap<>(real.hosts(options));
        drained.forEach(host -> hosts.replace(host, State.IN_SERVICE, State.OURS));
        return hosts;
    }

    @Override
    public boolean drain(String host, String reason, Map<String, String> options) {
        return drained.add(host);
    }

    @Override
    public boolean release(String host, Map<String, String> options) {
        return drained.remove(host);
    }
}
