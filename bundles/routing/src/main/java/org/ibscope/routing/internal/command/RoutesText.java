package org.ibscope.routing.internal.command;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.graph.SilentSwitches;
import org.ibscope.mad.NodeType;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.analysis.Traffic;
import org.ibscope.routing.internal.check.CreditLoopCheck;
import org.ibscope.routing.internal.check.RoutingCheck;
import org.ibscope.util.Text;

/** The report of the routes command for people: the verdict, the findings, then the figures. */
final class RoutesText {
    private static final int FINDINGS_SHOWN = 20, ROWS_SHOWN = 5;

    private final RoutesReport report;
    private final Routing routing;
    private final PrintWriter out;

    RoutesText(RoutesReport report, PrintWriter out) {
        this.report = report;
        this.routing = report.routing();
        this.out = out;
    }

    void print(boolean allLinks, boolean allPairs) {
        verdict();
        some(
                SilentSwitches.describe(report.fabric(), report.gaps()),
                unread -> paragraph("UNREAD", unread.message(), unread.advice()));
        some(report.entries(), this::finding);
        if (allPairs && routing.traffic().unreachable() > 0) {
            out.print("\nPairs that are cut off:\n");
            report.forEachPair((from, to, lid) -> out.print("    " + from + " -> " + to + " (LID " + lid + ")\n"));
        }
        table(
                "Hop counts:",
                "     Pairs  Cables",
                routing.traffic().hops().entrySet().stream()
                        .map(hops -> row("%,10d  %6d", hops.getValue(), hops.getKey())));
        table(
                allLinks
                        ? "Load on the cables between switches:"
                        : "The busiest cables between switches (--links lists all):",
                "     Pairs  Destinations  Cable",
                routing.traffic().loads().stream()
                        .limit(allLinks ? Long.MAX_VALUE : ROWS_SHOWN)
                        .map(load -> row(
                                "%,10d  %,12d  %s -> %s", load.pairs(), load.destinations(), load.from(), load.to())));
        table(
                "The worst imbalances, among a switch's uplinks or its cables to one neighbour, in pairs:",
                "      Most       Least        Mean  Switch",
                routing.imbalances().stream()
                        .limit(ROWS_SHOWN)
                        .map(each -> row(
                                "%,10d  %,10d  %,10.0f  %s: ports %d and %d, of %d",
                                each.most().pairs(),
                                each.least().pairs(),
                                each.mean(),
                                each.most().from().node(),
                                each.most().from().number(),
                                each.least().from().number(),
                                each.cables())));
        out.print("\nCovered:\n");
        report.coverage().forEach(line -> out.print("    " + line + "\n"));
    }

    private <T> void some(List<T> items, Consumer<T> print) {
        items.stream().limit(FINDINGS_SHOWN).forEach(print);
        if (items.size() > FINDINGS_SHOWN) {
            out.print("\n... and " + (items.size() - FINDINGS_SHOWN) + " more (--json lists all)\n");
        }
    }

    private void verdict() {
        Traffic traffic = routing.traffic();
        out.print(row(
                        "%,d of %s can reach each other, among %s on %s",
                        traffic.reachable(),
                        Text.count(traffic.pairs(), "pair"),
                        Text.count(routing.hosts(), "host port"),
                        Text.count(report.fabric().nodes(NodeType.SWITCH).size(), "switch"))
                + (traffic.unreachable() == 0 ? "" : row("; %,d cannot", traffic.unreachable()))
                + (traffic.unknown() == 0 ? "" : row("; for %,d it is not known", traffic.unknown())) + ".\n");
        if (!report.gaps().isEmpty()) {
            out.print("INCOMPLETE: what could not be read may hide faults.\n");
            return;
        }
        if (report.status(CreditLoopCheck.ID) == Status.PASSED) {
            out.print(
                    report.entries().isEmpty() && report.status(RoutingCheck.ID) == Status.PASSED
                            ? "No routing fault and no credit loop.\n"
                            : "No credit loop.\n");
        }
        report.unproven().forEach(line -> out.print("UNPROVEN " + Text.printable(line) + "\n"));
    }

    private void finding(RoutesReport.Entry entry) {
        Finding finding = entry.finding();
        String label = finding.severity().name() + " " + entry.check();
        if (entry.check().equals(CreditLoopCheck.ID)) {
            out.print("\n" + label + ": " + routing.creditLoops().headline() + ":\n");
            routing.creditLoops().cables(report.fabric()).forEach(cable -> out.print("        " + cable + "\n"));
            out.print("    Advice: " + finding.advice() + "\n");
        } else {
            paragraph(label, finding.message(), finding.advice());
        }
    }

    private void paragraph(String label, String message, String advice) {
        out.print("\n" + label + ": " + Text.printable(message) + "\n    Advice: " + advice + "\n");
    }

    private void table(String title, String heading, Stream<String> rows) {
        String body = rows.map(row -> row + "\n").collect(Collectors.joining());
        if (!body.isEmpty()) {
            out.print("\n" + title + "\n" + heading + "\n" + body);
        }
    }

    private static String row(String format, Object... cells) {
        return String.format(Locale.ROOT, format, cells);
    }
}
