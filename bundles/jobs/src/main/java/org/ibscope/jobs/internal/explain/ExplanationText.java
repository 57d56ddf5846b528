package org.ibscope.jobs.internal.explain;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.names.HostList;
import org.ibscope.health.Outcome;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;

/** An explanation for people, short enough for a ticket. */
final class ExplanationText {
    private static final int SUSPECTS_SHOWN = 3, CLUES_SHOWN = 3;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("uuuu-MM-dd ", Locale.ROOT),
            CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT),
            ZONE = DateTimeFormatter.ofPattern(" z", Locale.ROOT);

    private final Explanation found;
    private final PrintWriter out;

    ExplanationText(Explanation found, PrintWriter out) {
        this.found = found;
        this.out = out;
    }

    /** "2026-12-29 03:05:00 to 03:15:00 UTC". */
    static String span(TimeRange time) {
        ZonedDateTime since = time.since().atZone(ZoneId.systemDefault()).withNano(0);
        ZonedDateTime until = time.until().atZone(ZoneId.systemDefault()).withNano(0);
        return DAY.format(since)
                + CLOCK.format(since)
                + (since.equals(until)
                        ? ""
                        : " to " + (since.toLocalDate().equals(until.toLocalDate()) ? "" : DAY.format(until))
                                + CLOCK.format(until))
                + ZONE.format(until);
    }

    void print(boolean all) {
        List<Suspect> suspects = found.suspects();
        line(found.job().hosts().job() + ", " + span(found.time()) + ": "
                + (!suspects.isEmpty()
                        ? Text.count(suspects.size(), "suspect")
                                + (suspects.size() == 1 ? "." : ", the likeliest first.")
                        : found.exitStatus() == IbCommand.CLEAN
                                ? "nothing in the fabric explains it."
                                : "no suspect in the part that could be judged."));
        List<Gap> gaps = found.snapshot().distinctGaps();
        gaps.stream()
                .limit(all ? gaps.size() : CLUES_SHOWN)
                .forEach(gap -> line("INCOMPLETE: " + found.snapshot().fabric().describe(gap) + "."));
        Fabric fabric = found.snapshot().fabric();
        if (!all && gaps.size() > CLUES_SHOWN) {
            line("INCOMPLETE: ... and " + (gaps.size() - CLUES_SHOWN) + " more (--all lists them).");
        }
        for (Outcome outcome : found.report().outcomes()) {
            // A check that is unproven only for the gaps above has nothing to add.
            if (!outcome.coverage().unproven().isEmpty()
                    || (outcome.status() == Status.UNPROVEN
                            && outcome.coverage().isWhole())) {
                line("UNPROVEN " + outcome.id() + ": "
                        + outcome.withFindings(List.of(), List.of())
                                .reason(fabric)
                                .orElseThrow());
            }
        }
        int shown = all ? suspects.size() : Math.min(suspects.size(), SUSPECTS_SHOWN);
        for (int i = 0; i < shown; i++) {
            suspect(i + 1, suspects.get(i), all);
        }
        line("");
        if (shown < suspects.size()) {
            line("Less likely (--all lists them): "
                    + suspects.stream()
                            .skip(shown)
                            .collect(Collectors.groupingBy(
                                    each -> each.first().kind(), LinkedHashMap::new, Collectors.counting()))
                            .entrySet()
                            .stream()
                            .map(kind -> kind.getValue() + " " + kind.getKey())
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        found.testimonies().forEach(each -> each.remarks().forEach(this::line));
        line("Placement: " + found.placement() + ".");
        line("Paths: " + Text.count(found.job().cables().size(), "cable") + ", found "
                + found.job().paths().basis() + ".");
        found.snapshot().notes().stream()
                .filter(note -> !note.equals(found.job().describe()))
                .forEach(note -> line("Note: " + note));
        String skipped = found.report().outcomes().stream()
                .filter(outcome -> outcome.status() == Status.SKIPPED)
                .map(Outcome::id)
                .collect(Collectors.joining(", "));
        if (!skipped.isEmpty()) {
            line("Not looked at (--json says why): " + skipped + ".");
        }
        line("Looked at: " + found.lookedAt() + ". Judged in full: "
                + found.coverage().share() + ".");
    }

    private void suspect(int rank, Suspect suspect, boolean all) {
        line("");
        line(rank + ". " + suspect.first().message() + ".");
        // A fall shows in the link's state, in a counter at each end and in a finding.
        Clue fall = suspect.clues().stream().filter(this::isFall).findFirst().orElse(null);
        suspect.clues().stream()
                .filter(clue -> all || !isFall(clue) || clue.equals(fall))
                .skip(1)
                .limit(all ? Long.MAX_VALUE : CLUES_SHOWN - 1)
                .forEach(clue -> line("   Also: "
                        + clue.wording().at(suspect.first().wording().place()) + "."));
        line("   When: " + span(suspect.time())
                + (suspect.hosts().isEmpty() ? "" : ". Hosts: " + HostList.compress(suspect.hosts())));
        line("   Do: " + suspect.first().advice());
    }

    private boolean isFall(Clue clue) {
        CheckTraits check = found.checks().getOrDefault(clue.kind(), CheckTraits.UNKNOWN);
        return clue.kind().equals("link-down")
                || (check.harm() == Finds.Harm.LINK_DOWN && check.mayFind(Finds.Kind.CABLE));
    }

    private void line(String text) {
        out.print(Text.printable(text) + "\n");
    }
}
