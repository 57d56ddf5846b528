package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Judges each cable's width or speed against what both its ends have enabled, and against its peers. */
abstract class RateCheck<V extends Comparable<V>> implements Check {
    /** "width" or "speed". */
    abstract String noun();

    abstract @Nullable V active(LinkRate rate);

    abstract Set<V> enabled(LinkSettings port);

    abstract Set<V> supported(LinkSettings port);

    /** What to do about a link that could have trained to more. */
    abstract String repair();

    /** Whether nobody would choose this value, however many cables have it. */
    abstract boolean isNeverMeant(V value);

    /** Whether it is a fault that a port supports less than its peers do. */
    abstract boolean blamesHardware();

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.fabric().links().stream().map(Link::rate).anyMatch(rate -> rate != null && active(rate) != null)
                ? Optional.empty()
                : Optional.of("no cable's " + noun() + " is known");
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        for (Peers<V> peers : Peers.<V>of(snapshot.fabric().links(), this::active)) {
            Map<V, List<Link>> heldBackAlike = new TreeMap<>();
            peers.cables().forEach((cable, value) -> {
                V possible = bestEnabled(cable);
                if (possible == null || possible.compareTo(value) <= 0) {
                    againstPeers(cable, value, peers).ifPresent(findings::add);
                } else if (peers.share(value) && !isNeverMeant(value)) {
                    heldBackAlike
                            .computeIfAbsent(value, unused -> new ArrayList<>())
                            .add(cable);
                } else {
                    findings.add(Finding.on(
                            cable,
                            Severity.WARNING,
                            "runs at " + value + ", but both ends have " + possible + " enabled",
                            repair()));
                }
            });
            heldBackAlike.forEach(
                    (value, cables) -> findings.add(
                            Finding.on(
                                    cables.get(0),
                                    Severity.INFO,
                                    "this and " + Text.count(cables.size() - 1, "cable") + " like it run at " + value
                                            + ", though their ends have more enabled",
                                    "So many alike are probably as they were bought. If not, compare the cables' rating with the ports'.")));
        }
        return findings;
    }

    private Optional<Finding> againstPeers(Link cable, V value, Peers<V> peers) {
        if (!peers.outdo(value) || (!isNeverMeant(value) && peers.areAlikeOnItsSwitch(cable, value))) {
            return Optional.empty();
        }
        List<Port> unable = cappedAt(cable, value, this::supported);
        if (!unable.isEmpty() && !blamesHardware() && !isNeverMeant(value)) {
            return Optional.empty();
        }
        List<Port> unwilling = cappedAt(cable, value, this::enabled);
        String advice = repair();
        if (!unable.isEmpty()) {
            advice = "No higher " + noun() + " is supported at " + names(unable)
                    + ". Compare the part and its firmware with the others', and the cable's rating too.";
        } else if (!unwilling.isEmpty()) {
            advice = "No higher " + noun() + " is enabled at " + names(unwilling)
                    + ". Unless that is meant, enable it there (ibportstate) and reset the port.";
        }
        return Optional.of(Finding.on(
                cable,
                Severity.WARNING,
                "runs at " + value + ", below " + peers.betterThan(value) + " of the " + peers.others()
                        + " other cables between such devices",
                advice));
    }

    private @Nullable V bestEnabled(Link cable) {
        LinkSettings near = cable.a().settings();
        LinkSettings far = cable.b().settings();
        return near == null || far == null
                ? null
                : enabled(near).stream()
                        .filter(enabled(far)::contains)
                        .max(Comparator.naturalOrder())
                        .orElse(null);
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
