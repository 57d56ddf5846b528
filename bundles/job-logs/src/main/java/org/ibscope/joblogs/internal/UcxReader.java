package org.ibscope.joblogs.internal;

import static org.ibscope.joblogs.internal.Patterns.find;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.jobs.log.LogReader;
import org.osgi.service.component.annotations.Component;

/** The lines of UCX, which most MPI libraries use. */
@Component
public final class UcxReader implements LogReader {
    /** A short PID is padded. A pasted line may have lost its first bracket. */
    private static final Pattern HOST =
            Pattern.compile("(?<![\\w.-])([\\d._-]*+[A-Za-z][\\w.-]*+):\\d++ *:\\w++(?: *: *\\d++)? *\\]");

    private static final Pattern
            FAILURE =
                    Pattern.compile(
                            "(?<![A-Za-z])((?:[A-Z][a-z]|RNR|WR)[A-Za-z -]{0,60}) on ([\\w.-]+:\\d{1,3})/(IB|RoCE) \\(synd "),
            OLD_FAILURE = Pattern.compile("Error on ([\\w.-]+:\\d{1,3}) QP \\S+ wqe\\S+ ([^(]{1,60})\\(synd "),
            VERBS_FAILURE =
                    Pattern.compile(
                            "(?:[Ss]end|[Rr]eceive) completion with error: ([A-Za-z -]{1,60}?)(?: *[^A-Za-z -]| qpn| *$)"),
            EVENT = Pattern.compile("IB Async event on ([\\w.-]+): (.*)"),
            PORT = Pattern.compile("on port (\\d{1,3})"),
            LID = Pattern.compile("\\[rqpn \\S+ (?:rlid |dlid=)(\\d{1,5})\\b");

    @Override
    public String name() {
        return "UCX";
    }

    @Override
    public List<String> markers() {
        return List.of("(synd 0x", "[rqpn 0x", "completion with error:", "IB Async event");
    }

    @Override
    public List<LogEntry> read(String line) {
        // NCCL's storms pass here too, and must not pay for the patterns.
        if (line.contains("NCCL WARN NET/IB")) {
            return List.of();
        }
        Matcher failure = FAILURE.matcher(line);
        if (line.contains("(synd 0x") && failure.find()) {
            return entry(
                    line,
                    CompletionStatus.of(failure.group(1)),
                    failure.group(2),
                    failure.group(3).equals("RoCE"));
        }
        Matcher old = OLD_FAILURE.matcher(line);
        if (line.contains("Error on ") && old.find()) {
            return entry(line, CompletionStatus.of(old.group(2)), old.group(1), false);
        }
        if (line.contains("wqe[")) {
            return List.of(new LogEntry(Kind.PEER, find(HOST, line), "", peer(line), ""));
        }
        String words = find(VERBS_FAILURE, line);
        if (!words.isEmpty()) {
            return entry(line, CompletionStatus.of(words), "", false);
        }
        Matcher event = EVENT.matcher(line);
        CompletionStatus status = event.find() ? CompletionStatus.ofEvent(event.group(2)) : null;
        String port = find(PORT, line);
        return status == null
                ? List.of()
                : entry(line, status, event.group(1) + (port.isEmpty() ? "" : ":" + port), false);
    }

    private static List<LogEntry> entry(String line, CompletionStatus status, String device, boolean isRoce) {
        Kind kind = isRoce && status.kind() != Kind.FLUSH ? Kind.ROCE_ERROR : status.kind();
        return List.of(new LogEntry(kind, find(HOST, line), device, peer(line), status.words()));
    }

    private static String peer(String line) {
        String digits = find(LID, line);
        int lid = digits.isEmpty() ? 0 : Integer.parseInt(digits);
        return lid == 0 ? "" : LogEntry.lid(lid);
    }
}
