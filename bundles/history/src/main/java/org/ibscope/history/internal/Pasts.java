package org.ibscope.history.internal;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** The past of what a user named: one node, or each adapter of a host. */
record Pasts(List<OfNode> nodes) {
    record OfNode(HistoryService.Place place, Past past) {
        Json json() {
            return past.json().put("subnet", place.subnet());
        }
    }

    static Pasts read(List<HistoryService.Place> places, @Nullable String port, TimeRange range) {
        return new Pasts(places.stream()
                .flatMap(place -> HistoryQuery.read(place.file(), place.nodes(), port, range).stream()
                        .map(past -> new OfNode(place, past)))
                .toList());
    }

    Json json() {
        return nodes.size() == 1
                ? nodes.get(0).json()
                : Json.report().put("adapters", nodes.stream().map(OfNode::json));
    }

    void print(ZoneId zone, PrintWriter out, boolean all) {
        String gap = "";
        for (OfNode node : nodes) {
            out.print(gap + (node.place.isOneOfSeveral() ? "Subnet " + node.place.subnet() + "\n" : ""));
            new PastText(node.past, zone, out).print(all);
            gap = "\n";
        }
    }

    int exitStatus() {
        return nodes.stream().mapToInt(node -> node.past.exitStatus()).max().orElseThrow();
    }
}
