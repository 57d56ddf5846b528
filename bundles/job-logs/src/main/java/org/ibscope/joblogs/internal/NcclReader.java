package org.ibscope.joblogs.internal;

import static org.ibscope.joblogs.internal.Patterns.find;

import java.util.List;
import java.util.regex.Pattern;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.jobs.log.LogReader;
import org.osgi.service.component.annotations.Component;

/** The lines of NCCL from 2.3 on, and of its network plugins. */
@Component
public final class NcclReader implements LogReader {
    private static final Pattern HOST = Pattern.compile("(?<![\\w.-])(\\w[\\w.-]*+):\\d++:\\d++ \\[-?\\d+\\] "),
            STATUS = Pattern.compile(" with (?:error |status=(?:\\w+\\()?)(\\d{1,9})"),
            PEER = Pattern.compile("from peer ([^\\s<]+)"),
            DEVICE = Pattern.compile(" hca ([\\w.-]+)"),
            EVENT_DEVICE = Pattern.compile("NET/IB\\w* ?: ?([\\w.-]+:\\d{1,3}) "),
            OWN_ADDRESS = Pattern.compile("OOB [^\\s:]+:([^\\s<]+)");

    @Override
    public String name() {
        return "NCCL";
    }

    @Override
    public List<String> markers() {
        return List.of("Got completion", "Got async", "Got non-fatal", "async fatal event", ": Using [");
    }

    @Override
    public List<LogEntry> read(String line) {
        int start = line.indexOf("NET/IB");
        if (start < 0) {
            return List.of();
        }
        String host = find(HOST, line);
        String message = line.substring(start);
        String number = find(STATUS, message);
        if (!number.isEmpty()) {
            CompletionStatus status = CompletionStatus.of(Integer.parseInt(number));
            boolean isRoce = status.kind() != Kind.FLUSH && message.contains(" localGid ");
            return List.of(new LogEntry(
                    isRoce ? Kind.ROCE_ERROR : status.kind(),
                    host,
                    find(DEVICE, message),
                    find(PEER, message),
                    status.words()));
        }
        String address = find(OWN_ADDRESS, message);
        if (!address.isEmpty()) {
            LogEntry own = new LogEntry(Kind.OWN_ADDRESS, host, "", address, "");
            return message.contains("/RoCE") && !message.matches(".*\\d/IB.*")
                    ? List.of(own, new LogEntry(Kind.ONLY_ROCE, host, "", "", ""))
                    : List.of(own);
        }
        CompletionStatus event = message.contains("async") ? CompletionStatus.ofEvent(message) : null;
        return event == null
                ? List.of()
                : List.of(new LogEntry(event.kind(), host, find(EVENT_DEVICE, message), "", event.words()));
    }
}
