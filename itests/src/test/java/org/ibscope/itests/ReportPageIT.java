package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of {@code check --html} in Chromium. It shows the demo, with markup for names at both ends of a bad cable. */
class ReportPageIT {
    private static final String HOST = "<img src=x onerror=alert(1)>", LEAF = "</script><!--<script>";
    private static final String HOST_GUID = "0x0c42a10300e00470", LEAF_GUID = "0xb8599f0300d00090";
    private static final String PINS = ".ib-pin span", TITLE = ".ib-facts h3";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path page;
    private static Outcome check;

    @BeforeAll
    static void writeThePage() throws IOException {
        browser = new Browser();
        page = folder.resolve("report.html");
        Path names = Files.writeString(
                folder.resolve("names"), "%s \"%s\"\n%s \"%s\"\n".formatted(HOST_GUID, HOST, LEAF_GUID, LEAF));
        check = InProcess.ibscope("--demo", "check", "--json", "--node-name-map", names, "--html", page)
                .expect(1);
    }

    @BeforeEach
    void openIt() {
        browser.open(page.toUri());
    }

    @AfterEach
    void nothingWentWrongOrBecameMarkup() {
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.run("return document.images.length").asInt()).isZero();
    }

    @AfterAll
    static void closeTheBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void itSaysWhatTheJsonSays() {
        assertThat(browser.texts("h1"))
                .singleElement()
                .asString()
                .endsWith("in 10 switches, 96 CAs, 192 cables, seen from sim0 port 1");
        assertThat(browser.texts(".ib-finding > :first-child"))
                .isNotEmpty()
                .isEqualTo(check.json().get("findings").findValuesAsText("message"));
        assertThat(browser.texts(".ib-checks b"))
                .containsExactlyInAnyOrderElementsOf(check.json().get("checks").findValuesAsText("id"));
    }

    @Test
    void aFindingLeadsToItsCableAndANodeToItsPorts() {
        assertThat(browser.texts(PINS)).isEmpty();
        browser.click(".ib-finding[data-key^=error-counters]");
        assertThat(browser.texts(PINS)).containsExactly(LEAF + " port 7", HOST + " port 1");
        assertThat(browser.texts(".ib-end dd"))
                .containsSubsequence(LEAF_GUID, "9", "Active", HOST_GUID, "81", "Active");

        // A pin lets the click through to the map.
        browser.click(".ib-pin");
        assertThat(browser.texts(TITLE)).containsExactly(LEAF + "Switch");
        assertThat(browser.texts(".ib-facts tr").get(7)).contains(HOST + " port 1", "4xHDR");
    }

    @Test
    void keysAloneFindANodeByNameGuidOrLidAndWalkTheMap() {
        for (String query : new String[] {"onerror", "0c42:a103:00e0:0470", "lid 81"}) {
            openIt();
            browser.type("/" + query + Browser.ENTER);
            assertThat(browser.texts(TITLE)).as(query).containsExactly(HOST + "Adapter");
        }
        // Its name puts the host first under its leaf.
        browser.run("document.querySelector('canvas').focus()");
        browser.type(Browser.UP);
        assertThat(browser.texts(PINS)).containsExactly(LEAF);
        browser.type(Browser.ESCAPE);
        assertThat(browser.texts(TITLE)).isEmpty();
    }

    @Test
    void newDataKeepsTheZoomAndTheSelection() {
        String place = "return document.querySelector('.ib-pin').style.left";
        browser.run("ibscope.view.select(arguments[0], 7)", LEAF_GUID);
        browser.await(PINS, HOST);
        String before = browser.run(place).asText();
        browser.click("[title='Zoom in']");
        assertThat(browser.texts(PINS)).hasSize(2);
        String zoomed = browser.run(place).asText();
        assertThat(zoomed).isNotEqualTo(before);

        browser.run("""
                return ibscope.opened.then(({fabric, report}) => {
                  ibscope.view.setFabric(fabric);
                  ibscope.view.setReport({...report, findings: [], verdict: 'Mended'});
                });
                """);
        assertThat(browser.texts("h1, .ib-finding")).containsExactly("Mended");
        assertThat(browser.texts(PINS)).contains(LEAF + " port 7");
        assertThat(browser.run(place).asText()).isEqualTo(zoomed);
    }

    @Test
    void itsPolicyLetsNothingBeLoaded() {
        assertThat(browser.run("return fetch('data:,x').then(() => 'loaded', () => 'refused')")
                        .asText())
                .isEqualTo("refused");
        assertThat(browser.complaints()).anyMatch(line -> line.contains("default-src 'none'"));
    }

    @Test
    void aFileThatCannotBeWrittenDoesNotCostTheReport() {
        Path nowhere = folder.resolve("absent/report.html");
        Outcome outcome = InProcess.ibscope("check", "--from", Lab.FILES.resolve("ring.topo"), "--html", nowhere)
                .expect(2);
        assertThat(outcome.out()).contains("6 switches");
        assertThat(outcome.err()).contains("cannot write " + nowhere + ": no such file or folder");
    }
}
