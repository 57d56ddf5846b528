package org.ibscope.cabling.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.Guid;
import org.ibscope.util.Text;

/** Accounts for each row of a plan. */
final class PlanCoverage {
    static final String UNIT = "row";

    private static final Evidence HIDDEN = Evidence.missing(
            "the cable is in a part of the fabric that was not read", "Run again when that part answers.");
    private static final Evidence NAMELESS = Evidence.missing(
            "the adapter there does not tell its name, so it may be another host's",
            "Run rdma-ndd on the host, or name the adapter with --node-name-map.");
    private static final Evidence DISABLED = Evidence.exempt("the port is disabled");

    private PlanCoverage() {}

    static Coverage of(PlanComparison comparison, Fabric fabric) {
        Set<Guid> nameless = comparison
                .all(Difference.Replaced.class)
                .filter(Difference.Replaced::isUnproven)
                .map(replaced -> replaced.node().guid())
                .collect(Collectors.toSet());
        Coverage.Builder coverage = new Coverage.Builder(UNIT);
        for (PlacedCable row : comparison.rows()) {
            Evidence evidence;
            if (row.isDisabledIn(fabric) && row.ports().anyMatch(comparison.farEnds()::containsKey)) {
                evidence = DISABLED;
            } else if (comparison.isHidden(row)) {
                evidence = HIDDEN;
            } else {
                evidence = row.ports().anyMatch(port -> nameless.contains(port.node())) ? NAMELESS : Evidence.JUDGED;
            }
            coverage.add(row.ports().findFirst().orElse(Coverage.NOWHERE), evidence);
        }
        comparison.plan().ignored().stream()
                .collect(Collectors.groupingBy(
                        row -> List.of(row.file(), row.why()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> {
                    Evidence why = withLines(alike);
                    alike.forEach(row -> coverage.add(Coverage.NOWHERE, why));
                });
        return coverage.build();
    }

    /** Such rows are at no port, so only their lines can name them. */
    private static Evidence withLines(List<IgnoredRow> alike) {
        IgnoredRow first = alike.get(0);
        Evidence why = first.why();
        String lines = first.line() == 0
                ? ""
                : (alike.size() == 1 ? ", line " : ", lines ")
                        + Text.some(alike.stream().map(IgnoredRow::line).toList());
        return new Evidence(why.kind(), why.reason() + " (" + first.file() + lines + ")", why.advice(), why.needs());
    }
}
