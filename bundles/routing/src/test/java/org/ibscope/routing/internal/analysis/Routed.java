package org.ibscope.routing.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.ibscope.sim.internal.SimFixture;

/** A small fabric with LIDs, and tables that a test may change. */
public final class Routed {
    public final Fabric fabric;
    public final Map<Guid, UnicastTable> unicast = new LinkedHashMap<>();
    public final Map<Guid, MulticastTable> multicast = new HashMap<>();

    /** Takes cables as SimFixture does, and the simulator's routes of fewest hops. */
    public Routed(String cables) {
        try (SimFixture sim = new SimFixture(SimFixture.fabric(cables))) {
            MadSession session = sim.open(SessionOptions.DEFAULT.withTimeoutMillis(2000));
            fabric = new Scanner().scan(session, false, status -> {});
            Tables tables = TableReader.all(session, fabric, status -> {});
            assertThat(tables.gaps()).isEmpty();
            unicast.putAll(tables.unicast());
            multicast.putAll(tables.multicast());
        }
    }

    /** Switches s0 to s(n-1), each with port 1 to the next and a host on port 3. */
    static Routed ring(int size) {
        return new Routed(IntStream.range(0, size)
                .mapToObj(i -> "s%d:3-h%d:1 s%d:1-s%d:2".formatted(i, i, i, (i + 1) % size))
                .collect(Collectors.joining(" ")));
    }

    public Node node(String name) {
        return fabric.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    public int lid(String name) {
        return node(name).endPorts().get(0).lid().value();
    }

    Routed route(String from, String to, int port) {
        unicast.get(node(from).guid()).set(lid(to), port);
        return this;
    }

    Routing analyse() {
        return analyse(null);
    }

    /** With a set of ports in place of one entry, as adaptive routing has. */
    public Forwarding withGroup(String from, String to, int... ports) {
        Tables tables = new Tables(unicast, multicast, List.of());
        return node -> (lid, owner) -> node.equals(node(from)) && lid == lid(to)
                ? ports
                : tables.of(node).ports(lid, owner);
    }

    Routing analyse(LaneSource lanes) {
        return new Routing(fabric, new Tables(unicast, multicast, List.of()), AdaptiveSwitches.NONE, lanes);
    }
}
