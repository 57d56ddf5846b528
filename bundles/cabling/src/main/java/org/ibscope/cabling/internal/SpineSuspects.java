package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.util.Text;

/** The spines on which the missing uplinks of several leaves gather, as a whole or in one twin-port cage. */
final class SpineSuspects {
    private final Map<Node, List<Finding>> findings = new LinkedHashMap<>();

    /** @param spines how many switches are above the leaves */
    SpineSuspects(List<MissingUplink> missing, long spines) {
        missing.stream()
                .filter(uplink -> uplink.spine() != null)
                .collect(Collectors.groupingBy(
                        uplink -> requireNonNull(uplink.spine()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingInt(spine -> -spine.getValue().size()))
                .forEach(spine -> judge(spine.getKey(), spine.getValue(), missing.size(), spines));
    }

    private void judge(Node spine, List<MissingUplink> own, int total, long spines) {
        int others = total - own.size();
        // Twice the other spines' mean. Two leaves meet on a spine by chance, unless little else is missing.
        if (spines > 1
                && own.size() * (spines - 1) >= 2L * others
                && leaves(own).size() >= (own.size() > others ? 2 : 3)) {
            add(
                    spine,
                    own,
                    own.size() + " of the " + total + " missing uplinks belong on this one spine",
                    "",
                    "The cause is probably this spine. Check its modules, its log and the cable bundle that leads to it.");
            return;
        }
        PortWords.byCage(spine, own.stream().map(MissingUplink::spinePort).toList())
                .forEach((cage, ports) -> {
                    List<MissingUplink> inCage = own.stream()
                            .filter(uplink -> ports.contains(uplink.spinePort()))
                            .toList();
                    // One leaf's own finding covers a twin cable, but not a cage whose ports go to separate cages.
                    if (leaves(inCage).size() > 1
                            || PortWords.byCage(
                                            inCage.get(0).leaf(),
                                            inCage.stream()
                                                    .map(MissingUplink::port)
                                                    .toList())
                                    .isEmpty()) {
                        add(
                                spine,
                                inCage,
                                inCage.size() + " missing uplinks belong on this spine",
                                ". These ports share twin-port cage " + cage,
                                "Reseat or replace the module in that cage.");
                    }
                });
    }

    private static List<Node> leaves(List<MissingUplink> uplinks) {
        return uplinks.stream().map(MissingUplink::leaf).distinct().toList();
    }

    private void add(Node spine, List<MissingUplink> uplinks, String problem, String remark, String advice) {
        List<Integer> ports = uplinks.stream()
                .map(MissingUplink::spinePort)
                .filter(port -> port > 0)
                .sorted()
                .toList();
        Map<PortId, FarEnd> farEnds = new HashMap<>();
        uplinks.forEach(uplink -> farEnds.putAll(uplink.farEnds()));
        findings.computeIfAbsent(spine, unused -> new ArrayList<>())
                .add(new Finding(
                                Severity.INFO,
                                new Wording(
                                        spine,
                                        problem + (ports.isEmpty() ? "" : ", in " + PortWords.ports(ports))
                                                + ". They come from " + Text.some(leaves(uplinks)) + remark),
                                advice,
                                (ports.isEmpty() ? List.of(0) : ports)
                                        .stream()
                                                .map(port -> new PortId(spine.guid(), port))
                                                .toList())
                        .expecting(farEnds));
    }

    boolean includes(Node spine) {
        return findings.containsKey(spine);
    }

    /** Of severity info: each missing cable is a warning of its leaf already. */
    List<Finding> findings() {
        return findings.values().stream().flatMap(List::stream).toList();
    }
}
