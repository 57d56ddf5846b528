package org.ibscope.repair.internal.isolate;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;
import org.jspecify.annotations.Nullable;

/** What isolate --list prints. */
record IsolationList(List<Isolation> all, List<Trial> trials, List<Subnet> subnets) {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT);

    void print(boolean asJson, PrintWriter out) {
        if (asJson) {
            Json.report()
                    .put("isolations", all.stream().map(each -> each.json().put("subnet", subnet(each))))
                    .put("trials", trials.stream().map(each -> each.json().put("subnet", subnet(each.cable()))))
                    .print(out);
            return;
        }
        if (all.isEmpty()) {
            out.print("No cable is isolated.\n");
        } else {
            isolations(out);
        }
        if (!trials.isEmpty()) {
            TextTable table = new TextTable(column -> false);
            table.add(List.of("On trial", "Far end", "Serial", "Since", "State"));
            trials.forEach(each -> table.add(Stream.of(
                            place(each.cable()),
                            Objects.toString(each.cable().far(), "unknown"),
                            each.cable().serials(),
                            time(each.since()),
                            each.hasFailed()
                                    ? "failed: " + String.join("; ", each.faults())
                                    : "not proved; check can tell from "
                                            + time(each.until().plusSeconds(59)))
                    .map(Text::printable)
                    .toList()));
            out.print("\n");
            table.print(out);
        }
    }

    private @Nullable String subnet(Isolation cable) {
        return subnets.stream()
                .filter(each -> each.has(cable.near().id()))
                .map(Subnet::name)
                .findFirst()
                .orElse(null);
    }

    private String place(Isolation cable) {
        return cable.near() + (subnets.size() > 1 ? " in " + subnet(cable) : "");
    }

    private static String time(Instant time) {
        return CLOCK.format(time.atZone(ZoneId.systemDefault()));
    }

    private void isolations(PrintWriter out) {
        TextTable table = new TextTable(column -> false);
        table.add(List.of("Disabled port", "Far end", "Serial", "Since", "By", "Reason"));
        all.forEach(each -> table.add(Stream.of(
                        place(each),
                        Objects.toString(each.far(), "unknown"),
                        each.serials(),
                        time(each.time()),
                        each.user(),
                        each.reason() + (each.isBusy(Instant.now()) ? " (a command is working on it)" : ""))
                .map(Text::printable)
                .toList()));
        table.print(out);
    }
}
