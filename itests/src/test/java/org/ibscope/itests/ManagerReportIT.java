package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What serve records of the demo reaches the page of {@code report}. The report bundle's own tests hold the sums of a month. */
class ManagerReportIT extends PageFixture {
    private final Map<String, String> state = Map.of("IBSCOPE_STATE", folder.toString());

    private Outcome demo(Object... arguments) {
        return Outcome.run(
                state,
                Stream.concat(Stream.of(Outcome.IBSCOPE, "--demo"), Stream.of(arguments))
                        .toArray());
    }

    @Test
    void aPulledCableIsAnOutageOnADesktopAPhoneAndPaper() throws IOException {
        Path page = folder.resolve("month.html");
        try (Background service =
                new Background(state, Outcome.IBSCOPE, "--demo", "serve", "--listen", "127.0.0.1:0", "--interval", 1)) {
            service.await(() -> service.send("GET", "api/v1/history/leaf03").statusCode(), status -> status == 200);
            demo("sim", "pull", "leaf03", 1).expect(0);
            service.await(() -> service.text("api/v1/history/leaf03/1"), text -> text.contains("link-down"));
            JsonNode report = service.await(
                    () -> demo("report", "--since", "30d", "--json", "--html", page)
                            .expect(0)
                            .json(),
                    json -> !json.get("outages").isEmpty());
            assertThat(report.at("/outages/0/what").asText()).contains("leaf03 port 1 ");
            assertThat(report.at("/outages/0/hosts")).hasSize(1);
            assertThat(report.at("/subnets/0/recordedPercent").asDouble()).isStrictlyBetween(0.0, 1.0);
            assertThat(demo("report", "Nov", "2024").expect(3).out())
                    .contains("2024-11-01 00:00", "Nothing was recorded");
        }
        browser.open(page.toUri());
        assertThat(browser.texts("h2"))
                .containsExactly(
                        "Availability",
                        "Outages",
                        "Worst cables",
                        "Cables that are getting worse",
                        "Repairs",
                        "Use and congestion",
                        "What was recorded");
        assertThat(browser.texts("td")).anyMatch(cell -> cell.startsWith("1 host lost a link"));
        assertThat(browser.printedSheets()).isBetween(1L, 2L);
        browser.resize(360, 740);
        assertThat(browser.texts("th")).isEmpty();
        assertThat(browser.run("return document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(360);
    }
}
