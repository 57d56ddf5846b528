package org.ibscope.discovery.internal.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;

/** What a scan has failed to read, to be asked again or, in the end, reported. */
final class ScanFailures {
    static final String KEY_ADVICE =
            "If the subnet uses M_Keys, give them with --keys or -y: a node also stays silent when the key is wrong.";

    private final List<Miss> misses = new ArrayList<>();

    /** What a failure costs. */
    enum Loss {
        /** Whatever is behind the port. */
        NEIGHBOR,
        /** One attribute of a node that is known. */
        ATTRIBUTE,
        /** Nothing that makes the scan incomplete. */
        OPTIONAL
    }

    private record Miss(SeenPort where, Loss loss, String cause, Runnable again) {
        /** A cable that fails from one end may since have been found from the other. */
        boolean stands() {
            return loss != Loss.NEIGHBOR || where.peer == null;
        }
    }

    void add(SeenPort where, Loss loss, String cause, Runnable again) {
        misses.add(new Miss(where, loss, cause, again));
    }

    boolean any(boolean optionalToo) {
        return misses.stream().anyMatch(miss -> miss.stands() && (optionalToo || miss.loss != Loss.OPTIONAL));
    }

    void askAgain(boolean optionalToo) {
        List<Miss> due = List.copyOf(misses);
        misses.clear();
        due.stream()
                .filter(miss -> miss.stands() && (optionalToo || miss.loss != Loss.OPTIONAL))
                .forEach(miss -> miss.again.run());
    }

    /** One gap for each port with nothing known behind it, and one for each node that was read in part. */
    List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        Map<SeenNode, List<Miss>> partial = new LinkedHashMap<>();
        for (Miss miss : misses) {
            if (miss.loss == Loss.ATTRIBUTE) {
                partial.computeIfAbsent(miss.where.node, unused -> new ArrayList<>())
                        .add(miss);
            } else if (miss.loss == Loss.NEIGHBOR && miss.stands()) {
                gaps.add(new Gap(
                        List.of(miss.where.id()),
                        "the link is up, but what is behind it could not be read (" + miss.cause + ")",
                        "If a longer --timeout does not help, see whether the device on this port has hung, and reset it. "
                                + KEY_ADVICE,
                        Gap.Cause.SILENT_NEIGHBOR));
            }
        }
        partial.forEach(
                (node, own) -> gaps.add(
                        new Gap(
                                whereabouts(node),
                                "it answered only in part (" + own.get(0).cause
                                        + (own.size() > 1 ? ", and " + (own.size() - 1) + " more" : "") + ")",
                                "Run again with a longer --timeout. If that does not help, the node's management agent is stuck or its cable loses packets.")));
        gaps.sort(Comparator.comparing(gap -> gap.ports().get(0)));
        return gaps;
    }

    /** The switch port that a node hangs on, then the node. */
    private static List<PortId> whereabouts(SeenNode node) {
        PortId whole = new PortId(node.guid, 0);
        SeenPort exit = node.way.exit();
        return exit == null ? List.of(whole) : List.of(exit.id(), whole);
    }
}
