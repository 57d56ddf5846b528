package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.health.GroupPairs;
import org.ibscope.health.PartitionIndex;
import org.ibscope.health.Partitions;

/** Finds those of a job's hosts that partitions keep from talking to the others. */
final class SeparatedHosts {
    private static final int MOST_NAMED = 10;

    private static final String ADVICE =
            "Make them full members of one partition in partitions.conf, or run the job on other hosts. ibscope partitions lists the members.";

    private final Partitions partitions;
    private final List<Port> ports;
    private final AdapterList names;
    private final Set<Integer> served;

    /** {@code ports} are those of the job's hosts whose tables were read. */
    SeparatedHosts(List<Port> ports, Partitions partitions) {
        this.partitions = partitions;
        this.ports = ports;
        names = new AdapterList(ports);
        served = Partitions.numbers(
                keys(ports).stream().filter(Partitions::isFull).toList());
    }

    /**
     * First the hosts that cannot talk through any adapter. Then, among the rest, like adapters that cannot: a job uses all
     * its rails.
     *
     * @param partlyRead hosts that may be able to talk through a port whose table is not known
     */
    List<Finding> findings(Set<String> partlyRead) {
        List<GroupPairs> apart = new ArrayList<>(apart(LeftOutPorts.groups(
                ports.stream()
                        .filter(port -> !partlyRead.contains(AdapterList.host(port)))
                        .toList(),
                AdapterList::host)));
        Set<Port> told = new HashSet<>();
        apart.forEach(part -> told.addAll(part.subjectPorts()));
        LeftOutPorts.groups(ports.stream().filter(port -> !told.contains(port)).toList(), LeftOutPorts::kind)
                .forEach(rail -> apart.addAll(apart(LeftOutPorts.groups(rail, AdapterList::host))));
        List<Finding> findings = new ArrayList<>();
        apart.stream()
                .limit(MOST_NAMED)
                .forEach(part -> findings.add(finding(
                        part.describe(names, "cannot talk to", "or to") + ": " + cause(part), part.subjectPorts())));
        List<Port> rest = apart.stream()
                .skip(MOST_NAMED)
                .flatMap(part -> part.subjectPorts().stream())
                .toList();
        if (!rest.isEmpty()) {
            findings.add(finding(names.brief(rest) + " cannot talk to some of the other hosts either", rest));
        }
        return findings;
    }

    private static Finding finding(String message, List<Port> ports) {
        return new Finding(
                Severity.ERROR, message, ADVICE, ports.stream().map(Port::id).toList());
    }

    /** Each host is given as the ports through which it may talk. */
    private List<GroupPairs> apart(Collection<List<Port>> hosts) {
        Map<Set<Integer>, List<Port>> byKeys = new LinkedHashMap<>();
        hosts.forEach(host ->
                byKeys.computeIfAbsent(keys(host), unused -> new ArrayList<>()).addAll(host));
        List<Set<Integer>> tables = List.copyOf(byKeys.keySet());
        PartitionIndex index = new PartitionIndex(tables);
        BitSet clients = new BitSet();
        IntStream.range(0, tables.size())
                .filter(i -> tables.get(i).stream().noneMatch(Partitions::isFull))
                .forEach(clients::set);
        return GroupPairs.cover(List.copyOf(byKeys.values()), i -> {
            BitSet apart = index.peers(i);
            if (clients.get(i)) {
                // The clients of a server among these hosts are kept from each other by design.
                tables.get(i).stream()
                        .filter(served::contains)
                        .map(index::holding)
                        .forEach(fellows -> {
                            fellows.and(clients);
                            apart.or(fellows);
                        });
            }
            apart.flip(0, tables.size());
            return apart;
        });
    }

    private String cause(GroupPairs part) {
        Set<Integer> own = Partitions.numbers(keys(part.subjectPorts()));
        Set<Integer> theirs = Partitions.numbers(keys(part.otherPorts()));
        List<Integer> lacking =
                theirs.stream().filter(number -> !own.contains(number)).toList();
        List<Integer> shared = own.stream()
                .filter(number -> part.others().isEmpty() || theirs.contains(number))
                .toList();
        if (!lacking.isEmpty()) {
            return "not in their partition " + PartitionsCheck.hex(lacking);
        }
        return shared.isEmpty()
                ? "they have no partition in common"
                : "they are only limited members of partition " + PartitionsCheck.hex(shared);
    }

    private Set<Integer> keys(List<Port> some) {
        return some.stream()
                .flatMap(port -> partitions.keys(port).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
