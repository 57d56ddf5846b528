package org.ibscope.reach.internal.partitions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.health.GroupPairs;
import org.ibscope.health.PartitionIndex;
import org.ibscope.health.Partitions;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Tells which hosts can newly reach each other, which no longer can, and which have changed partitions. */
@Component
public final class PartitionsComparison implements Comparison {
    private static final int CLAUSES = 3, GROUPS_LISTED = 20, MEMBERSHIP_CHANGES = 6;

    /** A port's keys at the two readings. */
    private record Move(Set<Integer> before, Set<Integer> after) {}

    @Override
    public String id() {
        return Partitions.COLLECTOR;
    }

    @Override
    public Set<String> needs() {
        return Set.of(Partitions.COLLECTOR);
    }

    @Override
    public Optional<Result> compare(Snapshot before, Snapshot after) {
        Partitions old = before.get(Partitions.class).orElse(null);
        Partitions now = after.get(Partitions.class).orElse(null);
        if (old == null || now == null) {
            return Optional.empty();
        }
        Coverage.Builder coverage = new Coverage.Builder("port");
        Map<Move, List<Port>> moves = new LinkedHashMap<>();
        for (Port port : Partitions.hostPorts(after.fabric())) {
            Port earlier = before.fabric().port(port.id());
            if (old.byPort().containsKey(port.id()) && now.byPort().containsKey(port.id())) {
                coverage.add(port.id(), Evidence.JUDGED);
                moves.computeIfAbsent(new Move(old.keys(port), now.keys(port)), unused -> new ArrayList<>())
                        .add(port);
            } else if (port.isActive() && earlier != null && earlier.isActive()) {
                coverage.add(port.id(), Evidence.missing("its partition table was not read both times", ""));
            }
        }
        return Optional.of(new Result(changes(moves), coverage.build()));
    }

    private static List<Change> changes(Map<Move, List<Port>> moves) {
        if (moves.keySet().stream().allMatch(move -> move.before.equals(move.after))) {
            return List.of();
        }
        List<Move> tables = List.copyOf(moves.keySet());
        List<List<Port>> groups = List.copyOf(moves.values());
        AdapterList names =
                new AdapterList(groups.stream().flatMap(List::stream).toList());
        PartitionIndex before =
                new PartitionIndex(tables.stream().map(Move::before).toList());
        PartitionIndex after =
                new PartitionIndex(tables.stream().map(Move::after).toList());
        List<Change> changes = new ArrayList<>();
        reach("partition-opened", "can now reach", GroupPairs.cover(groups, i -> only(after, before, i)), tables, names)
                .ifPresent(changes::add);
        reach(
                        "partition-closed",
                        "can no longer reach",
                        GroupPairs.cover(groups, i -> only(before, after, i)),
                        tables,
                        names)
                .ifPresent(changes::add);
        changes.addAll(memberships(moves, names));
        return changes;
    }

    private static BitSet only(PartitionIndex in, PartitionIndex notIn, int group) {
        BitSet peers = in.peers(group);
        peers.andNot(notIn.peers(group));
        return peers;
    }

    /** One change, however many tenants it is about. Its ports are those whose own tables have changed. */
    private static Optional<Change> reach(
            String type, String verb, List<GroupPairs> parts, List<Move> tables, AdapterList names) {
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        BitSet involved = new BitSet();
        for (GroupPairs part : parts) {
            involved.or(part.subjects());
            involved.or(part.others());
        }
        String message = parts.stream()
                        .limit(CLAUSES)
                        .map(part -> part.describe(names, verb, "and"))
                        .collect(Collectors.joining("; "))
                + (parts.size() > CLAUSES
                        ? "; likewise " + Text.count(parts.size() - CLAUSES, "more group") + " of hosts"
                        : "");
        List<Json> groups = parts.stream()
                .limit(GROUPS_LISTED)
                .map(part -> Json.object()
                        .put("hosts", names.of(part.subjectPorts()))
                        .put("others", names.of(part.otherPorts()))
                        .put("eachOther", part.isMutual()))
                .toList();
        return Optional.of(new Change(
                type,
                true,
                message,
                ids(involved.stream()
                        .filter(i -> !tables.get(i).before.equals(tables.get(i).after))
                        .mapToObj(parts.get(0).groups()::get)
                        .flatMap(List::stream)
                        .toList()),
                Map.of("groups", groups, "groupCount", parts.size())));
    }

    private static List<Change> memberships(Map<Move, List<Port>> moves, AdapterList names) {
        Map<Integer, Map<String, List<Port>>> steps = new TreeMap<>();
        moves.forEach((move, ports) -> {
            Set<Integer> numbers = new TreeSet<>(Partitions.numbers(move.before));
            numbers.addAll(Partitions.numbers(move.after));
            for (int number : numbers) {
                Membership from = Membership.of(move.before, number), to = Membership.of(move.after, number);
                if (from != to) {
                    steps.computeIfAbsent(number, unused -> new TreeMap<>())
                            .computeIfAbsent(step(from, to), unused -> new ArrayList<>())
                            .addAll(ports);
                }
            }
        });
        // The same hosts in several partitions are one change.
        record Step(String verb, List<Port> ports) {}
        Map<Step, List<String>> partitions = new LinkedHashMap<>();
        steps.forEach((number, verbs) -> verbs.forEach((verb, ports) -> partitions
                .computeIfAbsent(new Step(verb, ports), unused -> new ArrayList<>())
                .add(Partitions.name(number))));
        if (partitions.size() > MEMBERSHIP_CHANGES) {
            List<Port> all = partitions.keySet().stream()
                    .flatMap(step -> step.ports.stream())
                    .distinct()
                    .toList();
            return List.of(membership(
                    all,
                    "membership changed in",
                    steps.keySet().stream().map(Partitions::name).toList(),
                    names));
        }
        return partitions.entrySet().stream()
                .map(each -> membership(each.getKey().ports, each.getKey().verb, each.getValue(), names))
                .toList();
    }

    private static String step(Membership from, Membership to) {
        return to == Membership.NONE
                ? "no longer in"
                : from == Membership.NONE ? "new " + to + " member of" : "now " + to + ", was " + from + ", in";
    }

    private static Change membership(List<Port> ports, String verb, List<String> partitions, AdapterList names) {
        return new Change(
                "partition-changed",
                false,
                names.brief(ports) + ": " + verb + " partition " + Text.some(partitions),
                ids(ports),
                Map.of("hosts", names.of(ports), "partitions", partitions));
    }

    private static List<PortId> ids(List<Port> ports) {
        return ports.stream().map(Port::id).sorted().toList();
    }
}
