package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds the leaves that have fewer uplinks than most like them. It needs no plan. */
@Component
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.FEWER_UPLINKS)
public final class UplinksCheck implements Check {
    /** What is left of a leaf's shortfall when all that other checks report is taken away. */
    private record Shortfall(ShortLeaves.ShortLeaf found, int lacking, List<MissingUplink> missing) {
        Node node() {
            return found.leaf().node();
        }
    }

    @Override
    public String id() {
        return "uplinks";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return groups(snapshot, new KnownCauses(snapshot)).isEmpty()
                ? Optional.of("it needs three similar leaves that have switches above them")
                : Optional.empty();
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return UplinksCoverage.of(snapshot);
    }

    private static List<List<Leaves.Leaf>> groups(Snapshot snapshot, KnownCauses causes) {
        return Leaves.groups(Planes.of(snapshot.fabric()).merged(), causes);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        if (KnownCauses.obstacle(snapshot).isPresent()) {
            return List.of();
        }
        KnownCauses causes = new KnownCauses(snapshot);
        List<List<Leaves.Leaf>> groups = groups(snapshot, causes);
        List<ShortLeaves.ShortLeaf> found = groups.stream()
                .flatMap(group -> ShortLeaves.among(group).stream())
                .toList();
        List<MissingUplink> all =
                found.stream().flatMap(leaf -> leaf.missing().stream()).toList();
        List<Shortfall> shortfalls = found.stream()
                .filter(leaf -> !causes.explains(leaf))
                .map(leaf -> shortfall(leaf, all, causes))
                .filter(shortfall -> shortfall.lacking > 0)
                .sorted(Comparator.comparingInt((Shortfall each) -> -each.lacking)
                        .thenComparing(each -> each.node().toString()))
                .toList();
        SpineSuspects suspects = new SpineSuspects(
                shortfalls.stream()
                        .flatMap(shortfall -> shortfall.missing.stream())
                        .toList(),
                groups.stream()
                        .flatMap(List::stream)
                        .flatMap(leaf -> leaf.spines().keySet().stream())
                        .distinct()
                        .count());
        return Stream.concat(
                        shortfalls.stream()
                                .collect(Collectors.groupingBy(
                                        each -> List.of(
                                                each.lacking, each.found.leaf().spines()),
                                        LinkedHashMap::new,
                                        Collectors.toList()))
                                .values()
                                .stream()
                                .flatMap(alike -> findings(alike, suspects)),
                        suspects.findings().stream())
                .toList();
    }

    private static Shortfall shortfall(ShortLeaves.ShortLeaf found, List<MissingUplink> all, KnownCauses causes) {
        List<MissingUplink> unexplained = found.missing().stream()
                .filter(uplink -> uplink.port() == 0 || !causes.explains(uplink.nearEnd()))
                .toList();
        List<MissingUplink> missing = unexplained.stream()
                .filter(uplink -> !isDisabledAtSpine(uplink, all, causes))
                .toList();
        return new Shortfall(
                found, found.usual() - found.leaf().uplinks() - (unexplained.size() - missing.size()), missing);
    }

    /** Where the spine's port is not known, it is taken for disabled if no more are disabled there than cables are missing. */
    private static boolean isDisabledAtSpine(MissingUplink uplink, List<MissingUplink> all, KnownCauses causes) {
        Node spine = uplink.spine();
        if (spine == null || uplink.spinePort() > 0) {
            return spine != null && causes.isDisabled(new PortId(spine.guid(), uplink.spinePort()));
        }
        long disabled = spine.ports().stream().filter(Port::isDisabled).count();
        return disabled > 0
                && disabled
                        == all.stream()
                                .filter(other -> spine.equals(other.spine()))
                                .count();
    }

    private static Stream<Finding> findings(List<Shortfall> alike, SpineSuspects suspects) {
        Shortfall first = alike.get(0);
        if (first.found.isUnlike()) {
            return alike.stream().map(UplinksCheck::unlike);
        }
        return alike.size() > 1 && first.found.pod().size() == alike.size()
                ? Stream.of(wholePod(alike))
                : alike.stream().map(shortfall -> single(shortfall, suspects));
    }

    private static Finding unlike(Shortfall shortfall) {
        Leaves.Leaf leaf = shortfall.found.leaf();
        return new Finding(
                Severity.INFO,
                leaf.node()
                        + (leaf.cabled().isEmpty()
                                ? " has no uplinks, only cables to other leaves"
                                : " has " + Text.count(leaf.uplinks(), "uplink") + ", to "
                                        + Text.some(List.copyOf(leaf.spines().keySet())))
                        + ". Most leaves have " + shortfall.found.usual() + ", but they are cabled in another way",
                "This is probably by design. To be sure, compare with the cabling plan (--plan).",
                List.of(new PortId(leaf.node().guid(), 0)));
    }

    private static Finding wholePod(List<Shortfall> pod) {
        Shortfall first = pod.get(0);
        boolean samePorts = pod.stream().map(UplinksCheck::numbers).distinct().count() == 1;
        return new Finding(
                        Severity.WARNING,
                        "On all " + pod.size() + " leaves of a pod, " + share(first)
                                + (samePorts && !numbers(first).isEmpty() ? ": " + PortWords.ports(numbers(first)) : "")
                                + ". They are "
                                + Text.some(pod.stream().map(Shortfall::node).toList()),
                        "A spine of this pod is probably off. Follow one of these cables to find it.",
                        pod.stream()
                                .flatMap(shortfall -> ports(shortfall).stream())
                                .toList())
                .withActions(List.of(new Finding.Action(
                        ports(first).get(0), "Follow {} to its spine, and check that the spine has power.")));
    }

    private static Finding single(Shortfall shortfall, SpineSuspects suspects) {
        List<Integer> numbers = numbers(shortfall);
        Map<Node, List<MissingUplink>> bySpine = shortfall.missing.stream()
                .filter(uplink -> uplink.spine() != null)
                .collect(Collectors.groupingBy(
                        uplink -> requireNonNull(uplink.spine()), LinkedHashMap::new, Collectors.toList()));
        StringBuilder message = new StringBuilder(share(shortfall));
        if (!numbers.isEmpty()) {
            message.append(": ").append(PortWords.ports(numbers));
        }
        if (bySpine.size() == 1 && numbers.size() == shortfall.missing.size()) {
            message.append(", which ").append(belong(shortfall.missing));
        } else {
            bySpine.values()
                    .forEach(cables -> message.append(". ")
                            .append(
                                    cables.get(0).port() == 0
                                            ? Text.count(cables.size(), "cable")
                                            : "P"
                                                    + PortWords.ports(cables.stream()
                                                                    .map(MissingUplink::port)
                                                                    .toList())
                                                            .substring(1))
                            .append(' ')
                            .append(belong(cables)));
        }
        List<String> cages = PortWords.sharedCages(shortfall.node(), numbers);
        cages.forEach(cage -> message.append(". ").append(cage));
        List<Node> suspected =
                bySpine.keySet().stream().filter(suspects::includes).toList();
        Map<PortId, FarEnd> farEnds = new HashMap<>();
        shortfall.missing.forEach(uplink -> farEnds.putAll(uplink.farEnds()));
        return new Finding(
                        Severity.WARNING,
                        new Wording(shortfall.node(), message.toString()),
                        (suspected.isEmpty()
                                        ? ""
                                        : "Check " + Text.all(suspected)
                                                + " first: other leaves lack cables there too. ")
                                + (cages.isEmpty()
                                        ? "Plug in or reseat both ends. If the link stays down, replace the cable."
                                        : "Ports in one cage share a module, so reseat or replace the module at each end, and check the cables."),
                        ports(shortfall))
                .perhapsIntended(true)
                .expecting(farEnds)
                .withActions(
                        shortfall.missing.isEmpty()
                                ? List.of(
                                        new Finding.Action(
                                                null,
                                                "On {}, find the uplinks whose link is down, and plug them in or reseat them at both ends."))
                                : shortfall.missing.stream()
                                        .map(MissingUplink::action)
                                        .toList());
    }

    private static String share(Shortfall shortfall) {
        return shortfall.lacking + " of " + shortfall.found.usual() + " uplinks "
                + (shortfall.lacking == 1 ? "is" : "are") + " missing";
    }

    private static String belong(List<MissingUplink> cables) {
        List<Integer> far = cables.stream().map(MissingUplink::spinePort).toList();
        return (cables.size() == 1 ? "belongs" : "belong") + " on "
                + cables.get(0).spine() + (far.contains(0) ? "" : " " + PortWords.ports(far));
    }

    private static List<Integer> numbers(Shortfall shortfall) {
        return shortfall.missing.stream()
                .map(MissingUplink::port)
                .filter(port -> port > 0)
                .toList();
    }

    private static List<PortId> ports(Shortfall shortfall) {
        List<Integer> numbers = numbers(shortfall);
        return (numbers.isEmpty() ? List.of(0) : numbers)
                .stream().map(port -> new PortId(shortfall.node().guid(), port)).toList();
    }
}
