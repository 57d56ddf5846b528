package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The pages of a host with two subnets, of which the second has a slow cable. */
class SubnetsPageIT extends PageFixture {
    private static final Path FABRIC = Outcome.ROOT.resolve("itests/cases/two-subnets.topo");
    private static final String TABS = ".ib-subnets a", CURRENT = TABS + "[aria-current=true]";

    private Path faults() throws IOException {
        return Files.writeString(folder.resolve("faults"), "rate store01 2 1xSDR\n");
    }

    private void theFaultyOneComesFirstAndATabLeadsToTheOther() {
        browser.await(MESSAGES, "oss1");
        browser.await(CURRENT, "sim1");
        assertThat(browser.texts(TABS)).hasSize(2);
        browser.click(TABS, "sim0");
        browser.await(CURRENT, "sim0");
        browser.await(".ib-verdict", "3 switches");
        assertThat(browser.texts(MESSAGES)).noneMatch(message -> message.contains("oss1"));
    }

    @Test
    void theReportHasATabForEach() throws IOException {
        browser.open(report("--sim", FABRIC, "--faults", faults(), "check"));
        theFaultyOneComesFirstAndATabLeadsToTheOther();
    }

    @Test
    void soHasTheLivePage() throws IOException {
        try (Background service = new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Outcome.IBSCOPE,
                "--sim",
                FABRIC,
                "--faults",
                faults(),
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1)) {
            service.await(() -> service.text("api/v1/status"), text -> text.contains("2 warnings in 2 subnets"));
            browser.open(service.address);
            theFaultyOneComesFirstAndATabLeadsToTheOther();
            // A page that polls a service which has ended complains.
            browser.open(report("--sim", FABRIC, "check"));
            assertThat(Outcome.run(
                                    Map.of("IBSCOPE_STATE", folder.toString()),
                                    Outcome.IBSCOPE,
                                    "--sim",
                                    FABRIC,
                                    "report")
                            .expect(0)
                            .out())
                    .contains("Subnet sim0: Hosts were available", "Subnet sim1: Hosts were available");
        }
    }
}
