package org.ibscope.reach.internal.multicast;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Gid;
import org.ibscope.pma.Change;
import org.osgi.service.component.annotations.Component;

/**
 * Tells of broadcast groups that came or went, and of groups whose rate or MTU changed. Hosts and jobs make and drop the other
 * groups all day, and IPoIB's take their rate and MTU from the broadcast group.
 */
@Component
public final class GroupComparison implements Comparison {
    @Override
    public String id() {
        return "multicast";
    }

    @Override
    public Set<String> needs() {
        return Set.of(Groups.COLLECTOR, Partitions.COLLECTOR);
    }

    @Override
    public Optional<Result> compare(Snapshot before, Snapshot after) {
        Groups earlier = before.get(Groups.class).orElse(null),
                later = after.get(Groups.class).orElse(null);
        if (earlier == null
                || later == null
                || !earlier.failure().isEmpty()
                || !later.failure().isEmpty()) {
            return Optional.empty();
        }
        Set<Integer> visible = new TreeSet<>(earlier.visible(before));
        visible.retainAll(later.visible(after));
        Map<Gid, Group> old = lasting(earlier, visible), now = lasting(later, visible);
        List<Change> changes = new ArrayList<>();
        old.forEach((mgid, was) -> {
            Group is = now.get(mgid);
            if (is == null && was.isBroadcast()) {
                changes.add(change("removed", true, was, "is gone, so IPoIB does not work there"));
            } else if (is != null && !is.demands().equals(was.demands())) {
                changes.add(
                        change("changed", is.isBroadcast(), is, "needs " + is.demands() + ", was " + was.demands()));
            }
        });
        now.values().stream()
                .filter(is -> is.isBroadcast() && !old.containsKey(is.mgid()))
                .forEach(is -> changes.add(change("added", false, is, "is new, and needs " + is.demands())));
        return Optional.of(new Result(changes, Coverage.ofSubnet(Evidence.JUDGED)));
    }

    private static Map<Gid, Group> lasting(Groups groups, Set<Integer> visible) {
        return groups.all().stream()
                .filter(group -> visible.contains(group.partition()) && (group.isBroadcast() || !group.isIpoib()))
                .collect(Collectors.toMap(Group::mgid, group -> group, (first, other) -> first, LinkedHashMap::new));
    }

    private static Change change(String what, boolean isBad, Group group, String words) {
        return new Change(
                "multicast-group-" + what,
                isBad,
                "T" + group.toString().substring(1) + " " + words,
                List.of(),
                Map.of("mgid", group.mgid().toString(), "partition", Partitions.name(group.partition())));
    }
}
