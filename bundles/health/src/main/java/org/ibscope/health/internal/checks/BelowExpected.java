package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Text;

/** Finds the cables that run below the width or speed that the user expects, however many do. */
final class BelowExpected {
    private BelowExpected() {}

    /** One finding for each value, of the cables that have none of their own. */
    static <V extends Comparable<V>> List<Finding> findings(
            RateCheck<V> check, V wanted, Fabric fabric, Set<Link> reported) {
        Planes planes = Planes.of(fabric);
        List<Link> cables = RateCheck.cables(fabric);
        Map<V, List<Link>> byValue = new TreeMap<>();
        for (Link cable : cables) {
            V value = check.ofWholeCable(cable, planes);
            if (value != null && value.compareTo(wanted) < 0 && !reported.contains(cable)) {
                byValue.computeIfAbsent(value, unused -> new ArrayList<>()).add(cable);
            }
        }
        List<Finding> findings = new ArrayList<>();
        byValue.forEach((value, links) -> {
            List<Link> slow = onePerCable(links, planes);
            int total = onePerCable(cables, planes).size();
            String problem = " at " + value + ", below the expected " + wanted;
            findings.add(
                    slow.size() == 1
                            ? Finding.on(
                                            slow.get(0),
                                            Severity.WARNING,
                                            "runs" + problem,
                                            check.advice(slow.get(0), value))
                                    .withActions(check.actions(slow.get(0), value))
                            : new Finding(
                                    Severity.WARNING,
                                    (slow.size() == total ? "All " : String.format(Locale.ROOT, "%,d of ", slow.size()))
                                            + Text.count(total, "cable") + " run" + problem + ": " + Text.some(slow),
                                    "So many cables probably have one common cause. Check the cables' rating, the "
                                            + check.noun()
                                            + "s that the ports have enabled (ibportstate), and any limit in the subnet manager's configuration.",
                                    slow.stream()
                                            .flatMap(cable -> cable.ends().stream())
                                            .map(Port::id)
                                            .toList()));
        });
        return findings;
    }

    private static List<Link> onePerCable(List<Link> links, Planes planes) {
        Set<PortId> seen = new HashSet<>();
        return links.stream()
                .filter(link -> seen.add(Collections.min(List.of(
                        planes.whole(link.a().id()), planes.whole(link.b().id())))))
                .toList();
    }
}
