package org.ibscope.routing.internal.analysis;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;

/** Cables of one switch that could share their load evenly and do not: its uplinks, or those to one neighbour. */
public record Imbalance(Traffic.Load most, Traffic.Load least, int cables, double mean) {
    /** The worst first: by how much the busiest cable exceeds the mean. */
    static List<Imbalance> among(List<Traffic.Load> loads, Fabric fabric) {
        Tiers tiers = Tiers.of(fabric);
        Map<List<Node>, List<Traffic.Load>> groups = loads.stream()
                .collect(Collectors.groupingBy(
                        load -> {
                            Node from = load.from().node();
                            Node to = load.to().node();
                            return tiers.tier(to) > tiers.tier(from) ? List.of(from) : List.of(from, to);
                        },
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.values().stream()
                .map(group -> new Imbalance(
                        group.get(0),
                        group.get(group.size() - 1),
                        group.size(),
                        group.stream().mapToLong(Traffic.Load::pairs).average().orElseThrow()))
                // One destination more or less is as even as whole numbers allow.
                .filter(each -> each.most.destinations() > each.least.destinations() + 1)
                .sorted(Comparator.comparingDouble(each -> each.mean - each.most.pairs()))
                .toList();
    }
}
