package org.ibscope.nodecheck.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ibscope.command.IbCommand;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** What node-check found, as one line or as JSON. */
final class Verdict {
    /** About what sinfo -R can still show usefully. */
    private static final int LONGEST = 200;

    private record Problem(String check, String message, String advice) {}

    private final List<Problem> problems = new ArrayList<>();
    private final Set<String> unread = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> skipped;

    Verdict(Set<String> skipped) {
        this.skipped = skipped;
    }

    void fail(String check, String message, String advice) {
        if (!skipped.contains(check)) {
            problems.add(new Problem(check, Text.printable(message), advice));
        }
    }

    void unread(String what) {
        unread.add(Text.printable(what));
    }

    void note(String what) {
        notes.add(Text.printable(what));
    }

    /** A fault wins over what was unread, since it is reason enough to drain the host. */
    int exitStatus() {
        return !problems.isEmpty() ? IbCommand.FINDINGS : !unread.isEmpty() ? IbCommand.INCOMPLETE : IbCommand.CLEAN;
    }

    /** {@code summary} is what it says of a healthy host. */
    String line(String summary) {
        List<String> items = !problems.isEmpty()
                ? problems.stream()
                        .map(problem -> problem.message.replaceFirst("\\. [A-Z].*", ""))
                        .toList()
                : !unread.isEmpty() ? List.copyOf(unread) : List.of(summary);
        StringBuilder line = new StringBuilder(
                        !problems.isEmpty() ? "IB FAULT: " : !unread.isEmpty() ? "IB UNKNOWN: " : "IB OK: ")
                .append(items.get(0));
        int shown = 1;
        while (shown < items.size() && line.length() + items.get(shown).length() < LONGEST) {
            line.append("; ").append(items.get(shown++));
        }
        return line
                + (shown < items.size() ? "; " + (items.size() - shown) + " more with --json" : "")
                + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")");
    }

    Json json(String summary) {
        return Json.report()
                .put("complete", unread.isEmpty())
                .put("summary", line(summary))
                .put("notes", notes)
                .put(
                        "findings",
                        problems.stream()
                                .map(problem -> Json.object()
                                        .put("check", problem.check)
                                        .put("message", problem.message)
                                        .put("advice", problem.advice)))
                .put("unread", unread.stream().map(what -> Json.object().put("message", what)));
    }
}
