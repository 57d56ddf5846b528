package org.ibscope.certify.internal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A certificate for the terminal, and as CSV. */
final class CertificateText {
    private static final int LISTED = 20;

    private CertificateText() {}

    static void print(Certificate certificate, PrintWriter out, boolean all) {
        Consumer<String> line = text -> out.println(Text.printable(text));
        line.accept(certificate.verdict().name() + ": " + certificate.counts() + ".");
        line.accept(certificate.fabric() + ", " + Times.text(certificate.since()) + " to "
                + Times.text(certificate.until()) + ".");
        Map<String, List<CableResult>> alike = certificate.cables().stream()
                .filter(result -> result.verdict() != Verdict.PASS)
                .collect(Collectors.groupingBy(
                        result -> result.deciding().toString(), LinkedHashMap::new, Collectors.toList()));
        for (List<CableResult> group :
                alike.values().stream().limit(all ? Long.MAX_VALUE : LISTED).toList()) {
            out.println();
            CableResult first = group.get(0);
            List<Cable> cables = group.stream().map(CableResult::cable).toList();
            (all || cables.size() <= Text.ITEMS_NAMED
                            ? cables
                            : List.of(Text.count(cables.size(), "cable") + ", such as " + first.cable()))
                    .forEach(name -> line.accept(first.verdict().name() + " " + name));
            first.deciding().forEach(reason -> line.accept("    " + reason));
        }
        out.println();
        if (!all && alike.size() > LISTED) {
            line.accept("More cables did not pass. --all lists them.");
        }
        certificate.others().forEach(reason -> line.accept(other(reason)));
        certificate.notes().forEach(line);
        if (all) {
            certificate.measured().stream()
                    .filter(CableResult::isIdle)
                    .forEach(result -> line.accept("No traffic: " + result.cable()));
        }
    }

    static String other(Reason reason) {
        return (reason.verdict() == Verdict.PASS
                        ? "Not part of the verdict:"
                        : reason.verdict().name()) + " " + reason;
    }

    static String csv(Certificate certificate) {
        StringBuilder csv = new StringBuilder(
                "Verdict,Cable ID,Rack,Device,Port,Label,Serial,Part,Far rack,Far device,Far port,Far label,Far serial,Far part,Rate,Traffic,Bytes,Since,Until,Reasons\n");
        for (CableResult result : certificate.cables()) {
            Cable cable = result.cable();
            List<@Nullable Object> cells = new ArrayList<>(List.of(result.verdict(), cable.id()));
            for (CableEnd end : List.of(cable.a(), cable.b())) {
                cells.addAll(List.of(
                        end.rack(),
                        end.name(),
                        end.port() == 0 ? "" : end.port(),
                        end.label(),
                        end.serial(),
                        end.part()));
            }
            Double bytes = result.bytes();
            cells.addAll(List.of(
                    cable.rate(),
                    bytes == null ? "" : result.isIdle() ? "no" : "yes",
                    bytes == null ? "" : Math.round(bytes),
                    result.since(),
                    result.until(),
                    Stream.concat(result.deciding().stream(), result.remarks().stream())
                            .map(Reason::toString)
                            .collect(Collectors.joining(" "))));
            csv.append(Text.csvRow(cells.toArray())).append('\n');
        }
        return csv.toString();
    }
}
