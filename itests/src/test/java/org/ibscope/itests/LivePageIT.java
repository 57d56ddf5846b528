package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The service's page while the data changes under it. The last four tests spoil the service for the others. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LivePageIT extends PageFixture {
    private static final String ENDS = "#plot h3";

    private Background service;

    @BeforeAll
    void startTheService() throws IOException {
        service = new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Outcome.IBSCOPE,
                "--socket",
                folder.resolve("socket"),
                "--demo",
                "--timeout",
                50,
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--slow-interval",
                2);
        // Until the first scan ends, the page gets 503s, of which the console complains.
        service.text("api/v1/status");
    }

    @BeforeEach
    void openThePage() {
        browser.open(service.address);
        browser.await("#busiest li", "GB/s");
    }

    @AfterAll
    void endTheService() {
        if (service != null) {
            service.close();
        }
    }

    private void simulate(Object... fault) {
        Outcome.ibscope(Stream.concat(Stream.of("--socket", folder.resolve("socket"), "sim"), Stream.of(fault))
                        .toArray())
                .expect(0);
    }

    private void awaitNewPlot() {
        Callable<JsonNode> line =
                () -> browser.run("return document.querySelector('#plot .line')?.getAttribute('d') ?? ''");
        JsonNode before = service.await(line, path -> !path.asText().isEmpty());
        service.await(line, path -> !path.equals(before));
    }

    private void awaitEnds(String... names) {
        service.await(() -> browser.texts(ENDS), List.of(names)::equals);
    }

    @Test
    void itsTablesFollowTheFabric() {
        browser.click(".ib-tabs button", "Devices");
        browser.await("th button", "chip temperature");
        browser.click("th button", "chip temperature");
        simulate("heat", "spine02", 71);
        browser.await(".ib-rows tbody tr:first-child", "71 °C");
        assertThat(browser.texts(".ib-rows td:first-child")).startsWith("spine02");

        browser.run("dispatchEvent(new Event('beforeprint'))");
        browser.useMedium("print");
        try {
            assertThat(browser.texts(".ib-caption").get(0)).containsPattern("\\d:\\d\\d [A-Z]+");
            assertThat(browser.texts(".ib-rows td:first-child")).contains("spine02");
            assertThat(browser.texts(".ib-findings, #panels, footer")).isEmpty();
        } finally {
            browser.useMedium("screen");
        }
    }

    @Test
    void bothEndsArePlottedWithTheChosenOneFirst() {
        browser.find("node071");
        awaitEnds("node071 mlx5_0 port 1", "leaf05 port 7");
        browser.find("leaf05 port 7");
        awaitEnds("leaf05 port 7", "node071 mlx5_0 port 1");
        // A port with errors still shows its waits and its traffic.
        browser.await("#plot .end:first-child .legend .errors", "per second");
        assertThat(browser.texts("#plot .end:first-child .legend span"))
                .map(legend -> legend.split(" ", -1)[1])
                .containsExactly("sent", "received", "waits", "errors");

        browser.click("#congested [role=button]");
        awaitEnds("leaf02 port 27", "spine02 port 7");
        browser.await("#plot .end:first-child .legend .waits", "million ticks/s");
    }

    @Test
    void theRangeReachesIntoTheHistory() {
        browser.find("leaf05 port 7");
        service.await(() -> service.json("api/v1/history/leaf05/7").get("errors"), errors -> !errors.isEmpty());
        browser.run("document.getElementById('range').focus()");
        browser.type(Browser.DOWN);
        browser.await("#plot .legend .errors", "SymbolErrorCounter");
        assertThat(browser.texts("#plot .legend .sent"))
                .hasSize(2)
                .allMatch(legend -> legend.matches(".*peak [\\d.]+ GB/s"));
        assertThat(browser.texts("#plot .time"))
                .hasSizeGreaterThan(3)
                .allMatch(label -> label.matches("\\d\\d:\\d[05]"));
    }

    private void choose(String list, Object value) {
        service.await(() -> browser.run("""
                        const list = document.getElementById(arguments[0]);
                        if (![...list.options].some(option => option.value === arguments[1])) return false;
                        list.value = arguments[1];
                        return list.dispatchEvent(new Event('change'));
                        """, list, value.toString()), JsonNode::asBoolean);
    }

    @Test
    void theBerBetweenReadingsStandsBesideTheLongAverageAndOutlastsAReload() {
        browser.find("leaf03 port 24");
        choose("quantity", "effective_ber_recent");
        simulate("ber", "leaf03", 24, "effective", "4e-9");
        browser.await("#plot .end:first-child .legend", "effective BER between readings: 4e-9");
        browser.await("#plot .end:first-child .legend", "effective BER since cleared: 4e-11");
        browser.await(".ib-facts", "effective BER between readings");
        browser.await(".ib-facts dd", "4e-9");
        assertThat(browser.texts("#subject").get(0)).containsPattern("times in \\w+");
        assertThat(browser.texts("#events li small")).isNotEmpty().allMatch(time -> time.matches(".*:\\d\\d [A-Z]+.*"));
        choose("range", 6);
        browser.open(URI.create(browser.run("return location.href").asText()));
        browser.await("#plot .legend", "effective BER between readings: 4e-9");
        assertThat(browser.run("return document.getElementById('range').value").asText())
                .isEqualTo("6");

        browser.resize(390, 800);
        choose("range", 0);
        choose("quantity", "lowest_rx_power");
        browser.await("#plot .legend", "lowest RX power: -0.5 dBm");
        assertThat(browser.run("return document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(390);
    }

    @Test
    void aSwitchsOwnQuantitiesArePlotted() {
        browser.find("spine04");
        awaitEnds("spine04");
        choose("quantity", "chip_temperature");
        browser.await("#plot .legend", "°C");
        choose("quantity", "fan_speed");
        browser.await("#plot .legend", "(fan 2)");
    }

    @Test
    void whatIsNotKnownYetOrOldSaysSo() {
        browser.run("""
                const real = fetch;
                window.fetch = async (address, options) => {
                  const json = await (await real(address, options)).json();
                  if (json.busiest) Object.assign(json, {ratesKnown: false, busiest: []});
                  for (const id in json.read) json.read[id] = new Date(Date.parse(json.read[id]) - 200e3);
                  return Response.json(json);
                };
                """);
        browser.await("#busiest", "No rates are known yet");
        browser.find("node071");
        browser.await(".ib-facts", "read 3 min ago");
    }

    @Test
    void unitsArePlainAndTimeLabelsStandApart() {
        browser.resize(1366, 650);
        // The simulator counts whole errors, so it cannot give half an error in a sweep of one second.
        browser.run("""
                const real = fetch;
                const rates = d3.range(60).map(i => ({time: new Date(1e12 + i * 1000), sent: 5e9, received: 999.9, waits: 1500, errors: 0.504}));
                window.fetch = (address, options) => /ports\\/\\w+\\/\\d/.test(address) ? Promise.resolve(Response.json({rates})) : real(address, options);
                """);
        browser.await("#plot .legend", "errors 0.504 per second");
        assertThat(String.join(" ", browser.texts("#plot .end:first-child .legend")))
                .contains("sent 5 GB/s", "received 1 kB/s", "waits 1,500 ticks/s");
        assertThat(browser.run("""
                        const boxes = [...document.querySelectorAll('#plot .end:first-child .time')].map(e => e.getBoundingClientRect());
                        return d3.pairs(boxes, (a, b) => b.left - a.right);
                        """)).isNotEmpty().allMatch(gap -> gap.asDouble() > 8);
    }

    @Test
    void aRefreshLosesNoClickSelectionOrFocus() {
        // The figures in this finding change with each sweep.
        String changing = ".ib-finding[data-key^=link-width] > :first-child", steady = ".ib-finding[data-key^=ber]";
        browser.await(changing, "leaf02");
        browser.await(steady, "leaf03");
        browser.run("getSelection().selectAllChildren(document.querySelector(arguments[0]))", changing);
        String selected = browser.run("return String(getSelection())").asText();
        browser.run("window.focused = [...document.querySelectorAll('#busiest li > *')].at(-1); focused.focus()");
        awaitNewPlot();
        awaitNewPlot();
        assertThat(browser.run("return String(getSelection())").asText())
                .isNotEmpty()
                .isEqualTo(selected);
        assertThat(browser.run("return document.activeElement === focused").asBoolean())
                .isTrue();
        String cable = browser.run("return focused.firstChild.textContent").asText();
        browser.type(Browser.ENTER);
        service.await(
                () -> browser.texts(".ib-end > .ib-link"),
                ends -> ends.size() == 2 && ends.stream().allMatch(cable::contains));

        browser.click("h1");
        browser.click(steady, () -> {
            long sweeps = service.await(() -> service.json("api/v1/status"), any -> true)
                    .get("sweeps")
                    .asLong();
            service.await(
                    () -> service.json("api/v1/status"),
                    status -> status.get("sweeps").asLong() > sweeps + 1);
        });
        awaitEnds("spine01 port 12", "leaf03 port 24");
    }

    @Test
    void aListOfCablesGoesOnToItsEnd() {
        for (int length : new int[] {100, 192}) {
            browser.run("document.querySelector('#busiest .ib-link').focus()");
            browser.type(Browser.ENTER);
            service.await(() -> browser.texts("#busiest li").size(), rows -> rows == length);
        }
        assertThat(browser.texts("#busiest .ib-link")).isEmpty();
    }

    @Test
    void aFindingThatIsOnlyHeldSaysWhenItWasLastSeen() {
        String fan = ".ib-finding[data-key^=fans]";
        browser.await(fan, "spine04");
        assertThat(browser.texts(fan + " .ib-held")).isEmpty();
        simulate("fan", "spine04", 3, 9000);
        browser.await(fan + " .ib-held", "Not seen since 2");
        List<String> note = browser.texts(fan + " .ib-held");
        awaitNewPlot();
        assertThat(browser.texts(fan + " .ib-held")).isEqualTo(note);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aSwitchThatFallsSilentKeepsItsNameAndPlace() {
        MapPicture.Point before = MapPicture.of(browser).at("leaf03");
        int signsBefore = errorSigns(MapPicture.of(browser));
        simulate("dead", "leaf03");
        MapPicture map = service.await(
                () -> MapPicture.of(browser),
                picture -> picture.texts().contains("does not answer") && picture.hasError("leaf03"));
        assertThat(map.at("leaf03").x()).isEqualTo(before.x());
        assertThat(map.hasError("spine01")).isFalse();

        browser.find("node040");
        browser.await(ENDS, "node040 mlx5_0 port 1 not seen now");
        browser.await("#plot .end:first-child .legend .sent", "GB/s");
        browser.await(".ib-facts", " s ago");
        browser.await(".ib-finding[data-key^=unreachable]", "leaf03");
        simulate("alive", "leaf03");
        browser.await(".ib-finding[data-key^=unreachable] .ib-held", "It stays open");
        browser.click(".ib-tool", "Fit");
        // The finding is held for a while, but its uplinks are back.
        service.await(() -> errorSigns(MapPicture.of(browser)), signs -> signs <= signsBefore);
    }

    private static int errorSigns(MapPicture map) {
        return Collections.frequency(map.texts(), "×");
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void isolatedAndPulledCablesAreMarked() {
        simulate("pull", "leaf06", 25);
        simulate("pull", "node090", 1);
        Outcome.ibscope("--socket", folder.resolve("socket"), "isolate", "leaf04", 29, "--reason", "test", "--yes")
                .expect(0);
        service.await(
                () -> MapPicture.of(browser).texts(),
                texts -> texts.contains("isolated") && Collections.frequency(texts, "down") >= 2);
        browser.find("leaf04");
        service.await(() -> portRow(29), row -> row.contains("isolated"));
    }

    /** The report bundle's own tests hold the sums of a month. */
    @Test
    @Order(Order.DEFAULT + 3)
    void aPulledCableIsAnOutageInTheReportOnADesktopAPhoneAndPaper() {
        Path page = folder.resolve("month.html"), socket = folder.resolve("socket");
        simulate("pull", "leaf02", 1);
        service.await(() -> service.text("api/v1/history/leaf02/1"), text -> text.contains("link-down"));
        JsonNode report = service.await(
                () -> Outcome.ibscope("--socket", socket, "report", "--since", "30d", "--json", "--html", page)
                        .expect(0)
                        .json(),
                json -> json.get("outages").findValues("hosts").toString().contains("[\"node017\"]"));
        assertThat(report.at("/subnets/0/recordedPercent").asDouble()).isStrictlyBetween(0.0, 1.0);
        assertThat(Outcome.ibscope("--socket", socket, "report", "Nov", "2024")
                        .expect(3)
                        .out())
                .contains("2024-11-01 00:00", "Nothing was recorded");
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
        assertThat(browser.printedSheets()).isBetween(1L, 3L);
        browser.resize(360, 740);
        assertThat(browser.texts("th")).isEmpty();
        assertThat(browser.run("return document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(360);
    }

    @Test
    @Order(Order.DEFAULT + 4)
    void aServiceThatHangsOrStopsMakesThePageStale() throws InterruptedException {
        service.signal("STOP");
        browser.await("#stale", "Stale");
        assertThat(browser.run("return document.title").asText()).startsWith("Stale");
        // The age has grown, and the banner came before the request timed out.
        assertThat(browser.texts(".ib-caption").get(0)).containsPattern("swept ([4-9]|[12]\\d) s ago");

        service.signal("CONT");
        service.await(() -> browser.texts("#stale"), List::isEmpty);
        assertThat(browser.run("return document.title").asText()).doesNotContain("Stale");

        service.stop();
        browser.await("#stale", "does not answer");
        browser.open(URI.create("about:blank"));
        assertThat(browser.complaints()).allMatch(line -> line.contains("net::ERR_"));
    }
}
