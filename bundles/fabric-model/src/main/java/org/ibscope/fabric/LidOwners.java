package org.ibscope.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which port owns each unicast LID. A switch's LIDs are its port 0's, and the LID that planes share is the first one's. */
public final class LidOwners {
    private final Map<Integer, Port> owners = new HashMap<>();
    private final SortedMap<Integer, List<Port>> shared = new TreeMap<>();
    private final int lowest;
    private final int highest;

    public LidOwners(Fabric fabric) {
        for (Node node : fabric.nodes()) {
            for (Port port : node.endPorts()) {
                if (node.portCount() > 1 && !node.isSwitch() && repeatsPlane(port, Planes.of(fabric))) {
                    continue;
                }
                // The low bits are the path's, whatever the port reports in them.
                int base = port.lid().value() >> port.lmc() << port.lmc();
                for (int lid = base; port.lid().isUnicast() && lid < base + (1 << port.lmc()); lid++) {
                    claim(lid, port);
                }
            }
        }
        lowest = owners.keySet().stream().min(Comparator.naturalOrder()).orElse(0);
        highest = owners.keySet().stream().max(Comparator.naturalOrder()).orElse(0);
    }

    private static boolean repeatsPlane(Port port, Planes planes) {
        return planes.planes(port.id()).stream()
                .anyMatch(plane -> plane.number() < port.number() && plane.lid().equals(port.lid()));
    }

    private void claim(int lid, Port port) {
        Port earlier = owners.putIfAbsent(lid, port);
        if (earlier != null) {
            shared.computeIfAbsent(lid, unused -> new ArrayList<>(List.of(earlier)))
                    .add(port);
        }
    }

    /** Null if no port has that LID. Of several that do, the first. */
    public @Nullable Port owner(int lid) {
        return owners.get(lid);
    }

    /** The LIDs that more than one port has, lowest first, each with those ports. */
    public Map<Integer, List<Port>> shared() {
        return Collections.unmodifiableMap(shared);
    }

    /** 0 if no port has a LID. */
    public int lowest() {
        return lowest;
    }

    /** 0 if no port has a LID. */
    public int highest() {
        return highest;
    }
}
