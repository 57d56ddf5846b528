package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Finding, copying, linking and printing in the report. */
class ReportReadingIT extends PageFixture {
    private static final String ERRORS = ".ib-finding[data-key^=error-counters]",
            CHOSEN = "[aria-current=true] > :first-child";
    private URI demo, crowded;
    private JsonNode crowdedFindings;

    @BeforeAll
    void writeThePages() throws IOException {
        demo = report("--demo", "check");
        // Each leaf has 16 hosts and 16 uplinks, so this gives more findings of one check than any list shows at first.
        Path faults = Files.write(
                folder.resolve("faults"),
                IntStream.range(0, 4 * 32)
                        .mapToObj(i -> "counter leaf0%d %d SymbolErrorCounter=%d"
                                .formatted(1 + i / 32, i % 32 < 16 ? 1 + i % 32 : 5 + i % 32, 50_000 + i))
                        .toList());
        Path page = folder.resolve("crowded.html");
        crowdedFindings = InProcess.ibscope("--demo", "--faults", faults, "check", "--json", "--html", page)
                .json()
                .get("findings");
        crowded = page.toUri();
    }

    @Test
    void aMarkedCableShowsItsFindingAndAdvice() {
        browser.open(demo);
        String message = browser.texts(ERRORS + " > :first-child").get(0),
                advice = browser.texts(ERRORS + " .ib-advice").get(0);
        MapPicture map = MapPicture.of(browser);
        MapPicture.Point host = map.at("node071 mlx5_0");
        MapPicture.Point mark = map.labels().stream()
                .filter(label -> label.text().equals("×") && new MapPicture.Box(host, 0, 0).holds(label.at(), 20))
                .findFirst()
                .orElseThrow()
                .at();
        browser.click((int) mark.x() - 1, (int) mark.y() - 9);
        assertThat(browser.texts(TITLE)).singleElement().asString().contains("Cable");
        assertThat(browser.texts(".ib-about")).singleElement().asString().contains(message, advice);
    }

    @Test
    void aFindingCanBeSelectedCopiedAndLinkedTo() {
        browser.open(demo);
        browser.dragOver(ERRORS + " > :first-child");
        String message = browser.texts(ERRORS + " > :first-child").get(0);
        assertThat(message)
                .contains(browser.run("return String(getSelection())").asText());
        assertThat(browser.run("return String(getSelection())").asText()).hasSizeGreaterThan(10);
        assertThat(browser.texts(CHOSEN)).isEmpty();

        browser.click("h1");
        browser.click(ERRORS);
        browser.click(".ib-actions .ib-link", "Copy text");
        browser.await(".ib-actions", "done");
        assertThat(browser.paste())
                .contains(
                        "error-counters",
                        message,
                        browser.texts(ERRORS + " .ib-advice").get(0));

        // As on a page that came from another host over plain HTTP.
        browser.run("Object.defineProperty(navigator, 'clipboard', {value: undefined})");
        browser.click(".ib-actions .ib-link", "Copy link");
        String link = browser.paste();
        browser.open(URI.create(link));
        assertThat(browser.texts(CHOSEN)).containsExactly(message);
        assertThat(browser.texts(PINS)).containsExactly("leaf05 port 7", "node071 mlx5_0 port 1");

        browser.open(URI.create(link.replace("error-counters", "another-check")));
        assertThat(browser.texts(".ib-notice")).singleElement().asString().contains("not in this report");
    }

    @Test
    void backUndoesEachSelection() {
        browser.open(demo);
        browser.find("spine01");
        browser.click(ERRORS);
        browser.click(".ib-end .ib-link", "node071");
        browser.back();
        browser.await(CHOSEN, "node071");
        browser.back();
        browser.await(TITLE, "spine01");
        browser.back();
        assertThat(browser.texts(TITLE + ", " + PINS)).isEmpty();
    }

    @Test
    void guidsAndPortsAreFoundAsOtherToolsWriteThem() {
        browser.open(demo);
        for (String query : List.of("0xc42a10300e00470", "H-0c42a10300e00470", "\"H-0C42A10300E00470\"")) {
            browser.run("ibscope.view.select('none')");
            browser.find(query);
            assertThat(browser.texts(PINS)).as(query).containsExactly("node071 mlx5_0");
        }
        for (String query :
                List.of("leaf05 port 7", "leaf05 7", "leaf05/7", "S-b8599f0300d00090[7]", "node071 mlx5_0 port 1")) {
            browser.run("ibscope.view.select('none')");
            browser.find(query);
            assertThat(browser.texts(PINS)).as(query).containsExactly("leaf05 port 7", "node071 mlx5_0 port 1");
        }
    }

    @Test
    void everyMatchOfASearchCanBeReached() {
        browser.open(demo);
        browser.type("/mlx5" + Browser.DOWN.repeat(13) + Browser.ENTER);
        assertThat(browser.texts(PINS)).containsExactly("node014 mlx5_0");
        browser.type(Browser.DOWN);
        browser.click("#ib-results .ib-link", "Show all");
        browser.click("[role=option]", "node096");
        assertThat(browser.texts(PINS)).containsExactly("node096 mlx5_0");
    }

    @Test
    void everyPlaceOfAFindingCanBeReached() {
        browser.open(demo);
        browser.run("""
                return ibscope.opened.then(({fabric, report}) => {
                  const ports = fabric.nodes.filter(node => node.type === 'ca').map(({guid}) => ({guid, port: 1}));
                  ibscope.view.setReport({...report, findings: [{...report.findings[0], ports}]});
                });
                """);
        browser.click(".ib-finding");
        browser.click(".ib-facts .ib-link", "Show all");
        assertThat(browser.texts(".ib-end")).hasSize(96);
    }

    @Test
    void everyFindingCanBeReachedAndFiltered() {
        List<String> messages = crowdedFindings.findValuesAsText("message");
        assertThat(messages).hasSizeGreaterThan(110);
        browser.open(crowded);
        browser.click(".ib-findings .ib-link", "Show all");
        assertThat(browser.texts(MESSAGES)).containsExactlyInAnyOrderElementsOf(messages);

        browser.click(".ib-filter input");
        browser.type("NODE064 counters");
        assertThat(browser.texts(MESSAGES)).singleElement().asString().contains("node064");
        browser.open(crowded);
        browser.run("document.querySelector('.ib-filter select').focus()");
        browser.type(Browser.DOWN + Browser.DOWN);
        assertThat(browser.texts(MESSAGES))
                .isNotEmpty()
                .containsExactlyElementsOf(crowdedFindings
                        .valueStream()
                        .filter(finding -> finding.get("severity").asText().equals("warning"))
                        .map(finding -> finding.get("message").asText())
                        .toList());
    }

    @Test
    void everythingPrints() {
        browser.open(crowded);
        browser.click(".ib-filter input");
        browser.type("node064");
        assertThat(browser.printedSheets()).isGreaterThan(5);
        assertThat(browser.texts(MESSAGES)).hasSize(1);

        browser.run("dispatchEvent(new Event('beforeprint'))");
        browser.useMedium("print");
        try {
            assertThat(browser.texts(MESSAGES))
                    .containsExactlyInAnyOrderElementsOf(crowdedFindings.findValuesAsText("message"));
            assertThat(browser.run("""
                            return [...document.querySelectorAll('body *')]
                              .filter(e => getComputedStyle(e).overflowY !== 'visible' && e.scrollHeight > e.clientHeight + 1)
                              .map(e => e.className);
                            """)).as("panes that cut their content off").isEmpty();
            assertThat(browser.run("""
                            const map = document.querySelector('.ib-paper');
                            return map.checkVisibility() && map.getContext('2d').getImageData(0, 0, map.width, map.height).data.some(Boolean);
                            """).asBoolean()).as("the map is drawn").isTrue();
        } finally {
            browser.useMedium("screen");
        }
    }

    @Test
    void itSaysWhereTheDataIsFromAndWhenItWasTaken() throws IOException {
        browser.open(demo);
        assertThat(browser.texts(".ib-origin > span"))
                .hasSize(2)
                .first()
                .asString()
                .contains("simulated demo");

        Path snapshot = folder.resolve("night.json");
        InProcess.ibscope("--demo", "snapshot", snapshot).expect(0);
        Files.writeString(
                snapshot,
                Files.readString(snapshot).replaceFirst("\"taken\":\"[^\"]*", "\"taken\":\"2021-06-15T12:00:00Z"));
        browser.open(report("check", "--from", snapshot, "--plan", Files.copy(snapshot, folder.resolve("site.json"))));
        assertThat(browser.texts(".ib-origin").get(0))
                .contains("the file night.json", "Data taken: 2021-06-1", "--plan: site.json");
    }
}
