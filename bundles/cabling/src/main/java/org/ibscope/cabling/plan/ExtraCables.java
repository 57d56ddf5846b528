package org.ibscope.cabling.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.util.Text;

/** Tells the cables that should not be there from those that the plan just does not cover. */
final class ExtraCables {
    /** A table that leaves out more than this was not meant to have it all. */
    private static final int FEW = 10;

    private ExtraCables() {}

    /** A table that has nearly all cables of a kind, to hosts or between switches, is taken to mean all of them. */
    static Stream<Finding> findings(PlanComparison comparison) {
        boolean whole = !comparison.plan().fabrics().isEmpty();
        List<Finding> findings = new ArrayList<>();
        List<Link> beyond = new ArrayList<>();
        for (boolean trunks : List.of(true, false)) {
            List<Difference.Extra> extras = comparison
                    .all(Difference.Extra.class)
                    .filter(extra -> extra.cables().stream().anyMatch(ExtraCables::isTrunk) == trunks)
                    .filter(extra -> whole || !extra.cables().stream().allMatch(NodeNameIndex::isInChassis))
                    .toList();
            long planned = comparison.kept().keySet().stream()
                    .filter(link -> isTrunk(link) == trunks)
                    .count();
            long left = extras.stream()
                    .flatMap(extra -> extra.cables().stream())
                    .filter(link -> isTrunk(link) == trunks)
                    .count();
            for (Difference.Extra extra : extras) {
                if (whole
                        || (left * 3 <= planned
                                && (extras.size() <= FEW || extra.nodes().isEmpty()))) {
                    findings.add(extra(extra));
                } else {
                    extra.cables().stream()
                            .filter(link -> !NodeNameIndex.isInChassis(link))
                            .forEach(beyond::add);
                }
            }
        }
        if (!beyond.isEmpty()) {
            findings.add(new Finding(
                    Severity.INFO,
                    Text.count(comparison.kept().size(), "cable") + " as planned. The plan does not cover "
                            + Text.count(beyond.size(), "other cable") + ", such as " + beyond.get(0),
                    "To have them checked, add them to the plan; --plan may be repeated.",
                    beyond.stream().map(link -> link.a().id()).toList()));
        }
        return findings.stream();
    }

    private static boolean isTrunk(Link link) {
        return link.b().node().isSwitch();
    }

    private static Finding extra(Difference.Extra extra) {
        List<Link> cables = extra.cables();
        return new Finding(
                        Severity.WARNING,
                        cables.size() == 1
                                ? new Wording(cables.get(0), "the cable is extra, not in the plan")
                                : new Wording(
                                        "",
                                        "The plan does not have " + Text.some(extra.causes()) + ", with "
                                                + Text.count(cables.size(), "extra cable") + ": " + Text.some(cables)),
                        "Unplug it, or add it to the plan.",
                        cables.stream()
                                .flatMap(link -> link.ends().stream())
                                .map(Port::id)
                                .toList())
                .withActions(List.of(Finding.Action.unplug(
                        "The plan does not have {}. Ask whether it is needed, and unplug it if not.")));
    }
}
