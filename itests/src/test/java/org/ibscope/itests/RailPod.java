package org.ibscope.itests;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A rail-optimised pod: each unit of hosts has a leaf for each rail, and each leaf as many uplinks as hosts. */
record RailPod(int units, int hostsInUnit, int rails) {
    private record End(String node, int port) {}

    int hosts() {
        return units * hostsInUnit;
    }

    static String host(int host) {
        return "gpu%03d".formatted(host + 1);
    }

    static String adapter(int host, int rail) {
        return host(host) + " mlx5_" + rail;
    }

    String leaf(int host, int rail) {
        return "leaf%02d".formatted(host / hostsInUnit * rails + rail);
    }

    static String spine(int spine) {
        return "spine%02d".formatted(spine);
    }

    int lid(int host, int rail) {
        return 100 + host * rails + rail;
    }

    /** As ibnetdiscover writes it. A node's GUID ends in its LID. */
    String topology() {
        Map<String, Integer> lids = new LinkedHashMap<>();
        Map<String, Map<Integer, End>> ports = new LinkedHashMap<>();
        for (int host = 0; host < hosts(); host++) {
            int place = host % hostsInUnit;
            for (int rail = 0; rail < rails; rail++) {
                int leaf = host / hostsInUnit * rails + rail;
                lids.put(adapter(host, rail), lid(host, rail));
                lids.put(leaf(host, rail), 20 + leaf);
                lids.put(spine(place), 1 + place);
                for (List<End> cable : List.of(
                        List.of(new End(adapter(host, rail), 1), new End(leaf(host, rail), 1 + place)),
                        List.of(new End(spine(place), 1 + leaf), new End(leaf(host, rail), 33 + place)))) {
                    for (int end = 0; end < 2; end++) {
                        ports.computeIfAbsent(cable.get(end).node, unused -> new TreeMap<>())
                                .put(cable.get(end).port, cable.get(1 - end));
                    }
                }
            }
        }
        StringBuilder text = new StringBuilder();
        ports.forEach((node, cables) -> {
            int lid = lids.get(node);
            text.append(
                    lid < 100
                            ? "\nvendid=0x2c9\ndevid=0xd2f2\nSwitch\t64 %s\t\t# \"%s\" enhanced port 0 lid %d lmc 0\n"
                                    .formatted(id(lid), node, lid)
                            : "\nvendid=0x2c9\ndevid=0x1021\nCa\t1 %s\t\t# \"%s\"\n".formatted(id(lid), node));
            cables.forEach((port, far) -> text.append("[%d]%s\t%s[%d]%s\t\t# %s\"%s\" lid %d 4xNDR\n"
                    .formatted(
                            port,
                            portGuid(lid),
                            id(lids.get(far.node)),
                            far.port,
                            portGuid(lids.get(far.node)),
                            lid < 100 ? "" : "lid " + lid + " lmc 0 ",
                            far.node,
                            lids.get(far.node))));
        });
        return text.toString();
    }

    private static String id(int lid) {
        return "\"%s-a088c203%08x\"".formatted(lid < 100 ? "S" : "H", lid);
    }

    private static String portGuid(int lid) {
        return lid < 100 ? "" : "(a088c203%08x) ".formatted(lid);
    }
}
