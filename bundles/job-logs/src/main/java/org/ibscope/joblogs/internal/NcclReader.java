package org.ibscope.joblogs.internal;

import static org.ibscope.joblogs.internal.Patterns.find;

import java.util.List;
import java.util.regex.Pattern;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.jobs.log.LogReader;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The lines of NCCL from 2.3 on, and of its network plugins. */
@Component
public final class NcclReader implements LogReader {
    private static final String PEER = "from peer ", DEVICE = " hca ";
    private static final List<String> FLUSHES =
            List.of(" with status=5 ", " with error 5,", " with status=IBV_WC_WR_FLUSH_ERR(");
    private static final Pattern STATUS = Pattern.compile(" with (?:error |status=(?:\\w+\\()?)(\\d{1,9})"),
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
        String host = host(line);
        String message = line.substring(start);
        CompletionStatus status = status(message);
        if (status != null) {
            boolean isRoce = status.kind() != Kind.FLUSH && message.contains(" localGid ");
            return List.of(new LogEntry(
                    isRoce ? Kind.ROCE_ERROR : status.kind(), host, device(message), peer(message), status.words()));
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

    // A storm of flushes can be most of a log, and patterns would read it ten times slower than what follows.

    private static @Nullable CompletionStatus status(String message) {
        int at = message.indexOf(" with ");
        for (String flush : FLUSHES) {
            if (message.startsWith(flush, at)) {
                return CompletionStatus.of(5);
            }
        }
        String number = find(STATUS, message);
        return number.isEmpty() ? null : CompletionStatus.of(Integer.parseInt(number));
    }

    /** Of the first "HOST:PID:TID [GPU]". */
    private static String host(String line) {
        for (int gpu = line.indexOf(" ["); gpu >= 0; gpu = line.indexOf(" [", gpu + 1)) {
            int end = colonBeforeNumber(line, colonBeforeNumber(line, gpu)), start = end;
            while (start > 0 && isInName(line.charAt(start - 1))) {
                start--;
            }
            // A launcher's label can look alike, as in "03:10:12 [7] ".
            if (start < end && line.lastIndexOf(']', gpu + 5) > gpu && !isTime(line, start, end)) {
                return line.substring(start, end);
            }
        }
        return "";
    }

    private static boolean isTime(String line, int start, int end) {
        return Character.isDigit(line.charAt(start))
                && line.substring(start, end).matches("(\\d{4}-\\d\\d-\\d\\dT)?\\d\\d?");
    }

    /** Where ":123" starts, if it ends at {@code end}. Otherwise -1. */
    private static int colonBeforeNumber(String line, int end) {
        int at = end - 1;
        while (at >= 0 && Character.isDigit(line.charAt(at))) {
            at--;
        }
        return at >= 0 && at < end - 1 && line.charAt(at) == ':' ? at : -1;
    }

    private static String peer(String message) {
        int label = message.indexOf(PEER), end = label + PEER.length();
        while (label >= 0 && end < message.length() && message.charAt(end) > ' ' && message.charAt(end) != '<') {
            end++;
        }
        return label < 0 ? "" : message.substring(label + PEER.length(), end);
    }

    private static String device(String message) {
        int label = message.indexOf(DEVICE), end = label + DEVICE.length();
        while (label >= 0 && end < message.length() && isInName(message.charAt(end))) {
            end++;
        }
        return label < 0 ? "" : message.substring(label + DEVICE.length(), end);
    }

    private static boolean isInName(char each) {
        return (each < 128 && Character.isLetterOrDigit(each)) || each == '_' || each == '.' || each == '-';
    }
}
