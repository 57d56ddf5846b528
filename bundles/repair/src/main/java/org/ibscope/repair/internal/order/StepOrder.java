package org.ibscope.repair.internal.order;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.mad.Guid;

/** Sorts steps by rack, device and port, as far as each can then be done when its turn comes. */
final class StepOrder {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private StepOrder() {}

    static List<Step> sort(List<Step> steps, Places places) {
        link(steps);
        Set<Guid> filled =
                steps.stream().flatMap(Step::filledPorts).map(PortId::node).collect(Collectors.toSet());
        Map<Step, String> keys = steps.stream().collect(Collectors.toMap(step -> step, step -> key(step, places)));
        // A port that is free for the choosing must not be one that a later step needs.
        List<Step> byRack = steps.stream()
                .sorted(Comparator.comparing((Step step) -> step.fills.stream()
                                .anyMatch(port -> Places.isAnyFreePort(port) && filled.contains(port.node())))
                        .thenComparing(step -> requireNonNull(keys.get(step))))
                .toList();

        Map<Step, List<Integer>> waiting = new HashMap<>();
        int[] open = new int[byRack.size()];
        Queue<Integer> ready = new PriorityQueue<>();
        for (int i = 0; i < open.length; i++) {
            open[i] = byRack.get(i).after.size();
            for (Step before : byRack.get(i).after) {
                waiting.computeIfAbsent(before, unused -> new ArrayList<>()).add(i);
            }
            if (open[i] == 0) {
                ready.add(i);
            }
        }
        List<Step> sorted = new ArrayList<>();
        while (!ready.isEmpty()) {
            Step step = byRack.get(ready.remove());
            sorted.add(step);
            for (int next : waiting.getOrDefault(step, List.of())) {
                if (--open[next] == 0) {
                    ready.add(next);
                }
            }
        }
        if (sorted.size() < steps.size()) {
            throw new IllegalStateException("the steps of a work order wait for each other");
        }
        return sorted;
    }

    /** A port is freed before it is filled, and a cable is repaired while it is still in the ports that name it. */
    private static void link(List<Step> steps) {
        Map<PortId, Step> freeing = new HashMap<>();
        steps.forEach(step -> step.frees.forEach(port -> freeing.put(port, step)));
        for (Step step : steps) {
            step.filledPorts()
                    .flatMap(port -> Stream.ofNullable(freeing.get(port)))
                    .filter(other -> !other.equals(step))
                    .forEach(step.after::add);
            if (step.frees.isEmpty() && step.fills.isEmpty()) {
                step.cable.stream()
                        .flatMap(port -> Stream.ofNullable(freeing.get(port)))
                        .forEach(other -> other.after.add(step));
            }
        }
    }

    /** Rack 9 comes before rack 10, and steps without a rack come last. */
    private static String key(Step step, Places places) {
        PlannedPort near = step.near;
        String rack = near == null ? "" : places.rack(near);
        String place = near == null ? "" : String.join("\t", rack, near.device(), "" + near.port(), near.label());
        return (rack.isEmpty() ? "z" : "a")
                + NUMBER.matcher(place.toLowerCase(Locale.ROOT))
                        .replaceAll(digits ->
                                "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
    }
}
