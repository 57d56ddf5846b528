package org.ibscope.cabling.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Where each leaf serves the same adapters of many hosts, finds the adapters that are on another's leaf. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.SLIGHT)
public final class RailsCheck implements Check {
    private static final Evidence NO_PATTERN = Evidence.exempt("too few similar hosts keep to rails on its leaves");

    @Override
    public String id() {
        return "rails";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        List<CabledHost> hosts = CabledHost.all(Planes.of(snapshot.fabric()).merged());
        if (hosts.stream().filter(host -> host.seats().size() > 1).count() < 2) {
            return Optional.of("too few hosts have several named adapters");
        }
        List<RailLeaf> shared =
                RailLeaf.all(hosts).stream().filter(RailLeaf::sharesItsHosts).toList();
        return shared.size() > 1
                        && shared.stream().filter(RailLeaf::keepsToItsRails).count() * 3 >= shared.size() * 2L
                ? Optional.empty()
                : Optional.of("the fabric is not cabled in rails");
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        Rails rails = new Rails(fabric);
        KnownCauses causes = new KnownCauses(snapshot);
        Coverage.Builder coverage = new Coverage.Builder("host");
        for (CabledHost host : rails.hosts()) {
            List<Rails.Stray> strays = rails.straysOf(host);
            if (!strays.isEmpty() && strays.stream().allMatch(stray -> causes.differsFromPlan(stray.seat()))) {
                coverage.add(host.anchor(), KnownCauses.LEFT_TO_PLAN);
            } else if (host.seats().size() > 1) {
                coverage.add(host.anchor(), rails.hasPattern(host) ? Evidence.JUDGED : NO_PATTERN);
            }
        }
        UnknownPeers.addHosts(coverage, fabric, causes);
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Rails rails = new Rails(Planes.of(snapshot.fabric()).merged());
        KnownCauses causes = new KnownCauses(snapshot);
        Map<Rails.Stray, Finding.Action> actions = RailMoves.of(rails, causes);
        // Two plugs of a host that are swapped spoil two leaves.
        return Stream.concat(
                        rails.mixedLeaves().stream()
                                .filter(leaf -> seats(leaf).noneMatch(causes::differsFromPlan))
                                .map(leaf -> mixed(leaf, causes)),
                        Tally.clusters(
                                        rails.strays().stream()
                                                .filter(stray -> !causes.differsFromPlan(stray.seat()))
                                                .toList(),
                                        stray -> Stream.of(
                                                stray.host().name(),
                                                stray.seat().leaf()))
                                .stream()
                                .sorted(Comparator.comparingInt(cluster -> -cluster.size()))
                                .map(cluster -> astray(cluster, rails)
                                        .withActions(cluster.stream()
                                                .flatMap(stray -> Stream.ofNullable(actions.get(stray)))
                                                .toList())))
                .toList();
    }

    private static Stream<CabledHost.Seat> seats(RailLeaf leaf) {
        return leaf.strays().values().stream().flatMap(List::stream);
    }

    private static Finding mixed(RailLeaf leaf, KnownCauses causes) {
        Finding finding = new Finding(
                Severity.WARNING,
                leaf.node() + " mixes rails where other leaves do not: " + Text.some(leaf.adapters()),
                "Cable the same adapter of each host to this leaf. Otherwise traffic within a rail crosses the spines.",
                List.of(new PortId(leaf.node().guid(), 0)));
        return seats(leaf).anyMatch(seat -> causes.isAsPlanned(seat.port().id()))
                ? finding
                : finding.withAction("Ask which rail {} is for, and cable that adapter of each of its hosts to it.");
    }

    private static Finding astray(List<Rails.Stray> cluster, Rails rails) {
        Map<PortId, FarEnd> expected = new HashMap<>();
        for (Rails.Stray stray : cluster) {
            rails.straysOf(stray.host()).stream()
                    .filter(other -> stray.rails().contains(other.adapter()))
                    .findFirst()
                    .map(other -> other.seat().adapter())
                    .ifPresent(adapter ->
                            expected.put(stray.seat().port().id(), FarEnd.of(adapter.node(), adapter.number())));
        }
        boolean isSwap = cluster.size() == 2
                && expected.size() == 2
                && cluster.get(0).host().equals(cluster.get(1).host());
        return new Finding(
                        Severity.WARNING,
                        "Rails are mixed: "
                                + cluster.stream()
                                        .limit(4)
                                        .map(Rails.Stray::toString)
                                        .collect(Collectors.joining("; "))
                                + (cluster.size() > 4 ? "; and " + (cluster.size() - 4) + " more" : ""),
                        (isSwap ? swap(cluster) : "Move each cable to a leaf of its adapter's rail")
                                + ". If the cables are right, the host numbers its adapters differently.",
                        cluster.stream()
                                .flatMap(stray -> Stream.of(
                                        stray.seat().port(), stray.seat().adapter()))
                                .map(Port::id)
                                .toList())
                .expecting(expected);
    }

    private static String swap(List<Rails.Stray> pair) {
        return "On " + pair.get(0).host().name() + ", swap the plugs in "
                + Text.all(pair.stream().map(Rails.Stray::adapter).toList());
    }
}
