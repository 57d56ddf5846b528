package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;

/** A fabric to rewire: a fat tree whose leaves have hosts on ports 1 to 4, and uplinks from port 11. */
public final class Wiring {
    private final Map<String, Guid> guids = new LinkedHashMap<>();
    private final Map<String, String> descriptions = new HashMap<>();
    private final Map<PortId, PortId> cables = new LinkedHashMap<>();
    private final Map<PortId, LinkRate> rates = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final Set<PortId> disabled = new HashSet<>();
    private int radix = 40;

    public static Wiring tree(int leaves, int hosts) {
        Wiring wiring = new Wiring();
        for (int leaf = 0; leaf < leaves; leaf++) {
            for (int spine = 0; spine < 4; spine++) {
                wiring.cable("leaf" + leaf, 11 + spine, "spine" + spine, leaf + 1);
            }
        }
        for (int host = 0; host < hosts; host++) {
            wiring.cable("leaf" + host / 4, host % 4 + 1, "node" + host + " mlx5_0", 1);
        }
        return wiring;
    }

    public static Wiring tree() {
        return tree(4, 16);
    }

    public PortId id(String node, int port) {
        return new PortId(guids.computeIfAbsent(node, unused -> new Guid(0xab00 + guids.size())), port);
    }

    public Wiring cable(String a, int aPort, String b, int bPort) {
        pull(a, aPort).pull(b, bPort);
        cables.put(id(a, aPort), id(b, bPort));
        cables.put(id(b, bPort), id(a, aPort));
        return this;
    }

    public Wiring pull(String node, int port) {
        cables.remove(cables.remove(id(node, port)));
        return this;
    }

    public Wiring silence(String node, int port) {
        gaps.add(new Gap(List.of(id(node, port)), "silent", "", Gap.Cause.SILENT_NEIGHBOR));
        return pull(node, port);
    }

    public Wiring disable(String node, int port) {
        disabled.add(id(node, port));
        return pull(node, port);
    }

    /** Gives each switch this many ports. */
    public Wiring radix(int ports) {
        radix = ports;
        return this;
    }

    /** Units of eight hosts, gpu0 and on, with a leaf for each rail. Host n is in port n % 8 + 1 of its leaves. */
    public static Wiring rails(int units, int rails) {
        Wiring wiring = tree(units * rails, 0);
        for (int host = 0; host < units * 8; host++) {
            for (int rail = 0; rail < rails; rail++) {
                wiring.cable("leaf" + (host / 8 * rails + rail), host % 8 + 1, "gpu" + host + " mlx5_" + rail, 1);
            }
        }
        return wiring;
    }

    /** The messages of a check, or its reason to skip. */
    public List<String> judge(Check check) {
        Snapshot snapshot = Snapshot.of(build());
        return check.reasonToSkip(snapshot)
                .map(List::of)
                .orElseGet(
                        () -> check.run(snapshot).stream().map(Finding::message).toList());
    }

    /** Takes a leaf away with its hosts. */
    public Wiring remove(String leaf) {
        IntStream.rangeClosed(1, 40).forEach(port -> pull(leaf, port));
        return this;
    }

    /** Puts a node with another GUID in a node's place. */
    public Wiring replace(String node, String description) {
        String fresh = node + "'";
        descriptions.put(fresh, description);
        id(fresh, 0);
        for (int port = 1; port <= 40; port++) {
            PortId far = cables.remove(id(node, port));
            if (far != null) {
                cables.put(far, id(fresh, port));
                cables.put(id(fresh, port), far);
            }
        }
        return this;
    }

    public Wiring rate(String node, int port, String rate) {
        rates.put(id(node, port), LinkRate.parse(rate));
        rates.put(cables.get(id(node, port)), LinkRate.parse(rate));
        return this;
    }

    public Fabric build() {
        FabricBuilder fabric = new FabricBuilder();
        guids.forEach((name, guid) -> {
            List<PortId> ports = cables.keySet().stream()
                    .filter(id -> id.node().equals(guid))
                    .toList();
            if (!ports.isEmpty()) {
                boolean isHost = name.startsWith("node") || name.contains(" ");
                FabricBuilder.NodeBuilder node = fabric.node(
                                guid, isHost ? NodeType.CA : NodeType.SWITCH, isHost ? 1 : radix)
                        .description(descriptions.getOrDefault(name, name));
                ports.forEach(id -> node.port(id.port()).rate(rates.getOrDefault(id, LinkRate.parse("4xHDR"))));
                disabled.stream()
                        .filter(id -> id.node().equals(guid))
                        .forEach(id -> node.port(id.port())
                                .info(PortInfo.LAYOUT
                                        .builder()
                                        .set(PortInfo.PHYSICAL_STATE, PortInfo.DISABLED)
                                        .build()));
            }
        });
        cables.forEach(fabric::connect);
        gaps.forEach(fabric::gap);
        return fabric.build();
    }
}
