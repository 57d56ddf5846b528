package org.ibscope.jobs.internal;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.fabric.names.Spelling;
import org.ibscope.util.Text;

/**
 * Hosts that have no link in the fabric, for one cause.
 *
 * @param ownPorts both ends of their cables, as far as those are remembered
 * @param isLocated whether the finding's ports are where the cause is. If not, any silent node may hide them
 */
public record AbsentHosts(List<String> names, Finding finding, Set<PortId> ownPorts, boolean isLocated) {
    static final String ELSEWHERE = "This host reaches another subnet too: to look there, choose it with -C";

    private static final String ON_THE_HOST = "See whether the host is on, and run ibstat there.";

    /**
     * The hosts behind a lost switch are together, and so are those that nothing remembers.
     *
     * @param mayBeElsewhere whether this host reaches a subnet that was not read
     */
    static List<AbsentHosts> byCause(
            List<String> hosts, RememberedPlaces memory, Fabric fabric, boolean mayBeElsewhere) {
        List<AbsentHosts> absent = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        Map<List<String>, List<String>> behind = new LinkedHashMap<>();
        for (String host : hosts) {
            List<RememberedCable> cables = memory.cables(host);
            if (cables.isEmpty()) {
                unknown.add(host);
            } else if (cables.stream()
                    .allMatch(cable -> memory.node(cable.far()).isEmpty())) {
                behind.computeIfAbsent(
                                cables.stream()
                                        .map(cable -> cable.far().name())
                                        .distinct()
                                        .sorted()
                                        .toList(),
                                unused -> new ArrayList<>())
                        .add(host);
            } else {
                absent.add(atOwnPorts(host, memory, fabric));
            }
        }
        behind.forEach((switches, names) -> absent.add(cutOff(names, switches, memory)));
        if (!unknown.isEmpty()) {
            absent.add(unknown(unknown, fabric, mayBeElsewhere));
        }
        return absent;
    }

    private static AbsentHosts atOwnPorts(String host, RememberedPlaces memory, Fabric fabric) {
        List<RememberedCable> cables = memory.cables(host);
        Planes planes = Planes.of(fabric);
        Set<PortId> unread = fabric.gaps().stream()
                .flatMap(gap -> gap.ports().stream())
                .map(planes::whole)
                .collect(Collectors.toSet());
        Map<PortId, FarEnd> places = new TreeMap<>();
        cables.forEach(cable -> memory.place(cable.far())
                .ifPresent(port -> places.put(
                        port, new FarEnd(cable.near().name(), null, cable.near().port()))));
        Fabric whole = planes.merged();
        List<Port> ports = places.keySet().stream()
                .flatMap(id -> Stream.ofNullable(whole.port(id)))
                .toList();
        List<String> silent = places.keySet().stream()
                .filter(unread::contains)
                .map(whole::name)
                .toList();
        List<Port> taken = ports.stream().filter(port -> port.peer() != null).toList();
        String at = Text.some(places.keySet().stream().map(whole::name).toList());
        String problem, advice = ON_THE_HOST;
        if (!silent.isEmpty()) {
            problem = "does not answer at " + Text.some(silent);
            advice = "See whether the host has hung, and reset it.";
        } else if (!taken.isEmpty()) {
            problem = "has no link in the fabric, and another device is in its place at " + Text.some(taken);
            advice = ON_THE_HOST + " If its adapter has another name there, --node-name-map can rename it.";
        } else if (ports.stream().filter(Port::isDisabled).count() == places.size()) {
            problem = "has no link: it is disabled at " + at;
            advice = "See who disabled it, and why: ibscope isolate --list shows what ibscope has taken out.";
        } else {
            problem = (places.size() == 1 ? "its link is down" : "its " + places.size() + " links are down")
                    + ", at " + at
                    + cables.stream()
                            .flatMap(cable -> Stream.ofNullable(cable.goneSince()))
                            .max(Comparator.naturalOrder())
                            .map(time -> ". It has had no link since " + time.truncatedTo(ChronoUnit.SECONDS))
                            .orElse("");
            advice = ON_THE_HOST + " If its driver runs, check both connectors of each cable.";
        }
        return new AbsentHosts(
                List.of(host),
                new Finding(Severity.ERROR, new Wording(host, problem), advice, List.copyOf(places.keySet()))
                        .expecting(places)
                        .about(host),
                ends(cables.stream()),
                true);
    }

    private static AbsentHosts cutOff(List<String> hosts, List<String> switches, RememberedPlaces memory) {
        List<PortId> border =
                switches.stream().flatMap(name -> memory.toward(name).stream()).toList();
        String names = HostList.compress(hosts);
        return new AbsentHosts(
                hosts,
                new Finding(
                                Severity.ERROR,
                                new Wording(names, "cut off, since " + Text.some(switches) + " cannot be reached"),
                                "Check the switch's power and its uplinks. If it has hung, reset it.",
                                border)
                        .about(names),
                ends(hosts.stream().flatMap(host -> memory.cables(host).stream())),
                !border.isEmpty());
    }

    private static AbsentHosts unknown(List<String> hosts, Fabric fabric, boolean mayBeElsewhere) {
        long nameless = Planes.of(fabric).merged().nodes().stream()
                .filter(node -> HostName.isHost(node) && HostName.of(node).isEmpty())
                .count();
        String names = HostList.compress(hosts);
        String hint = Spelling.nearest(hosts.get(0), MatchedHosts.byHost(fabric).keySet())
                .filter(near -> !near.equalsIgnoreCase(hosts.get(0))
                        && PortIndex.guid(hosts.get(0)).isEmpty())
                .map(near -> " Check the spelling: the nearest is " + near + ".")
                .orElse("");
        return new AbsentHosts(
                hosts,
                new Finding(
                                Severity.ERROR,
                                names
                                        + (fabric.complete()
                                                ? ": no link in " + (mayBeElsewhere ? "this subnet. " : "the fabric. ")
                                                : ": not in the part of the fabric that could be read. ")
                                        + (hosts.size() == 1 ? "The host is " : "The hosts are ")
                                        + (mayBeElsewhere ? "in another subnet or " : "")
                                        + (hosts.size() == 1 ? "off, its" : "off, their")
                                        + " links are down, or a switch on the way is "
                                        + (fabric.complete() ? "gone" : "not answering")
                                        + (nameless == 0
                                                ? ""
                                                : ". Or it is a matter of names: " + Text.count(nameless, "adapter")
                                                        + (nameless == 1 ? " has" : " have") + " no host's name"),
                                (mayBeElsewhere ? ELSEWHERE + ". " : "") + ON_THE_HOST
                                        + " If its adapter has another name there, --node-name-map can rename it."
                                        + hint,
                                List.of())
                        .about(names),
                Set.of(),
                false);
    }

    private static Set<PortId> ends(Stream<RememberedCable> cables) {
        return cables.flatMap(cable -> Stream.of(cable.near(), cable.far()))
                .flatMap(end -> RememberedCable.id(end).stream())
                .collect(Collectors.toSet());
    }
}
