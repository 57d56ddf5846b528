package org.ibscope.repair.internal.isolate;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;

/** What isolate --list prints. */
final class IsolationList {
    private IsolationList() {}

    static void print(List<Isolation> all, boolean asJson, PrintWriter out) {
        if (asJson) {
            Json.report().put("isolations", all.stream().map(Isolation::json)).print(out);
            return;
        }
        if (all.isEmpty()) {
            out.print("No cable is isolated.\n");
            return;
        }
        DateTimeFormatter clock =
                DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT).withZone(ZoneId.systemDefault());
        TextTable table = new TextTable(column -> false);
        table.add(List.of("Disabled port", "Far end", "Serial", "Since", "By", "Reason"));
        all.forEach(each -> table.add(Stream.of(
                        each.near().toString(),
                        Objects.toString(each.far(), "unknown"),
                        each.serials(),
                        clock.format(each.time()),
                        each.user(),
                        each.reason() + (each.isBusy(Instant.now()) ? " (a command is working on it)" : ""))
                .map(Text::printable)
                .toList()));
        table.print(out);
    }
}
