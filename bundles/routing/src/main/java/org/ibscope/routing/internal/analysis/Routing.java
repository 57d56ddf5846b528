package org.ibscope.routing.internal.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.mad.MadException;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The analysis of a fabric's tables. It works by destination, so it costs the switches times the LIDs, not the pairs. */
public final class Routing {
    /** Why nothing is judged if it {@link #lacksHosts}. */
    public static final String NO_HOSTS = "there are no two hosts on switches, so there is no route to follow";

    private static final Logger LOG = LoggerFactory.getLogger(Routing.class);

    private final NumberedFabric network;
    private final Tables tables;
    private final AdaptiveSwitches adaptive;
    private final Traffic traffic;
    private final List<Finding> findings;
    private final List<Gap> gaps;
    private final CreditLoops creditLoops;
    private final RouteCoverage coverage;

    /** @param lanes is asked only if the routes alone show a credit loop; null for saved tables */
    public Routing(Fabric fabric, Tables tables, AdaptiveSwitches adaptive, @Nullable LaneSource lanes) {
        long began = System.nanoTime();
        this.tables = tables;
        this.adaptive = adaptive;
        network = new NumberedFabric(fabric);
        gaps = new ArrayList<>(tables.gaps());
        if (network.size() > 0 && network.lids.highest() == 0) {
            gaps.add(new Gap(
                    List.of(),
                    "no port has a LID, so no route can be followed",
                    "Start a subnet manager. A saved topology must have been taken while one ran."));
        }
        traffic = new Traffic(network);
        coverage = new RouteCoverage(network, tables);
        RouteFaults faults = new RouteFaults(network);
        BufferDependencies dependencies = new BufferDependencies(network);
        GroupFaults groups = new GroupFaults(network, adaptive);
        forEachLid(groups, dependencies::addOnOneLane, traffic::load, (fixed, spread) -> {
            traffic.count(fixed, spread);
            faults.add(fixed, spread);
            coverage.add(fixed);
            coverage.add(spread);
        });
        findings = Stream.of(
                        faults.findings(groups),
                        groups.findings(),
                        new MulticastTrees(network, tables.multicast()).findings())
                .flatMap(List::stream)
                .toList();
        CreditLoops found = CreditLoops.of(CreditLoops.Basis.ONE_LANE, network, dependencies.cycle(), 0);
        try {
            found = lanes == null || found.cycle().isEmpty()
                    ? found
                    : new LaneSearch(network, flows(), lanes).run(dependencies);
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            gaps.add(new Gap(
                    List.of(),
                    "the service levels and lanes could not be read (" + e.getMessage() + ")",
                    "See that the subnet manager is running, and run again."));
        }
        creditLoops = found;
        LOG.info(
                "Analysed the routes of {} switches in {} ms", network.size(), (System.nanoTime() - began) / 1_000_000);
    }

    /**
     * Follows the static ports to each LID, and the groups once for each case.
     *
     * @param everyWay gets all the ways that packets may take
     * @param loaded gets those that share the load, with the number of their LIDs
     * @param eachLid gets a LID's static ways, and its adaptive ones without the members at fault. Without groups both are the same
     */
    private void forEachLid(
            GroupFaults groups,
            Consumer<RoutesToLid> everyWay,
            ObjIntConsumer<RoutesToLid> loaded,
            BiConsumer<RoutesToLid, RoutesToLid> eachLid) {
        RoutesToLid fixed = ways(tables), spread = ways(adaptive.over(tables));
        List<List<Integer>> cases = levelMasks().allMatch(mask -> mask == 0)
                ? IntStream.rangeClosed(1, fixed.top()).mapToObj(List::of).toList()
                : LidCases.of(network, adaptive.over(tables), fixed.top());
        for (List<Integer> lids : cases) {
            int first = lids.get(0);
            boolean hasGroup = network.destination(first) != null && groups.hasGroup(first);
            if (hasGroup) {
                spread.growIntoLoops(first);
                everyWay.accept(spread);
                spread.growWithout(first, groups.add(spread, lids));
                loaded.accept(spread, lids.size());
            }
            for (int lid : lids) {
                fixed.grow(lid);
                everyWay.accept(fixed);
                if (hasGroup) {
                    spread.aimAt(lid);
                } else {
                    loaded.accept(fixed, 1);
                }
                eachLid.accept(fixed, hasGroup ? spread : fixed);
            }
        }
    }

    private RoutesToLid ways(Forwarding forwarding) {
        return new RoutesToLid(network, forwarding, tables.top());
    }

    private IntStream levelMasks() {
        return network.switches.stream().mapToInt(adaptive::serviceLevels);
    }

    /** Any service level may take the static ports, since not every transport is routed adaptively. */
    private List<LaneSearch.Flow> flows() {
        LaneSearch.Flow fixed = new LaneSearch.Flow(ways(tables), AdaptiveSwitches.ALL_LEVELS, false);
        int levels = levelMasks().reduce(0, (one, other) -> one | other);
        return levels == 0
                ? List.of(fixed)
                : List.of(new LaneSearch.Flow(ways(adaptive.over(tables)), levels, true), fixed);
    }

    private Routing(Routing other, AdaptiveSwitches adaptive, CreditLoops creditLoops) {
        network = other.network;
        tables = other.tables;
        this.adaptive = adaptive;
        traffic = other.traffic;
        findings = other.findings;
        gaps = other.gaps;
        coverage = other.coverage;
        this.creditLoops = creditLoops;
    }

    /** The same with what an earlier search of the lanes came to. */
    public Routing with(CreditLoops known) {
        return new Routing(this, adaptive, known);
    }

    /** An analysis of static tables alone, with what has since been read of the switches' states. */
    public Routing with(AdaptiveSwitches states) {
        return new Routing(this, states.withoutTables(), creditLoops);
    }

    public AdaptiveSwitches adaptive() {
        return adaptive;
    }

    public Tables tables() {
        return tables;
    }

    public int lowestLid() {
        return network.lids.lowest();
    }

    public Traffic traffic() {
        return traffic;
    }

    /** What is wrong with the unicast routes and the multicast trees. */
    public List<Finding> findings() {
        return findings;
    }

    public CreditLoops creditLoops() {
        return creditLoops;
    }

    /** What {@link #findings} rest on. */
    public Coverage routeCoverage() {
        return coverage.routes(adaptive);
    }

    /** What {@link #creditLoops} rests on. */
    public Coverage creditLoopCoverage() {
        Evidence whole = Evidence.JUDGED;
        if (creditLoops.cycle().isEmpty() && traffic.reachable() == 0) {
            whole = Evidence.missing("no route between two hosts is complete", "Fix the routes first.");
        } else if (creditLoops.cycle().isEmpty() && creditLoops.pathless() > 0) {
            // Lanes are read only where the routes alone close a loop.
            whole = Evidence.missing(
                    "the routes close a loop unless lanes break it up, and the subnet manager gave no path for "
                            + Text.count(creditLoops.pathless(), "pair") + " of hosts",
                    "Run it on a host that is a full member of every partition.");
        }
        return coverage.creditLoops(adaptive, whole);
    }

    /** Whether there are no two hosts to follow a route between, not even ones that are left out. */
    public boolean lacksHosts() {
        return hosts() + network.leftOut.size() < 2;
    }

    /** What could not be read, beyond the fabric's own gaps. */
    public List<Gap> gaps() {
        return Collections.unmodifiableList(gaps);
    }

    public List<Imbalance> imbalances() {
        return Imbalance.among(traffic.loads(), network.fabric);
    }

    /** How many ports of adapters and routers were analysed. */
    public int hosts() {
        return network.hostCount();
    }

    /** Those that were not, since they are not Active or have no LID of their own. */
    public List<Port> leftOut() {
        return Collections.unmodifiableList(network.leftOut);
    }

    /** Empty if no multicast table was read. */
    public OptionalInt multicastGroups() {
        return tables.multicast().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of((int) tables.multicast().values().stream()
                        .flatMap(table -> table.mlids().stream())
                        .distinct()
                        .count());
    }

    /** Hands over each host that cannot reach another, with the other's LID. There may be millions. */
    public void forEachUnreachable(ObjIntConsumer<Port> pair) {
        forEachLid(new GroupFaults(network, adaptive), ways -> {}, (ways, lids) -> {}, (ways, spread) -> {
            for (int at = 0; ways.leadsToHost() && at < network.size(); at++) {
                if (ways.outcome[at].orWorse(spread.outcome[at]).compareTo(RouteOutcome.UNKNOWN) > 0) {
                    ways.sources(at).forEach(host -> pair.accept(host, ways.lid));
                }
            }
        });
    }
}
