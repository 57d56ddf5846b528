package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** What the tests of the pages share: one browser for each class, whose console must stay clean. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageFixture {
    static final String PINS = ".ib-pin span", TITLE = ".ib-facts h3", MESSAGES = ".ib-finding > :first-child";

    final Path folder = Outcome.scratchFolder();
    Browser browser;

    @BeforeAll
    void startTheBrowser() {
        browser = new Browser();
    }

    @BeforeEach
    void useADesktopsScreen() {
        browser.resize(1440, 860);
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(browser.complaints()).isEmpty();
    }

    @AfterAll
    void closeTheBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    /** Runs a check, and gives its page. */
    URI report(Object... arguments) {
        Path page = Outcome.scratchFolder().resolve("report.html");
        Outcome outcome = InProcess.ibscope(
                Stream.concat(Stream.of(arguments), Stream.of("--html", page)).toArray());
        assertThat(page).as(outcome.err()).exists();
        return page.toUri();
    }

    /** A row of the selected node's table of ports. */
    String portRow(int port) {
        return String.join(" ", browser.texts(".ib-facts tr[data-key='" + port + "'] > td"));
    }
}
