package org.ibscope.routing.internal.tables;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.smp.LinearForwardingTable;

/** A table in the .fdbs of ibdiagnet or OpenSM. Its heading gives no range, so it is gathered until its end. */
final class FdbsTable {
    static final Pattern HEADING =
            Pattern.compile("dump_ucast_routes:\\s+Switch\\s+(0x\\p{XDigit}{1,16})\\b", Pattern.CASE_INSENSITIVE);

    private static final List<String> PORTS = IntStream.rangeClosed(0, LinearForwardingTable.NO_PORT)
            .mapToObj(port -> String.format(Locale.ROOT, "%03d", port))
            .toList();

    private final Guid guid;
    private final String where;

    /** The LID, the port and the line of each entry. The port is -1 if it cannot be read. */
    private final IntStream.Builder entries = IntStream.builder();

    private int last;

    FdbsTable(Guid guid, String where) {
        this.guid = guid;
        this.where = where;
    }

    /** {@code rest} follows the LID, which is in hex: " : 003  : 01   : yes" with the port in decimal, or " : UNREACHABLE". */
    void take(int lid, String rest, int line) {
        String text = rest.substring(rest.indexOf(':') + 1).stripLeading();
        int port = text.regionMatches(true, 0, "UNREACHABLE", 0, 11)
                ? LinearForwardingTable.NO_PORT
                : text.length() >= 3
                                && (text.length() == 3 || !Character.isDigit(text.charAt(3)))
                                && text.chars().limit(3).allMatch(digit -> digit >= '0' && digit <= '9')
                        ? Integer.parseInt(text, 0, 3, 10)
                        : -1;
        entries.add(lid).add(port).add(line);
        last = Math.max(last, Math.min(lid, Lid.MAX_UNICAST));
    }

    SavedUnicast end(Map<Integer, Guid> owners) {
        SavedUnicast table = new SavedUnicast(new SavedTable.Heading(guid, 0, last, where, false), owners);
        int[] all = entries.build().toArray();
        for (int i = 0; i < all.length; i += 3) {
            table.take(all[i], all[i + 1] >= 0 && all[i + 1] < PORTS.size() ? PORTS.get(all[i + 1]) : "", all[i + 2]);
        }
        return table;
    }
}
