package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.itests.CertifyIT.FAULTS;
import static org.ibscope.itests.CertifyIT.PLAN;
import static org.ibscope.itests.CertifyIT.POD;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.util.Units;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The tables, the colours and the values, on the demo with a few more differences and with formulas for serial numbers. */
class PageTablesIT extends PageFixture {
    private static final String NAMES = ".ib-rows td:first-child", STATUS = ".ib-table [role=status]";
    private URI page;

    @BeforeAll
    void writeThePage() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), """
                ber leaf01 2 effective 4e-13
                ber leaf01 3 raw 3e-8
                ber leaf01 4 effective 1e-13
                ber leaf01 5 raw 9e-9
                heat leaf04 73
                heat node005 78
                module leaf01 8 =1+1,x
                module leaf01 9 @SUM(A1)
                """);
        page = report("--demo", "--faults", faults, "check");
    }

    private void openTable(String name) {
        browser.open(page);
        browser.click(".ib-tabs button", name);
    }

    private void filter(String words) {
        browser.run("const input = document.querySelector('.ib-table input'); input.focus(); input.select()");
        browser.type(words);
    }

    private void choose(String select, String value) {
        browser.run(
                "const select = document.querySelector(arguments[0]); select.value = arguments[1]; select.dispatchEvent(new Event('input'))",
                select,
                value);
    }

    @Test
    void theTenWorstCablesComeFirstAndLeadToTheMap() {
        openTable("Cables");
        List<String> names = browser.texts(NAMES);
        assertThat(names).hasSize(100).startsWith("leaf05 port 7", "spine01 port 12");
        assertThat(browser.texts(".ib-rows td .ib-badge")).containsExactly("×", "×", "!", "!", "!", "!");
        assertThat(names.subList(6, 10))
                .containsExactly("leaf01 port 2", "leaf01 port 4", "leaf01 port 3", "leaf01 port 5");
        browser.click(".ib-table button", "Next");
        assertThat(browser.texts(NAMES)).hasSize(92).doesNotContainAnyElementsOf(names);

        browser.click("th button", "lowest RX power");
        assertThat(browser.texts(".ib-rows tbody tr").get(0)).contains("node051", "-9.5 to -0.5 dBm");
        browser.click(".ib-rows .ib-link");
        assertThat(browser.texts(NAMES)).isEmpty();
        assertThat(browser.texts(PINS)).containsExactly("leaf04 port 3", "node051 mlx5_0 port 1");
        browser.back();
        browser.await(STATUS, "By lowest RX power");
    }

    @Test
    void theHottestSwitchIsFoundInTheTableAndOnTheMap() {
        openTable("Devices");
        browser.click("th button", "chip temperature");
        assertThat(browser.texts(NAMES)).startsWith("node005 mlx5_0", "leaf04");
        choose(".ib-table select", "switch");
        assertThat(browser.texts(NAMES)).hasSize(10).startsWith("leaf04").endsWith("leaf06");
        browser.click("th button", "chip temperature");
        // leaf06 has no sensor, and so is not the coolest either.
        assertThat(browser.texts(NAMES)).endsWith("leaf04", "leaf06");

        browser.click(".ib-tabs button", "Map");
        choose(".ib-map-tools select", "chip_temperature");
        assertThat(browser.texts(".ib-scale").get(0)).contains("56 °C", "78 °C", "Highest: node005");
        MapPicture map = MapPicture.of(browser);
        assertThat(colourOf(map, "leaf01")).isEqualTo(colourOf(map, "leaf03")).isNotEqualTo(colourOf(map, "leaf04"));
    }

    private List<Integer> colourOf(MapPicture map, String name) {
        return pixel(map.at(name).x() - 45, map.at(name).y());
    }

    /** Red, green, blue and opacity. It is read from a copy, or the browser would complain of slow reads. */
    private List<Integer> pixel(double x, double y) {
        return browser.run("""
                const canvas = document.querySelector('canvas'), corner = canvas.getBoundingClientRect();
                const copy = new OffscreenCanvas(1, 1).getContext('2d');
                copy.drawImage(canvas, Math.round(corner.x - arguments[0]), Math.round(corner.y - arguments[1]));
                return [...copy.getImageData(0, 0, 1, 1).data];
                """, x, y).valueStream().map(JsonNode::asInt).toList();
    }

    @Test
    void csvHasTheFilteredRowsWithExactNumbersAndNoFormula() {
        openTable("Cables");
        filter("leaf01 node");
        browser.run("""
                URL.createObjectURL = (file) => { globalThis.saved = file.text(); return '#'; };
                HTMLAnchorElement.prototype.click = () => {};
                """);
        browser.click(".ib-table button", "CSV");
        List<String> lines = browser.run("return saved").asText().lines().toList();
        assertThat(lines).hasSize(17);
        assertThat(lines.get(0)).startsWith("Node A,Port A,").contains("lowest RX power A (dBm)", "cable serial B");
        assertThat(String.join("\n", lines))
                .contains(",\"'=1+1,x\",", ",'@SUM(A1),", ",-0.5")
                .doesNotContain("'-", " TB");
    }

    @Test
    void aSerialNumberAndAdviceAreSearched() {
        openTable("Hosts");
        filter("simd0009007");
        assertThat(browser.texts(NAMES)).containsExactly("node071");
        browser.find("simd000100c");
        assertThat(browser.texts(PINS)).containsExactly("spine01 port 12", "leaf03 port 24");
        browser.find("SIM00D00040");
        assertThat(browser.texts(PINS)).containsExactly("spine04");

        browser.click(".ib-filter input");
        browser.type("fan unit");
        assertThat(browser.texts(MESSAGES)).singleElement().asString().contains("fan 3 has stopped");
    }

    @Test
    void thePaneIsShortAndReadsAsPeopleWrite() {
        browser.open(page);
        browser.find("spine04");
        assertThat(browser.texts(".ib-measured dd")).contains("56 °C", "no: fan 3");
        assertThat(browser.run("return document.querySelector('.ib-facts').scrollHeight")
                        .asInt())
                .isLessThan(1800);
        browser.click(".ib-facts .ib-link", "in the table");
        assertThat(browser.texts(NAMES)).hasSize(24).allMatch(name -> name.startsWith("spine04"));
        browser.click(".ib-rows td:nth-child(2)");
        assertThat(browser.texts(".ib-measured dd")).contains("-0.5 dBm").anyMatch(text -> text.endsWith(" TB"));
    }

    @Test
    void thePageWritesValuesAsTheTerminalDoes() {
        browser.open(page);
        List<Double> values = IntStream.rangeClosed(-16, 19)
                .boxed()
                .flatMap(power -> List.of(0.0, 1.0, -2.468, 9.996).stream().map(digits -> digits * Math.pow(10, power)))
                .toList();
        for (String unit : List.of("", "bytes", "celsius", "dbm", "volts", "dog_years")) {
            assertThat(browser.run(
                                    "return arguments[0].map(value => ibscope.amount(value, arguments[1]))",
                                    values,
                                    unit)
                            .valueStream()
                            .map(JsonNode::asText))
                    .containsExactlyElementsOf(values.stream()
                            .map(value -> Units.text(value, unit))
                            .toList());
        }
    }

    @Test
    void aTableFitsAPhoneAndPrints() {
        browser.resize(390, 800);
        openTable("Cables");
        assertThat(browser.run("return document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(390);
        // The width of a sheet on its side.
        browser.resize(980, 700);
        browser.useMedium("print");
        try {
            assertThat(browser.texts(NAMES)).hasSize(100);
            assertThat(browser.run("return document.querySelector('.ib-rows table').offsetWidth")
                            .asInt())
                    .isLessThanOrEqualTo(980);
        } finally {
            browser.useMedium("screen");
        }
    }

    @Test
    void theSignOffAndTheWorkOrderFitAPhoneAndPrint() {
        Path page = folder.resolve("certificate.html"), order = folder.resolve("order.html");
        InProcess.ibscope(
                        "--sim", POD, "--faults", FAULTS, "certify", "--plan", PLAN, "--window", "0.1", "--html", page)
                .expect(1);
        InProcess.ibscope(
                        "--sim",
                        POD,
                        "--faults",
                        FAULTS,
                        "check",
                        "--plan",
                        PLAN,
                        "--skip",
                        "fans",
                        "--work-order",
                        order)
                .expect(1);
        String overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth";
        browser.open(page.toUri());
        assertThat(browser.texts("#verdict").get(0)).contains("FAIL", "256 cables");
        assertThat(browser.texts("#criteria").get(0)).contains("pod-plan.csv", "symbol-ber=5E-15");
        assertThat(browser.texts("tr.cable")).hasSize(256).first().asString().contains("fail", "C005", "SIM10012001");
        assertThat(browser.texts("#signatures").get(0)).contains("Accepted by");
        assertThat(browser.printedSheets()).isBetween(2L, 12L);
        browser.resize(360, 740);
        assertThat(browser.run(overflow).asInt()).isZero();

        browser.open(order.toUri());
        assertThat(browser.texts("p").get(0))
                .contains("a simulation of pod.topo", "The whole fabric", "Checks left out: fans", "pod-plan.csv");
        assertThat(browser.run(overflow).asInt()).isZero();
    }

    @Test
    void aJobsPageOpensWithItsHostsMarked() {
        browser.open(report("--demo", "check", "--only", "link-width", "--nodes", "node[016-017]"));
        assertThat(browser.texts(".ib-key")).contains("2 hosts of the job");
        assertThat(isPurple("node016 mlx5_0")).isTrue();
        assertThat(isPurple("node015 mlx5_0")).isFalse();
        browser.click(".ib-tabs button", "Hosts");
        browser.click("th button", "In the job");
        assertThat(browser.texts(NAMES)).startsWith("node016", "node017");
    }

    private boolean isPurple(String host) {
        MapPicture.Point name = MapPicture.of(browser).at(host);
        List<Integer> colour = pixel(name.x() - 8, name.y());
        return colour.get(0) > colour.get(1) + 40;
    }
}
