package org.ibscope.certify.internal;

import static org.ibscope.print.PrintedPage.element;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.print.PrintedPage;
import org.ibscope.util.Text;
import org.ibscope.util.Units;

/** A certificate as a page to print and sign. It has no script. */
final class SignOffPage {
    private static final List<String> COLUMNS =
            List.of("Verdict", "Cable ID", "From", "To", "Serial", "Rate", "Traffic");

    private final Certificate certificate;
    private final StringBuilder page = new StringBuilder();

    private SignOffPage(Certificate certificate) {
        this.certificate = certificate;
    }

    static String of(Certificate certificate) {
        return new SignOffPage(certificate).write();
    }

    private String write() {
        Verdict verdict = certificate.verdict();
        page.append("<h1>Cable certificate</h1>\n")
                .append("<p id=\"verdict\" class=\"" + verdict + "\">" + element("strong", verdict.name())
                        + Text.html(certificate.counts()) + "</p>\n<dl>");
        term("Fabric", List.of(certificate.fabric()));
        term("Measured", List.of(Times.text(certificate.since()) + " to " + Times.text(certificate.until())));
        term("Release", List.of("ibscope " + certificate.release()));
        term(
                "Firmware",
                certificate.firmware().isEmpty() ? List.of("No device told its firmware") : certificate.firmware());
        page.append("</dl>\n");
        criteria();
        List<CableResult> cables = certificate.cables();
        table("Cables that failed", Verdict.FAIL, cables);
        list("Notes", certificate.notes());
        list(
                "Other findings",
                certificate.others().stream().map(CertificateText::other).toList());
        signatures();
        table("Cables that are unproven", Verdict.UNPROVEN, cables);
        table("Cables that passed", Verdict.PASS, cables);
        return PrintedPage.of("Cable certificate: " + certificate.fabric(), page.toString());
    }

    private void criteria() {
        Criteria criteria = certificate.criteria();
        page.append("<h2>Criteria</h2>\n<dl id=\"criteria\">");
        term(
                "To pass",
                List.of(
                        "A cable shows no fault in the window, and the window is long enough to prove its bit error rate with 95% confidence. Errors from before the window do not count."));
        term("Window", List.of(Times.text(certificate.window())));
        criteria.options()
                .forEach((name, value) -> term(
                        name.substring(0, 1).toUpperCase(Locale.ROOT)
                                + name.substring(1)
                                        .replace("xpect-", "xpected ")
                                        .replace('-', ' '),
                        List.of(value)));
        term(
                "Checks",
                List.of(certificate.measured().stream()
                        .flatMap(result -> result.judgedBy().stream())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", "))));
        term(
                "Thresholds",
                Stream.concat(
                                criteria.thresholds().stream(),
                                Stream.of("Unless it is named here, an error counter of the link may not grow."))
                        .toList());
        page.append("</dl>\n");
    }

    /** They come before the long tables, so that the first sheets can be signed and filed. */
    private void signatures() {
        page.append("<section id=\"signatures\"><h2>Signatures</h2>\n");
        for (String role : List.of("Tested by", "Accepted by")) {
            page.append("<div>" + element("span", role) + element("span", "Signature") + element("span", "Date")
                    + "</div>\n");
        }
        page.append("</section>\n");
    }

    private void term(String name, List<String> lines) {
        page.append(element("dt", name))
                .append(lines.stream().map(Text::html).collect(Collectors.joining("<br>", "<dd>", "</dd>\n")));
    }

    private void list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            page.append(element("h2", heading))
                    .append(items.stream()
                            .map(item -> element("li", item))
                            .collect(Collectors.joining("", "<ul>", "</ul>\n")));
        }
    }

    private void table(String heading, Verdict verdict, List<CableResult> cables) {
        List<CableResult> rows =
                cables.stream().filter(result -> result.verdict() == verdict).toList();
        if (rows.isEmpty()) {
            return;
        }
        page.append(element("h2", heading + " (" + Units.number(rows.size()) + ")"));
        // What holds for all of them is said once.
        List<Reason> common = rows.get(0).deciding().stream()
                .filter(reason -> rows.size() > 1
                        && rows.stream().allMatch(row -> row.reasons().contains(reason)))
                .toList();
        common.forEach(reason -> page.append(element("p", "All of them: " + reason)));
        page.append("<table><thead><tr>");
        COLUMNS.forEach(name -> page.append(element("th", name)));
        page.append("</tr></thead>\n");
        rows.forEach(result -> row(result, common));
        page.append("</table>\n");
    }

    private void row(CableResult result, List<Reason> common) {
        Cable cable = result.cable();
        Double bytes = result.bytes();
        List<String> cells = List.of(
                cable.id(),
                place(cable.a()),
                place(cable.b()),
                cable.serials(),
                cable.rate(),
                bytes == null ? "" : result.isIdle() ? "none" : Units.text(bytes, "bytes"));
        page.append("<tbody><tr class=\"cable\"><td class=\"" + result.verdict() + "\"><b>" + result.verdict()
                + "</b></td>");
        for (int i = 0; i < cells.size(); i++) {
            page.append("<td data-name=\"" + COLUMNS.get(i + 1) + "\">" + Text.html(cells.get(i)) + "</td>");
        }
        String why = Stream.of(
                        result.deciding().stream()
                                .filter(reason -> !common.contains(reason))
                                .map(Reason::toString),
                        result.remarks().stream().map(Reason::toString),
                        Stream.of(result)
                                .filter(certificate::isFromEarlier)
                                .map(own ->
                                        "Measured " + Times.text(own.since()) + " to " + Times.text(own.until()) + "."))
                .flatMap(texts -> texts)
                .map(text -> element("p", text))
                .collect(Collectors.joining());
        page.append("</tr>")
                .append(
                        why.isEmpty()
                                ? ""
                                : "<tr class=\"why\"><td colspan=\"" + COLUMNS.size() + "\">" + why + "</td></tr>")
                .append("</tbody>\n");
    }

    private static String place(CableEnd end) {
        return end + (end.rack().isEmpty() ? "" : ", rack " + end.rack());
    }
}
