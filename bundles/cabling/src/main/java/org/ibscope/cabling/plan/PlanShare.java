package org.ibscope.cabling.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.OtherSubnets;

/** Divides a plan among the subnets of a run. Cables that hang together by switches go to the subnet that has most of their devices. */
final class PlanShare {
    private PlanShare() {}

    /** The part of a plan that is about one fabric. The first subnet also gets what is in none, so that it is missed once. */
    static CablingPlan of(CablingPlan plan, Fabric own, OtherSubnets others) {
        boolean mayBeUnread = others.leaveOut(own);
        if (others.fabrics().isEmpty() && !mayBeUnread) {
            return plan;
        }
        DeviceMatcher here = new DeviceMatcher(plan, plan.view(own));
        List<DeviceMatcher> there = others.fabrics().stream()
                .map(fabric -> new DeviceMatcher(plan, plan.view(fabric)))
                .toList();
        Set<PlannedCable> mine = new HashSet<>();
        List<DeviceMatcher> all = Stream.concat(Stream.of(here), there.stream()).toList();
        List<List<PlannedCable>> groups = groups(plan, device -> isSwitch(device, all));
        Predicate<List<PlannedCable>> hasSwitchHere = group -> found(group, here) >= 2L * group.size();
        // The rest may be in a subnet that was not read. But a plan with no switch here is probably the wrong one, and
        // must not pass.
        if (mayBeUnread && groups.stream().anyMatch(hasSwitchHere)) {
            groups = groups.stream().filter(hasSwitchHere).toList();
        }
        for (List<PlannedCable> group : groups) {
            long found = found(group, here);
            long elsewhere = there.stream()
                    .mapToLong(devices -> found(group, devices))
                    .max()
                    .orElse(0);
            if (found > elsewhere || (found == elsewhere && (found > 0 || others.isFirst()))) {
                mine.addAll(group);
            }
        }
        List<PlannedCable> cables =
                plan.cables().stream().filter(mine::contains).toList();
        return new CablingPlan(
                cables, cables.isEmpty() ? List.of() : plan.fabrics(), cables.isEmpty() ? List.of() : plan.ignored());
    }

    /** A table need not say so. A host's name may stand for adapters in several subnets, so hosts join no cables. */
    private static boolean isSwitch(PlannedDevice device, List<DeviceMatcher> subnets) {
        return device.isSwitch()
                || subnets.stream()
                        .flatMap(devices -> devices.of(device).stream())
                        .anyMatch(Node::isSwitch);
    }

    /** A switch counts for more than all hosts, which may be in every subnet. */
    private static long found(List<PlannedCable> group, DeviceMatcher devices) {
        return group.stream()
                .flatMap(cable -> cable.ends().stream())
                .map(PlannedCable.End::device)
                .distinct()
                .map(devices::of)
                .mapToLong(nodes ->
                        nodes.stream().anyMatch(Node::isSwitch) ? 2L * group.size() : Math.min(1, nodes.size()))
                .sum();
    }

    private static List<List<PlannedCable>> groups(CablingPlan plan, Predicate<PlannedDevice> isSwitch) {
        Map<Object, List<PlannedCable>> bySwitch = new HashMap<>();
        plan.cables()
                .forEach(cable -> cable.ends().stream()
                        .map(PlannedCable.End::device)
                        .filter(isSwitch)
                        .forEach(device -> bySwitch.computeIfAbsent(device.key(), unused -> new ArrayList<>())
                                .add(cable)));
        List<List<PlannedCable>> groups = new ArrayList<>();
        Set<PlannedCable> taken = new HashSet<>();
        for (PlannedCable start : plan.cables()) {
            if (taken.add(start)) {
                List<PlannedCable> group = new ArrayList<>(List.of(start));
                for (int next = 0; next < group.size(); next++) {
                    for (PlannedCable.End end : group.get(next).ends()) {
                        Stream.ofNullable(bySwitch.remove(end.device().key()))
                                .flatMap(List::stream)
                                .filter(taken::add)
                                .forEach(group::add);
                    }
                }
                groups.add(group);
            }
        }
        return groups;
    }
}
