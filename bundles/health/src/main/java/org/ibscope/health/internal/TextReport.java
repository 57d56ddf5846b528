package org.ibscope.health.internal;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.util.Text;

/** A report for people: the verdict, then the findings, worst first, then what each check came to. */
final class TextReport {
    private static final int PORTS_SHOWN = 4, FINDINGS_SHOWN = 20, NOTES_SHOWN = 5;
    private static final String INDENT = "    ";

    /** A terminal's codes. */
    private static final String RED = "1;31", YELLOW = "1;33", GREEN = "1;32", CYAN = "36", FAINT = "2";

    private final Report report;
    private final Fabric fabric;
    private final PortLabels labels;
    private final PrintWriter out;
    private final boolean colour;

    TextReport(Report report, PrintWriter out, boolean colour) {
        this.report = report;
        this.fabric = report.snapshot().fabric();
        this.labels = PortLabels.of(report.snapshot());
        this.out = out;
        this.colour = colour;
    }

    private static boolean wantsColour(Invocation call) {
        return call.streams().outIsTerminal() && !call.setting("colour").equals(Optional.of("false"));
    }

    /** With several subnets, a verdict of them all comes first. */
    static void print(Reports reports, Invocation call, boolean all) {
        if (reports.areSeveral()) {
            call.out().print(Text.printable(reports.verdict()) + ".\n");
        }
        reports.bySubnet().forEach((name, report) -> {
            if (reports.areSeveral()) {
                call.out().print(Text.heading("Subnet " + name));
            }
            new TextReport(report, call.out(), wantsColour(call)).print(all);
        });
    }

    private void print(boolean all) {
        boolean complete = report.snapshot().complete();
        line(paint(
                report.count(Severity.ERROR) > 0 || !complete
                        ? RED
                        : report.exitStatus() == IbCommand.CLEAN ? GREEN : YELLOW,
                report.verdict() + "."));
        if (!complete) {
            line(paint(RED, "INCOMPLETE") + ": part of the fabric could not be read, and may hide more.");
        }
        report.snapshot().notes().forEach(note -> line("Note: " + Text.printable(note)));
        report.entries().stream()
                .collect(Collectors.groupingBy(
                        entry -> List.of(entry.finding().severity(), entry.check()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(group -> findings(group, all));
        unread();
        line("");
        OutcomeLines.of(report).forEach(text -> line(Text.printable(text)));
        long accepted = report.outcomes().stream()
                .mapToLong(outcome -> outcome.accepted().size())
                .sum();
        if (accepted > 0) {
            line("accepted " + Text.count(accepted, "finding") + ", which --json lists");
        }
    }

    /** Those of one check and severity. Findings in a row that have the same advice share it. */
    private void findings(List<Report.Entry> group, boolean all) {
        Severity severity = group.get(0).finding().severity();
        int shown =
                all ? group.size() : Math.min(group.size(), severity == Severity.INFO ? NOTES_SHOWN : FINDINGS_SHOWN);
        String label = paint(
                severity == Severity.ERROR ? RED : severity == Severity.WARNING ? YELLOW : CYAN,
                severity.name() + " " + group.get(0).check());
        boolean advised = true;
        for (int i = 0; i < shown; i++) {
            Finding finding = group.get(i).finding();
            line((advised ? "\n" : "") + label + ": " + Text.printable(finding.message()));
            if (!finding.ports().isEmpty()) {
                line(INDENT
                        + paint(
                                FAINT,
                                "Where: "
                                        + finding.ports().stream()
                                                .limit(PORTS_SHOWN)
                                                .map(this::address)
                                                .collect(Collectors.joining(", "))
                                        + (finding.ports().size() > PORTS_SHOWN ? ", ... (--json lists all)" : "")));
            }
            advised = i + 1 == shown
                    || !group.get(i + 1).finding().adviceInReport().equals(finding.adviceInReport());
            if (advised) {
                line(INDENT + "Advice: " + Text.printable(finding.adviceInReport()));
            }
        }
        if (shown < group.size()) {
            line(INDENT + "... and " + (group.size() - shown) + " more like these (--all lists them)");
        }
    }

    /** The gaps that no finding stands for, so that a run never is incomplete without saying where. */
    private void unread() {
        List<Finding> findings =
                report.entries().stream().map(Report.Entry::finding).toList();
        Set<String> messages = findings.stream().map(Finding::message).collect(Collectors.toSet());
        Set<PortId> silent = report.outcomes().stream()
                .filter(outcome -> outcome.traits().harm() == Finds.Harm.UNREACHABLE)
                .flatMap(outcome -> outcome.findings().stream())
                .flatMap(finding -> finding.ports().stream())
                .collect(Collectors.toSet());
        List<String> lines = report.snapshot().distinctGaps().stream()
                .filter(gap -> gap.cause() != Gap.Cause.SILENT_NEIGHBOR || !silent.containsAll(gap.ports()))
                .map(fabric::describe)
                .filter(text -> !messages.contains(text))
                .toList();
        if (!lines.isEmpty()) {
            line("\nAlso unread:");
            lines.stream().limit(NOTES_SHOWN).forEach(text -> line(INDENT + Text.printable(text)));
            if (lines.size() > NOTES_SHOWN) {
                line(INDENT + "... and " + (lines.size() - NOTES_SHOWN) + " more (--json lists all)");
            }
        }
    }

    /** What the next command needs, since descriptions repeat. */
    private String address(PortId id) {
        Port port = fabric.port(id);
        StringJoiner more = new StringJoiner(", ", " (", ")").setEmptyValue("");
        labels.at(id).ifPresent(label -> more.add("cage " + label));
        if (port != null && port.lid().isUnicast()) {
            more.add("LID " + port.lid());
        }
        return (id.port() == 0 ? id.node() : id) + more.toString();
    }

    private String paint(String code, String text) {
        return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    private void line(String text) {
        out.print(text + "\n");
    }
}
