package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.print.PrintOptions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium, driven by Selenium. An alert that a page opens fails the next call. */
final class Browser implements AutoCloseable {
    static final String ENTER = Keys.ENTER.toString(),
            ESCAPE = Keys.ESCAPE.toString(),
            UP = Keys.ARROW_UP.toString(),
            DOWN = Keys.ARROW_DOWN.toString();

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** It warns that we have no bindings for the DevTools protocol, which we do not use. The field keeps its level set. */
    private static final Logger DEVTOOLS_LOG = Logger.getLogger("org.openqa.selenium.devtools");

    private final ChromeDriver driver;

    /** Skips the test, or with -Dlab=required fails it, unless Chromium and its driver are on the PATH. */
    Browser() {
        List<String> found = Lab.require(
                        "command -v chromium && command -v chromedriver && id -u",
                        "the page's tests need: apt-get install chromium chromium-driver")
                .lines()
                .toList();
        ChromeOptions options = new ChromeOptions()
                .setBinary(found.get(0))
                .addArguments(
                        "--headless",
                        "--window-size=1440,960",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        // Without animations, an element is where the test expects it when it clicks.
                        "--force-prefers-reduced-motion");
        if (found.get(2).equals("0")) {
            // Chromium's sandbox refuses to run as root.
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logging = new LoggingPreferences();
        logging.enable(LogType.BROWSER, Level.WARNING);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
        DEVTOOLS_LOG.setLevel(Level.SEVERE);
        // Given both programs, Selenium does not call Selenium Manager, which would download them.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(found.get(1)))
                        .withTimeout(PATIENCE)
                        .build(),
                options);
    }

    /** Loads it anew, even if only the fragment differs from the page that is open. */
    void open(URI page) {
        driver.get("about:blank");
        driver.get(page.toString());
        // A report unpacks its data after it has loaded.
        run("return globalThis.ibscope?.opened?.then(() => null)");
    }

    /** Runs a function's body in the page, and gives what it returns or promises. */
    JsonNode run(String script, Object... arguments) {
        return new ObjectMapper().valueToTree(driver.executeScript(script, arguments));
    }

    /** The text of each visible element that matches. One script reads them all, since a live page replaces them. */
    List<String> texts(String selector) {
        awaitDrawing();
        return run(
                        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                        selector)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** Waits until an element that matches holds some text. */
    void await(String selector, String text) {
        new WebDriverWait(driver, PATIENCE, Duration.ofMillis(50))
                .withMessage("'" + text + "' in " + selector)
                .until(unused -> texts(selector).stream().anyMatch(shown -> shown.contains(text)));
    }

    /** Clicks where the first match is. Unlike {@link WebElement#click}, the click may go to an element below it. */
    void click(String selector) {
        click(selector, "");
    }

    /** The same with the first match that holds some text. */
    void click(String selector, String text) {
        pointAt(selector, text).click().perform();
    }

    /** {@code x} and {@code y} count from the window's corner. */
    void click(int x, int y) {
        new Actions(driver, Duration.ZERO).moveToLocation(x, y).click().perform();
    }

    /** A slow click, during which something else happens. */
    void click(String selector, Runnable meanwhile) {
        pointAt(selector, "").clickAndHold().perform();
        meanwhile.run();
        new Actions(driver).release().perform();
    }

    /** Drags the mouse from the corner of the first match to its middle, as one does to select text. */
    void dragOver(String selector) {
        JsonNode box = box(selector, "");
        new Actions(driver, Duration.ZERO)
                .moveToLocation(box.get("x").asInt() + 1, box.get("y").asInt() + 5)
                .clickAndHold()
                .moveByOffset(box.get("width").asInt() / 2, box.get("height").asInt() / 2)
                .release()
                .perform();
    }

    private Actions pointAt(String selector, String text) {
        JsonNode box = box(selector, text);
        return new Actions(driver, Duration.ZERO)
                .moveToLocation(
                        (int) Math.round(
                                box.get("x").asDouble() + box.get("width").asDouble() / 2),
                        (int) Math.round(
                                box.get("y").asDouble() + box.get("height").asDouble() / 2));
    }

    private JsonNode box(String selector, String text) {
        awaitDrawing();
        return run("""
                const element = [...document.querySelectorAll(arguments[0])].find(e => e.textContent.includes(arguments[1]));
                element.scrollIntoView({block: 'nearest'});
                return element.getClientRects()[0].toJSON();
                """, selector, text);
    }

    /** Picks the best match of the page's search. */
    void find(String query) {
        run("document.querySelector('.ib-search input').select(); document.querySelector('.ib-search input').focus()");
        type(query + ENTER);
    }

    /** What the clipboard holds, read by pasting it. */
    String paste() {
        run("document.body.append(document.createElement('textarea')); document.body.lastChild.focus()");
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys("v")
                .keyUp(Keys.CONTROL)
                .perform();
        return run("const area = document.body.lastChild; area.remove(); return area.value")
                .asText();
    }

    /** Sets the size of the page itself, without the window's frame. */
    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Applies the style for "print" or for "screen". */
    void useMedium(String medium) {
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", medium));
    }

    /** Prints the page, and counts the sheets. */
    long printedSheets() {
        // An earlier test may have left the style for the screen forced on.
        useMedium("");
        String pdf = new String(
                Base64.getDecoder().decode(driver.print(new PrintOptions()).getContent()), ISO_8859_1);
        return Pattern.compile("/Type /Page\\b").matcher(pdf).results().count();
    }

    void back() {
        driver.navigate().back();
    }

    /** Presses keys, wherever the focus is. */
    void type(String keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** The console's errors and warnings since the last call, including violations of the content security policy. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** The page draws in animation frames, and one frame may ask for another. */
    void awaitDrawing() {
        run("return (async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); })()");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
