package org.ibscope.routing.internal.analysis;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * Which switches route adaptively, as far as an analysis knows.
 *
 * @param read null if the switches were not asked. Then a model that does so by default may
 */
public record AdaptiveSwitches(@Nullable AdaptiveRouting read) {
    public static final AdaptiveSwitches NOT_ASKED = new AdaptiveSwitches(null);
    public static final AdaptiveSwitches NONE = new AdaptiveSwitches(new AdaptiveRouting(Map.of()));

    static final int ALL_LEVELS = 0xffff;

    /** Whether it is known that none does. */
    public boolean areAllStatic() {
        return read != null && !read.isInUse();
    }

    /** For static tables from a file, which may be of another time than the groups. */
    public AdaptiveSwitches withoutTables() {
        return read == null
                ? this
                : new AdaptiveSwitches(new AdaptiveRouting(read.switches().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                each -> new AdaptiveRouting.OfSwitch(
                                        each.getValue().state(),
                                        each.getValue().serviceLevels(),
                                        null,
                                        each.getValue().problem())))));
    }

    /** Null for a switch that is known to route statically, or that was not asked. */
    private AdaptiveRouting.@Nullable OfSwitch own(Node theSwitch) {
        AdaptiveRouting.OfSwitch own = read == null ? null : read.switches().get(theSwitch.guid());
        return own == null || own.state() == AdaptiveRouting.State.OFF ? null : own;
    }

    /** Whether a switch could route adaptively, and said that it does not. */
    public boolean isOff(Node theSwitch) {
        return read != null && read.switches().containsKey(theSwitch.guid()) && own(theSwitch) == null;
    }

    /** Null unless the switch routes by one, and it was read. */
    public @Nullable AdaptiveTable table(Node theSwitch) {
        AdaptiveRouting.OfSwitch own = own(theSwitch);
        return own == null ? null : own.table();
    }

    /** A mask of the service levels that follow its groups. */
    public int serviceLevels(Node theSwitch) {
        AdaptiveRouting.OfSwitch own = own(theSwitch);
        return own == null || own.table() == null ? 0 : own.serviceLevels();
    }

    /** The groups where there are any, and the static tables elsewhere. */
    public Forwarding over(Forwarding fixed) {
        return node -> serviceLevels(node) == 0 ? fixed.of(node) : Objects.requireNonNull(table(node));
    }

    /** Whether all the ports that a packet may take at a switch are known, given its static table. */
    public Evidence evidence(Node theSwitch) {
        if (read == null && AnalysisLimits.isQuantum(theSwitch)) {
            return Evidence.missing(
                    "such a switch routes adaptively by default, and only its static table is known",
                    "Read the live fabric, or a snapshot that was saved with --routes. If adaptive routing is off, add --static-routing.");
        }
        AdaptiveRouting.OfSwitch own = own(theSwitch);
        if (own == null || own.table() != null) {
            return Evidence.JUDGED;
        }
        String state =
                own.state() == AdaptiveRouting.State.ON ? "adaptive routing is on" : "adaptive routing may be on";
        return own.problem().isEmpty()
                ? Evidence.missing(
                        state + ", and only the static table is known",
                        "Read the live tables, or a snapshot that was saved with --routes.")
                : Evidence.missing(
                        state + ", but " + own.problem(),
                        read != null
                                        && read.switches().values().stream()
                                                .allMatch(each -> each.state() == AdaptiveRouting.State.UNREAD)
                                ? "If adaptive routing is off, add --static-routing."
                                : "");
    }

    /** What the analysis covered of it, in a sentence. */
    public String coverage(Fabric fabric) {
        List<Node> switches = fabric.nodes(NodeType.SWITCH);
        long followed = switches.stream().filter(node -> table(node) != null).count();
        long unread = switches.stream()
                .filter(node -> evidence(node).kind() == Evidence.Kind.MISSING)
                .count();
        if (followed + unread == 0) {
            return read == null ? "Static tables say nothing of adaptive routing." : "The routes are static.";
        }
        return ((followed == 0
                                ? ""
                                : "Adaptive routing was followed on " + Text.count(followed, "switch")
                                        + ", and the static ports too. The load is spread evenly over each group. ")
                        + (unread == 0
                                ? ""
                                : "Adaptive routing was not analysed on " + Text.count(unread, "switch") + "."))
                .strip();
    }
}
