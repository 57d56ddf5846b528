package org.ibscope.reach.internal.pair;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.ibscope.reach.internal.pair.Step.Topic;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * Chooses the ports to judge. Two hosts of one kind talk rail by rail, and a job needs every rail. Between other hosts, such as a
 * client and a file server, the best pair of adapters counts.
 */
final class Pairing {
    private final List<Fabric> fabrics;
    private final boolean isComplete;
    private final BiFunction<Port, Port, Verdict> judge;

    /** @param isComplete whether all of every subnet was read */
    Pairing(List<Fabric> fabrics, boolean isComplete, BiFunction<Port, Port, Verdict> judge) {
        this.fabrics = fabrics;
        this.isComplete = isComplete;
        this.judge = judge;
    }

    /** All of them must be good. */
    List<Verdict> verdicts(Party a, Party b) {
        for (Party party : List.of(a, b)) {
            if (party.ports().isEmpty()) {
                return List.of(new Verdict(a.text(), b.text(), List.of(absent(party.text()))));
            }
        }
        if (!Collections.disjoint(a.ports(), b.ports())) {
            throw new InputException(Text.quote(a.text()) + " and " + Text.quote(b.text()) + " name the same port");
        }
        List<Verdict> rails = a.isWholeHost() && b.isWholeHost() ? rails(a, b) : List.of();
        if (!rails.isEmpty()) {
            return rails;
        }
        List<Verdict> all = new ArrayList<>();
        a.ports()
                .forEach(one -> b.ports().stream()
                        .sorted(Comparator.comparing(other -> !rail(other).equals(rail(one))))
                        .forEach(other -> all.add(judge.apply(one, other))));
        // Of pairs that fail, the one that gets furthest is the one that is meant to work.
        return List.of(Collections.min(
                all,
                Comparator.comparing(Verdict::rdma)
                        .thenComparing(Verdict::ipoib)
                        .thenComparing(verdict -> -verdict.steps().size())));
    }

    /** Empty unless they are of one kind, and have a rail in common. */
    private List<Verdict> rails(Party a, Party b) {
        if (!a.name().map(HostKinds::family).equals(b.name().map(HostKinds::family))) {
            return List.of();
        }
        List<Verdict> verdicts = new ArrayList<>();
        a.ports()
                .forEach(one -> b.ports().stream()
                        .filter(other -> rail(other).equals(rail(one)))
                        .findFirst()
                        .ifPresent(other -> verdicts.add(judge.apply(one, other))));
        if (!verdicts.isEmpty()) {
            lacking(b, a).forEach((own, lost) -> verdicts.add(new Verdict(own, lost, List.of(absent(lost)))));
            lacking(a, b).forEach((own, lost) -> verdicts.add(new Verdict(lost, own, List.of(absent(lost)))));
            verdicts.sort(Comparator.comparing(Verdict::a, HostList.ORDER));
        }
        return verdicts;
    }

    /** For each adapter of the other host that most of their kind have and this one lacks: its name there, and here. */
    private Map<String, String> lacking(Party party, Party other) {
        HostName host = party.name().orElseThrow();
        List<HostName> kind = Party.like(host, fabrics).toList();
        long hosts = kind.stream().map(HostKinds::host).distinct().count();
        Map<String, String> lacking = new LinkedHashMap<>();
        for (Port port : other.ports()) {
            String adapter = adapter(port);
            if (party.ports().stream().noneMatch(own -> adapter(own).equals(adapter))
                    && 2
                                    * kind.stream()
                                            .filter(name -> HostKinds.adapter(name.adapter())
                                                    .equals(adapter))
                                            .count()
                            > hosts) {
                lacking.put(
                        PairJudge.name(port),
                        host.host() + " "
                                + HostName.of(port.node()).orElseThrow().adapter());
            }
        }
        return lacking;
    }

    private static String adapter(Port port) {
        return HostName.of(port.node())
                .map(name -> HostKinds.adapter(name.adapter()))
                .orElse("");
    }

    private static String rail(Port port) {
        return adapter(port) + "/" + port.number();
    }

    private Step absent(String name) {
        return isComplete
                ? Step.failed(
                        Topic.LINK,
                        name + " is not in the fabric: its link is down, or it has another name",
                        "Check the name. Then run ibscope node-check on that host, and look at its cable.")
                : Step.unknown(
                        Topic.LINK,
                        name + " was not found, but part of the fabric could not be read",
                        "ibscope check says which part.");
    }
}
