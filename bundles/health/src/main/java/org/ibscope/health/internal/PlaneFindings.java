package org.ibscope.health.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.util.Text;

/** A fault of an XDR cable or switch shows in each of its planes. This makes one finding of those, for any check. */
final class PlaneFindings {
    private PlaneFindings() {}

    static List<Finding> merge(List<Finding> findings, Fabric fabric) {
        Planes planes = Planes.of(fabric);
        if (!planes.any()) {
            return findings;
        }
        Map<List<?>, List<Finding>> latest = new HashMap<>();
        List<List<Finding>> groups = new ArrayList<>();
        for (Finding finding : findings) {
            List<?> whole = List.of(
                    finding.subject(),
                    finding.ports().stream().map(planes::whole).collect(Collectors.toSet()));
            List<Finding> group = latest.get(whole);
            // Two findings at the very same ports are two faults.
            if (group == null || group.stream().anyMatch(other -> other.ports().equals(finding.ports()))) {
                group = new ArrayList<>();
                groups.add(group);
                latest.put(whole, group);
            }
            group.add(finding);
        }
        return groups.stream().map(PlaneFindings::one).toList();
    }

    private static Finding one(List<Finding> group) {
        Finding worst = Collections.max(group, Comparator.comparing(Finding::severity));
        if (group.size() == 1) {
            return worst;
        }
        Map<PortId, FarEnd> expected = new HashMap<>();
        group.forEach(finding -> expected.putAll(finding.expected()));
        return new Finding(
                        worst.severity(),
                        worst.wording(),
                        worst.advice(),
                        Stream.concat(Stream.of(worst), group.stream())
                                .flatMap(finding -> finding.ports().stream())
                                .distinct()
                                .toList(),
                        worst.subject(),
                        expected,
                        worst.explains(),
                        worst.actions(),
                        worst.mayBeIntended())
                .withEvidence(
                        "planes",
                        Text.count(group.size() - 1, "other plane") + (group.size() == 2 ? " has" : " have")
                                + " this finding too");
    }
}
