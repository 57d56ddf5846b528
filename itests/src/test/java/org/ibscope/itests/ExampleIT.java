package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The vendor's example, dropped into a running service that knows nothing of it. */
class ExampleIT {
    private static final String LEAF05 = "0xb8599f0300d00090";
    private static final String METRIC =
            "ibscope_example_temperature_celsius{guid=\"" + LEAF05 + "\",node=\"leaf05\",port=\"0\"} ";

    @TempDir
    Path folder;

    private Background service;
    private Map<String, String> environment;

    @BeforeEach
    void start() throws IOException {
        environment = Map.of("IBSCOPE_SOCKET", folder.resolve("socket").toString(), "IBSCOPE_STATE", folder.toString());
        service = new Background(
                environment,
                Outcome.IBSCOPE,
                "--demo",
                "--deploy",
                Files.createDirectory(folder.resolve("deploy")),
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--hold",
                1);
        assertThat(service.text("metrics")).doesNotContain("example").contains("ibscope_firmware_info{");
        Files.move(Files.copy(DeployIT.EXAMPLE, folder.resolve("example.jar")), folder.resolve("deploy/example.jar"));
        service.await(
                () -> service.json("api/v1/bundles").get("bundles"),
                bundles -> bundles.valueStream()
                        .anyMatch(bundle -> bundle.get("name").asText().contains("example")
                                && bundle.get("state").asText().equals("active")));
        awaitTwoSweeps();
    }

    @AfterEach
    void stop() throws Exception {
        assertThat(service.stop()).isZero();
        assertThat(service.log()).doesNotContain("\tat ", "WARN");
    }

    private void awaitTwoSweeps() throws IOException {
        long now = service.json("api/v1/status").get("sweeps").asLong();
        service.await(() -> service.json("api/v1/status").get("sweeps").asLong(), sweeps -> sweeps >= now + 2);
    }

    private Outcome ibscope(Object... arguments) {
        return Outcome.run(
                environment,
                Stream.concat(Stream.of(Outcome.IBSCOPE), Stream.of(arguments)).toArray());
    }

    @Test
    void itsValueIsInEveryOutputAndItsFindingOutlastsAnUpdate() throws IOException {
        assertThat(service.text("metrics")).contains(METRIC + "55.0");
        Path old = folder.resolve("old.json");
        ibscope("snapshot", old).expect(0);
        assertThat(Files.readString(old)).contains("\"id\":\"example_temperature\"");

        ibscope("sim", "chip-heat", "leaf05", 91).expect(0);
        ibscope("sim", "firmware", "leaf05", "27.2012.1").expect(0);
        awaitTwoSweeps();
        assertThat(service.text("metrics")).contains(METRIC + "91.0");
        for (String path : List.of("", "/" + LEAF05, "/" + LEAF05 + "/1")) {
            assertThat(service.json("api/v1/ports" + path)
                            .get("measurements")
                            .valueStream()
                            .filter(each -> each.get("id").asText().equals("example_temperature"))
                            .findAny()
                            .orElseThrow()
                            .findValuesAsText("value"))
                    .contains("91.0");
        }
        assertThat(ibscope("diff", old).out())
                .contains("leaf05: example temperature from 55 °C to 91 °C")
                .containsPattern("leaf05: firmware .* from 27.2010.6102 to 27.2012.1");
        // A snapshot holds all that it takes to compare its values, so the bundle need not be there.
        ibscope("snapshot", folder.resolve("new.json")).expect(0);
        assertThat(InProcess.ibscope("diff", old, folder.resolve("new.json")).out())
                .contains("from 55 °C to 91 °C");

        assertThat(ibscope("check", "--only", "hot-chip").expect(1).out()).contains("leaf05: its chip is at 91 °C");
        ibscope("check", "--only", "hot-chip", "--threshold", "chip-celsius=95").expect(0);
        ibscope("check", "--only", "hot-chip", "--may-run-hot", "leaf05").expect(0);
        assertThat(ibscope("check", "--help").out()).contains("--may-run-hot", "chip-celsius=85");

        service.await(service::log, log -> log.contains("finding-opened: hot-chip"));
        ibscope("bundles", "update", "vendor-example").expect(0);
        awaitTwoSweeps();
        awaitTwoSweeps();
        assertThat(service.text("api/v1/findings")).contains("its chip is at 91");
        assertThat(service.log()).doesNotContain("finding-closed: hot-chip");

        Files.delete(folder.resolve("deploy/example.jar"));
        service.await(() -> service.text("metrics"), text -> !text.contains("example"));
    }

    @Test
    void itsValueIsOnBothPages() {
        Path page = folder.resolve("report.html");
        ibscope("check", "--html", page).expect(1);
        try (Browser browser = new Browser()) {
            for (URI address : List.of(page.toUri(), service.address)) {
                browser.open(address);
                browser.await(".ib-verdict", "switches");
                browser.type("/leaf05" + Browser.ENTER);
                browser.await(".ib-measured dt", "example temperature");
                browser.await(".ib-measured dd", "55 °C");
                browser.click(".ib-tabs button", "Devices");
                browser.await(".ib-rows th", "example temperature");
            }
            ibscope("sim", "chip-heat", "leaf05", 60).expect(0);
            browser.await(".ib-measured dd", "60 °C");
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
