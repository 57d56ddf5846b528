package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The service on the demo, as Prometheus, a browser and other clients see it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServeIT {
    private static final String LEAF05 = "0xb8599f0300d00090";

    private Path folder;
    private Background service;

    @BeforeAll
    void start(@TempDir Path scratch) throws IOException {
        folder = scratch;
        Path names = Files.writeString(folder.resolve("names"), LEAF05 + " <img src=x onerror=alert(1)>\\ \"}\n");
        service = new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Outcome.IBSCOPE,
                "--demo",
                "--deploy",
                Files.createDirectory(folder.resolve("deploy")),
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1,
                "--slow-interval",
                2,
                "--node-name-map",
                names);
    }

    @AfterAll
    void stop() throws Exception {
        assertThat(service.stop()).isZero();
        assertThat(service.log()).doesNotContain("\tat ", "WARN");
    }

    private static void requirePrometheus() {
        Lab.require("command -v prometheus promtool", "these tests need: apt-get install prometheus");
    }

    @Test
    void promtoolAcceptsTheMetricsAndTheRulesDoWhatTheySay() throws IOException {
        requirePrometheus();
        Path metrics = Files.writeString(folder.resolve("metrics"), service.text("metrics"));
        Outcome.run(Map.of(), "sh", "-c", "promtool check metrics <\"$0\"", metrics)
                .expect(0);
        Outcome.run(
                        Map.of(),
                        "promtool",
                        "test",
                        "rules",
                        Outcome.ROOT.resolve("itests/src/test/resources/rules-test.yml"))
                .expect(0);
    }

    @Test
    void prometheusAnswersARateQueryAndEachOfTheDashboards() throws IOException {
        requirePrometheus();
        Path configuration = Files.writeString(
                folder.resolve("prometheus.yml"),
                "scrape_configs: [{job_name: ibscope, scrape_interval: 1s, static_configs: [{targets: ['"
                        + service.address.getAuthority() + "']}]}]\n");
        try (Background prometheus = new Background(
                Map.of(),
                "prometheus",
                "--config.file",
                configuration,
                "--storage.tsdb.path",
                folder.resolve("tsdb"),
                "--web.listen-address",
                "127.0.0.1:0")) {
            Function<String, String> query = text -> "api/v1/query?query=" + URLEncoder.encode(text, UTF_8);
            String rate =
                    "rate(infiniband_switch_port_transmit_data_bytes_total[1m]) * on (guid, port) group_left (uplink) infiniband_switch_uplink_info > 0";
            JsonNode rates = prometheus.await(
                    () -> prometheus.json(query.apply(rate)).at("/data/result"), result -> result.size() == 288);
            assertThat(rates)
                    .allSatisfy(series ->
                            assertThat(series.at("/value/1").asDouble()).isLessThan(25e9));
            assertThat(rates.findValuesAsText("uplink")).contains("<img src=x onerror=alert(1)>\\ \"}");

            for (String panel : new ObjectMapper()
                    .readTree(Outcome.ROOT
                            .resolve("distribution/src/dist/share/grafana/ibscope.json")
                            .toFile())
                    .findValuesAsText("expr")) {
                // No link of the demo goes down meanwhile.
                String text = panel.replace("$instance", service.address.getAuthority())
                        .replace("$__rate_interval", "1m")
                        .replace("[15m]) > 0", "[15m])");
                prometheus.await(
                        () -> prometheus.json(query.apply(text)).at("/data/result"), result -> !result.isEmpty());
            }
        }
    }

    @Test
    void theGroupsAddUpToAllMetrics() throws Exception {
        Function<String, List<String>> names = query -> service.text("metrics" + query)
                .lines()
                .filter(line -> line.startsWith("# TYPE"))
                .toList();
        service.await(() -> service.text("metrics"), text -> text.contains("ibscope_chip_temperature"));
        assertThat(Stream.of("summary", "topology", "counters", "measurements")
                        .flatMap(group -> names.apply("?collect%5B%5D=" + group).stream()))
                .hasSameElementsAs(names.apply(""));
        assertThat(service.text("metrics?collect%5B%5D=counters&collect%5B%5D=summary"))
                .contains("_port_symbol_error_total", "ibscope_sweep_complete")
                .doesNotContain("_uplink_info", "ibscope_cable_serial_info");
        assertThat(service.send("GET", "metrics?collect%5B%5D=sumary").statusCode())
                .isEqualTo(400);
    }

    @Test
    void everyCabledPortHasItsSeriesPlainOrGzipped() throws Exception {
        HttpResponse<byte[]> packed = service.await(
                () -> service.send("GET", "metrics", "Accept-Encoding", "gzip"), answer -> answer.statusCode() == 200);
        for (String text : List.of(
                service.text("metrics"),
                new String(new GZIPInputStream(new ByteArrayInputStream(packed.body())).readAllBytes(), UTF_8))) {
            assertThat(
                            text.lines()
                                    .filter(
                                            line -> line.matches(
                                                    "infiniband_(switch|hca)_port_symbol_error_total\\{guid=\"0x\\w{16}\",port=\"\\d+\"} .*")))
                    .hasSize(2 * 192);
            assertThat(text)
                    .contains(
                            "ibscope_sweep_complete 1",
                            "ibscope_findings{check=\"link-width\",severity=\"warning\"} 1");
        }
    }

    @Test
    void aCheckThatIsDeployedMeanwhileRunsAtTheNextSweep() throws IOException {
        Path jar = Files.move(
                Files.copy(DeployIT.EXAMPLE, folder.resolve("example.jar")), folder.resolve("deploy/example.jar"));
        service.await(() -> service.text("api/v1/findings"), text -> text.contains("factory-name"));
        Files.delete(jar);
        service.await(() -> service.text("api/v1/findings"), text -> !text.contains("factory-name"));
    }

    @Test
    void thePageShowsMovingTrafficAndNamesAsText() throws IOException {
        try (Browser browser = new Browser()) {
            browser.open(service.address);
            browser.await("#busiest li", "GB/s");
            browser.await("#congested li", "leaf02 port 27");
            browser.await("#bundles li", "monitor");
            browser.await("#events li", "started");
            browser.await(".ib-finding", "<img src=x onerror=alert(1)>");
            browser.click("#congested [role=button]");
            browser.await("#plot h3", "leaf02 port 27");
            Callable<String> line =
                    () -> browser.run("return document.querySelector('#plot path.line').getAttribute('d')")
                            .asText();
            String first = service.await(line, path -> path.contains("L"));
            service.await(line, path -> !path.equals(first));
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void itRefusesWritesForeignHostsAndNonsenseAndSweepsOnBesideStalledClients() throws Exception {
        assertThat(service.send("POST", "api/v1/bundles").statusCode()).isEqualTo(405);
        assertThat(service.send("GET", "page/../../etc/passwd").statusCode()).isEqualTo(404);
        assertThat(service.send("GET", "api/v1/ports/x/1").statusCode()).isEqualTo(400);
        List<Socket> clients = new ArrayList<>();
        try {
            for (int i = 0; i < 20; i++) {
                clients.add(new Socket(service.address.getHost(), service.address.getPort()));
                clients.get(i)
                        .getOutputStream()
                        .write((i == 0 ? "GET / HTTP/1.1\r\nHost: example.com\r\n\r\n" : "GET /metrics HTTP/1.1\r\nHo")
                                .getBytes(UTF_8));
            }
            assertThat(new String(clients.get(0).getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 403");
            long before = service.json("api/v1/status").get("sweeps").asLong();
            assertThat(service.await(
                                    () -> service.json("api/v1/status"),
                                    status -> status.get("sweeps").asLong() > before + 1)
                            .get("scans")
                            .asInt())
                    .isOne();
        } finally {
            for (Socket client : clients) {
                client.close();
            }
        }
    }
}
