package org.ibscope.fabric.names;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;

/** Hosts in groups, each of which shares a set of switches. A host that lacks an adapter stays with its neighbours. */
public final class HostGroups {
    private final Map<Set<Node>, Set<String>> bySwitches = new LinkedHashMap<>();

    private HostGroups(Map<Set<Node>, Set<String>> groups) {
        groups.forEach((switches, members) -> {
            List<Set<Node>> fuller = groups.entrySet().stream()
                    .filter(other -> other.getValue().size() > members.size()
                            && other.getKey().containsAll(switches))
                    .map(Map.Entry::getKey)
                    .toList();
            List<Set<Node>> fullest = fuller.stream()
                    .filter(one -> fuller.stream().allMatch(one::containsAll))
                    .toList();
            bySwitches
                    .computeIfAbsent(fullest.isEmpty() ? switches : fullest.get(0), unused -> new HashSet<>())
                    .addAll(members);
        });
    }

    static HostGroups of(Map<Node, Set<String>> hostsBySwitch) {
        Map<String, Set<Node>> leavesOfHost = new TreeMap<>(HostList.ORDER);
        hostsBySwitch.forEach((leaf, hosts) -> hosts.forEach(host ->
                leavesOfHost.computeIfAbsent(host, unused -> new HashSet<>()).add(leaf)));
        Map<Set<Node>, Set<String>> groups = new LinkedHashMap<>();
        leavesOfHost.forEach((host, leaves) ->
                groups.computeIfAbsent(leaves, unused -> new HashSet<>()).add(host));
        return new HostGroups(groups);
    }

    /** The groups when each switch stands for another, such as one above it. Groups may join, and none is split. */
    public HostGroups joined(UnaryOperator<Node> above) {
        Map<Set<Node>, Set<String>> groups = new LinkedHashMap<>();
        bySwitches.forEach((switches, members) -> groups.computeIfAbsent(
                        switches.stream().map(above).collect(Collectors.toSet()), unused -> new HashSet<>())
                .addAll(members));
        return new HostGroups(groups);
    }

    /** Each has the name of its first switch, made unique. */
    public Map<String, Set<String>> byName(Function<Node, String> names) {
        Map<String, Set<String>> byName = new TreeMap<>(HostList.ORDER);
        SwitchNames taken = new SwitchNames(List.of());
        bySwitches.forEach((switches, members) -> byName.put(
                taken.claim(switches.stream().map(names).min(HostList.ORDER).orElseThrow()), members));
        return byName;
    }
}
