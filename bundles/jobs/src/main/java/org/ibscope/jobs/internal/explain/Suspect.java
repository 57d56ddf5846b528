package org.ibscope.jobs.internal.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.TimeRange;

/** A thing that could have slowed a job, with the clues that point to it, the weightiest first. */
record Suspect(List<Clue> clues, Set<String> hosts) {
    /** The likeliest first. A clue joins a weightier one that is about the same cable. */
    static List<Suspect> rank(List<Clue> clues) {
        List<List<Clue>> groups = new ArrayList<>();
        Map<PortId, List<Clue>> byPort = new HashMap<>();
        for (Clue clue : clues.stream()
                .sorted(Comparator.comparingInt(Clue::weight).reversed())
                .toList()) {
            List<Clue> known =
                    clue.ports().isEmpty() ? null : byPort.get(clue.ports().get(0));
            if (known != null && known.get(0).ports().containsAll(clue.ports())) {
                known.add(clue);
            } else {
                List<Clue> group = new ArrayList<>(List.of(clue));
                groups.add(group);
                clue.ports().stream().filter(port -> port.port() != 0).forEach(port -> byPort.putIfAbsent(port, group));
            }
        }
        return groups.stream()
                .map(group -> new Suspect(group, group.get(0).hosts().get()))
                .sorted(Comparator.comparingInt(Suspect::weight)
                        .thenComparingInt(each -> each.hosts.size())
                        .reversed())
                .toList();
    }

    /** A fault at which traffic was seen to back up has done more than threaten. */
    private int weight() {
        int weight = first().weight();
        return weight < Clue.HOST_LOST
                        && clues.stream().skip(1).anyMatch(clue -> clue.kind().equals("congestion"))
                ? Math.min(Clue.HOST_LOST - 1, weight + 10)
                : weight;
    }

    /** That of its gravest clue, whatever its rank. */
    Severity severity() {
        return Collections.max(clues.stream().map(Clue::severity).toList());
    }

    Clue first() {
        return clues.get(0);
    }

    TimeRange time() {
        return Clue.spanning(clues.stream().map(Clue::time).toList());
    }
}
