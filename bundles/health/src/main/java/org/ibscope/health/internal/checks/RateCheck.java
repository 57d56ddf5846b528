package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.SavedLinks;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.hardware.LinkTraining;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.jspecify.annotations.Nullable;

/** Judges each cable's width or speed against what both its ends have enabled, and against its peers. */
abstract class RateCheck<V extends Comparable<V>> implements Check {
    private static final String RETRAIN =
            "Reseat {} at both ends, and replace it if it still runs below its full rate.";

    /** "width" or "speed". */
    abstract String noun();

    abstract @Nullable V active(LinkRate rate);

    abstract Set<V> enabled(LinkSettings port);

    abstract Set<V> supported(LinkSettings port);

    /** What to do about a link that could have trained to more. */
    abstract String repair();

    /** Whether it is a fault that a port supports less than its peers do. */
    abstract boolean blamesHardware();

    /** Whether a cable's value is no matter of comparison, since the hardware is built to run so. */
    abstract boolean isBuiltSo(Link cable, V value, Planes planes);

    /** What the user expects of every cable. */
    abstract Optional<V> expected(Snapshot snapshot);

    /** Findings that no comparison of values gives. */
    List<Finding> others(Snapshot snapshot) {
        return List.of();
    }

    /** The checks whose findings at a cable that has fallen back are this one's too. */
    Set<String> fallsBackWith() {
        return Set.of();
    }

    /** What the cables in some ports are made for, where that is known. */
    Map<PortId, V> ratings(Snapshot snapshot) {
        return Map.of();
    }

    /** The cables that are at fault by themselves, and those that are slow as their peers are. */
    record Verdicts<V extends Comparable<V>>(
            Map<Link, Finding> faults, SlowAlike<V> alike, Map<Node, Finding> slowSwitches) {}

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.fabric().links().stream().map(Link::rate).anyMatch(rate -> rate != null && active(rate) != null)
                ? Optional.empty()
                : Optional.of("no cable's " + noun() + " is known");
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        boolean isScanned = PortInfos.areIn(snapshot.fabric());
        Evidence unknown = Evidence.missing("its " + noun() + " is not known", "See smpquery portinfo at both ends.");
        return Coverage.ofCables(snapshot.fabric(), cable -> {
            LinkRate rate = cable.rate();
            if (rate == null || active(rate) == null) {
                return unknown;
            }
            return isScanned && (cable.a().settings() == null || cable.b().settings() == null)
                    ? PortInfos.UNREAD
                    : Evidence.JUDGED;
        });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Verdicts<V> verdicts = judge(snapshot);
        List<Finding> findings = new ArrayList<>();
        List<CongestionTree> trees = verdicts.faults.isEmpty() ? List.of() : CongestionTree.all(snapshot);
        verdicts.faults.forEach((cable, finding) -> findings.add(withEffect(finding, cable, trees)));
        findings.addAll(others(snapshot));
        findings.addAll(verdicts.slowSwitches.values());
        expected(snapshot)
                .ifPresentOrElse(
                        wanted -> findings.addAll(
                                BelowExpected.findings(this, wanted, snapshot.fabric(), verdicts.faults.keySet())),
                        () -> findings.addAll(verdicts.alike.findings()));
        return findings;
    }

    Verdicts<V> judge(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        Map<PortId, LinkRate> saved =
                snapshot.get(SavedLinks.class).orElse(SavedLinks.NONE).supported();
        Planes planes = Planes.of(fabric);
        boolean isExpected = expected(snapshot).isPresent();
        Verdicts<V> verdicts =
                new Verdicts<>(new LinkedHashMap<>(), new SlowAlike<>(this, snapshot), new LinkedHashMap<>());
        for (PeerCables<V> peers : PeerCables.<V>of(cables(fabric), this::active)) {
            peers.cables().forEach((cable, value) -> {
                LinkRate stated = saved.get(cable.a().id());
                V possible = stated == null ? LinkTraining.best(cable, this::enabled) : active(stated);
                V enabled = possible == null || possible.compareTo(value) <= 0 ? null : possible;
                if (isBuiltSo(cable, value, planes)) {
                    return;
                }
                if (peers.betterThan(value) == 0
                        && (enabled == null ? LinkTraining.isFallback(value) : peers.others() > 0 || isExpected)) {
                    // The only cables of their kind, so nothing singles one out.
                    verdicts.alike.add(cable, value, true);
                } else if (enabled != null || peers.betterThan(value) > 0) {
                    judge(cable, value, enabled, peers, verdicts);
                }
            });
        }
        return verdicts;
    }

    /** @param enabled what both ends have enabled, if that is more than it runs at */
    private void judge(Link cable, V value, @Nullable V enabled, PeerCables<V> peers, Verdicts<V> verdicts) {
        // Hosts that are named alike say more about what is meant than the model of their adapters does.
        Optional<PeerCables<V>> like = peers.ofLikeHosts(cable);
        Optional<PeerCables<V>> outdoing = like.filter(hosts -> hosts.outdo(value)
                && (peers.isBelowItsHost(cable, value)
                        || hosts.switchWithMostAlike(cable, value).isEmpty()));
        boolean isDesign = !LinkTraining.isFallback(value)
                && outdoing.isEmpty()
                && (peers.share(value)
                        || like.filter(hosts -> hosts.allReach(value) || hosts.share(value))
                                .isPresent());
        if (enabled != null && isDesign) {
            verdicts.alike.add(cable, value, false);
        } else if (enabled != null) {
            verdicts.faults.put(
                    cable,
                    Finding.on(
                                    cable,
                                    Severity.WARNING,
                                    "runs at " + value + ", but both ends "
                                            + (cable.a().settings() == null
                                                    ? "support " + enabled
                                                    : "have " + enabled + " enabled"),
                                    repair())
                            .withAction(RETRAIN));
        } else if (!isDesign && (outdoing.isPresent() || peers.outdo(value))) {
            Optional<Node> alike = peers.switchWithMostAlike(cable, value)
                    .filter(any -> outdoing.isEmpty() && !LinkTraining.isFallback(value));
            if (alike.isEmpty()) {
                (peers.outdo(value)
                                ? againstPeers(cable, value, peers, "between devices of these models")
                                : againstPeers(cable, value, outdoing.orElseThrow(), "of similar hosts"))
                        .ifPresent(finding -> verdicts.faults.put(cable, finding));
            } else if (cable.b().node().isSwitch()) {
                verdicts.slowSwitches.computeIfAbsent(
                        alike.get(),
                        node -> new Finding(
                                Severity.INFO,
                                new Wording(
                                        node,
                                        "all its cables to similar switches run at " + value + ", below "
                                                + peers.betterThan(value) + " others"),
                                "If that is not by design, check the cables' rating and the " + noun()
                                        + "s that this switch has enabled.",
                                List.of(new PortId(node.guid(), 0))));
            }
        }
    }

    static List<Link> cables(Fabric fabric) {
        Planes planes = Planes.of(fabric);
        return fabric.links().stream().filter(link -> !planes.isInternal(link)).toList();
    }

    private static Finding withEffect(Finding finding, Link cable, List<CongestionTree> trees) {
        return trees.stream()
                .filter(congestion -> cable.equals(congestion.bottleneck()))
                .findFirst()
                .map(congestion -> finding.withEvidence(
                                CongestionCheck.ID, "As a result, traffic " + congestion.describe())
                        .explaining(Set.of(CongestionCheck.ID)))
                .orElse(finding);
    }

    /** What a whole cable runs at, which for one with planes need not be what each plane does. */
    @Nullable
    V ofWholeCable(Link link, Planes planes) {
        LinkRate rate = link.rate();
        return rate == null ? null : active(rate);
    }

    private Optional<Finding> againstPeers(Link cable, V value, PeerCables<V> peers, String which) {

        if (!cappedAt(cable, value, this::supported).isEmpty()
                && !blamesHardware()
                && !LinkTraining.isFallback(value)) {
            return Optional.empty();
        }
        return Optional.of(Finding.on(
                        cable,
                        Severity.WARNING,
                        "runs at " + value + ", below " + peers.betterThan(value) + " of the " + peers.others()
                                + " other cables " + which,
                        advice(cable, value))
                .withActions(actions(cable, value)));
    }

    List<Finding.Action> actions(Link cable, V value) {
        return List.of(
                new Finding.Action(
                        null,
                        advice(cable, value).equals(repair())
                                ? RETRAIN
                                : "Compare the type and the rating of {} with the cables next to it, and replace it if it is rated lower."));
    }

    String advice(Link cable, V value) {
        List<Port> unable = cappedAt(cable, value, this::supported);
        if (!unable.isEmpty()) {
            return "No higher " + noun() + " is supported at " + names(unable)
                    + ". Compare the part, its firmware and the cable's rating with the others.";
        }
        List<Port> unwilling = cappedAt(cable, value, this::enabled);
        return unwilling.isEmpty()
                ? repair()
                : "No higher " + noun() + " is enabled at " + names(unwilling)
                        + ". Unless that is intended, enable it there (ibportstate) and reset the port.";
    }

    /** The ends that list nothing better than a value. */
    private List<Port> cappedAt(Link cable, V value, Function<LinkSettings, Set<V>> listed) {
        return cable.ends().stream()
                .filter(port -> {
                    LinkSettings settings = port.settings();
                    return settings != null
                            && listed.apply(settings).stream().allMatch(each -> each.compareTo(value) <= 0);
                })
                .toList();
    }

    private static String names(List<Port> ports) {
        return ports.size() > 1 ? "either end" : ports.get(0).toString();
    }
}
