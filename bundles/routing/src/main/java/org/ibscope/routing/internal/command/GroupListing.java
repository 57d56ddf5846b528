package org.ibscope.routing.internal.command;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** One switch's adaptive groups, for {@code routes --groups}. */
final class GroupListing {
    private record Group(int number, int @Nullable [] ports, List<Integer> lids) {}

    private final Fabric fabric;
    private final Node theSwitch;
    private final LidOwners owners;
    private final Evidence evidence;
    private final List<Integer> levels;
    private final List<Group> groups = new ArrayList<>();
    private final boolean isOff;
    private boolean lacksEntries;

    GroupListing(Fabric fabric, Node theSwitch, AdaptiveSwitches adaptive) {
        this.fabric = fabric;
        this.theSwitch = theSwitch;
        owners = new LidOwners(fabric);
        evidence = adaptive.evidence(theSwitch);
        isOff = adaptive.isOff(theSwitch);
        levels = IntStream.range(0, 16)
                .filter(level -> (adaptive.serviceLevels(theSwitch) >> level & 1) != 0)
                .boxed()
                .toList();
        AdaptiveTable table = adaptive.table(theSwitch);
        if (table != null) {
            SortedMap<Integer, List<Integer>> byGroup = IntStream.rangeClosed(1, table.top())
                    .filter(lid -> owners.owner(lid) != null)
                    .boxed()
                    .collect(Collectors.groupingBy(table::group, TreeMap::new, Collectors.toList()));
            lacksEntries = byGroup.containsKey((int) AdaptiveTable.UNREAD);
            byGroup.tailMap(0).forEach((number, lids) -> groups.add(new Group(number, table.members(number), lids)));
        }
    }

    boolean isComplete() {
        return evidence.kind() != Evidence.Kind.MISSING
                && !lacksEntries
                && groups.stream().allMatch(group -> group.ports != null);
    }

    void print(PrintWriter out) {
        String name = Text.printable(theSwitch.toString());
        if (evidence.kind() == Evidence.Kind.MISSING) {
            out.print(("UNPROVEN " + name + ": " + Text.printable(evidence.reason()) + ". " + evidence.advice()).strip()
                    + "\n");
            return;
        }
        if (groups.isEmpty() && isComplete()) {
            out.print(
                    name + " has no adaptive group in use" + (isOff ? ": adaptive routing is off there" : "") + ".\n");
            return;
        }
        out.print(name + " has " + Text.count(groups.size(), "adaptive group") + " in use, for "
                + (levels.isEmpty() ? "no service level" : "service levels " + ranges(levels)) + ".\n"
                + (isComplete() ? "" : "INCOMPLETE: part of its tables could not be read.\n")
                + "\nGroup  Ports             Destinations\n");
        groups.forEach(group -> out.print(String.format(
                Locale.ROOT,
                "%5d  %-16s  %s\n",
                group.number,
                group.ports == null
                        ? "unread"
                        : ranges(Arrays.stream(group.ports).boxed().toList()),
                Text.printable(Text.some(group.lids.stream()
                        .map(lid -> Objects.requireNonNull(owners.owner(lid)))
                        .map(Port::node)
                        .distinct()
                        .map(Node::shortName)
                        .toList())))));
    }

    Json json() {
        return Json.report()
                .put("complete", isComplete())
                .put("switch", fabric.json(new PortId(theSwitch.guid(), 0)))
                .put("problem", evidence.reason().isEmpty() ? null : evidence.reason())
                .put("serviceLevels", levels)
                .put(
                        "groups",
                        groups.stream()
                                .map(group -> Json.object()
                                        .put("group", group.number)
                                        .put(
                                                "ports",
                                                group.ports == null
                                                        ? null
                                                        : Arrays.stream(group.ports)
                                                                .boxed()
                                                                .toList())
                                        .put("lids", group.lids)));
    }

    /** "1-4,7" for rising numbers. */
    static String ranges(List<Integer> numbers) {
        List<String> parts = new ArrayList<>();
        for (int first = 0, last = 0; first < numbers.size(); first = ++last) {
            while (last + 1 < numbers.size() && numbers.get(last + 1) == numbers.get(last) + 1) {
                last++;
            }
            parts.add(numbers.get(first) + (last > first ? "-" + numbers.get(last) : ""));
        }
        return parts.isEmpty() ? "none" : String.join(",", parts);
    }
}
