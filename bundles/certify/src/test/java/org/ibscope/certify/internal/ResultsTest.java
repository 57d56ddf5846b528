package org.ibscope.certify.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.mad.Guid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final Duration WINDOW = Duration.ofMinutes(25);
    private static final Reason SLOW = new Reason(Verdict.FAIL, "speed", "runs at HDR", "", true),
            ERRORS = new Reason(Verdict.FAIL, "errors", "above the rate", "", false),
            SHORT = Reason.doubt("errors", "too short", "");

    private static CableResult result(String serial, Reason... reasons) {
        CableEnd a = new CableEnd(new Guid(1), "<b>leaf", "<b>leaf", 1, "1/1", "R1", serial, "part");
        CableEnd b = new CableEnd(new Guid(2), "=host", "=host", 1, "", "", serial, "part");
        return new CableResult(
                new Cable("key", "C1", a, b, "4xNDR", Cable.Place.AS_PLANNED),
                List.of(reasons),
                Set.of("speed", "errors"),
                Duration.ZERO,
                0.0,
                START,
                START.plus(WINDOW));
    }

    private static Verdict after(CableResult earlier, CableResult now) {
        return Results.next(List.of(now), List.of(earlier), List.of(), true)
                .get(0)
                .verdict();
    }

    private static Certificate certificate(Duration elapsed, CableResult result) {
        return new Certificate(
                "pod",
                "1",
                new Criteria(Map.of("plan", "a.csv"), List.of("x=1"), List.of("speed")),
                WINDOW,
                START,
                START.plus(elapsed),
                List.of(),
                List.of(result),
                List.of());
    }

    @Test
    void aFaultThatWentAwayStillFails() {
        assertThat(after(result("A", SLOW), result("A"))).isEqualTo(Verdict.FAIL);
    }

    @Test
    void countsAreJudgedOverTheWholeWindowUnlessTheyWereLost() {
        assertThat(after(result("A", ERRORS), result("A"))).isEqualTo(Verdict.PASS);
        assertThat(after(result("A", ERRORS), result("A", SHORT))).isEqualTo(Verdict.FAIL);
        assertThat(after(result("A", ERRORS), result("A", Reason.spoiled("cleared"))))
                .isEqualTo(Verdict.FAIL);
        assertThat(after(result("A", Reason.spoiled("cleared")), result("A"))).isEqualTo(Verdict.UNPROVEN);
    }

    @Test
    void aCableThatComesGoesOrIsReplacedDoesNotPass() {
        List<CableResult> one = List.of(result("A"));
        assertThat(after(result("A"), result("B"))).isEqualTo(Verdict.UNPROVEN);
        assertThat(Results.next(one, List.of(), List.of(), true).get(0).verdict())
                .isEqualTo(Verdict.UNPROVEN);
        assertThat(Results.next(List.of(), one, List.of(), true).get(0).verdict())
                .isEqualTo(Verdict.FAIL);
        assertThat(Results.next(List.of(), one, List.of(), false).get(0).verdict())
                .isEqualTo(Verdict.UNPROVEN);
        assertThat(Results.withVanished(List.of(), one).get(0).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void anEarlierPassHoldsOnlyForTheSameSoundCable() {
        List<CableResult> passed = List.of(result("A"));
        assertThat(List.of(result("A", SHORT), result("B", SHORT), result("A", SLOW)))
                .map(now ->
                        Results.next(List.of(now), null, passed, true).get(0).verdict())
                .containsExactly(Verdict.PASS, Verdict.UNPROVEN, Verdict.FAIL);
    }

    @Test
    void nothingPassesBeforeTheWindowEnds(@TempDir Path folder) {
        Certificate cut = certificate(WINDOW.minusSeconds(1), result("A"));
        assertThat(cut.verdict()).isEqualTo(Verdict.UNPROVEN);
        assertThat(certificate(WINDOW, result("A")).verdict()).isEqualTo(Verdict.PASS);
        SavedProgress.write(folder.resolve("p"), cut, List.of());
        assertThat(SavedProgress.read(folder.resolve("p")).passed()).isEmpty();
    }

    @Test
    void progressIsReadAsItWasSavedUnlessItIsOfALaterReleaseOrOtherCriteria(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("p");
        Certificate saved = certificate(WINDOW, result("A", SLOW, SHORT, Reason.remark("", "a remark")));
        SavedProgress.write(file, saved, List.of());
        SavedProgress read = SavedProgress.read(file);
        assertThat(read.cables()).isEqualTo(saved.measured());
        assertThat(read.criteria()).isEqualTo(saved.criteria());
        assertThatThrownBy(() -> read.requireSame(new Criteria(Map.of(), List.of("x=1"), List.of("speed")), file))
                .hasMessageContaining("had --plan a.csv");
        Files.writeString(file, "{\"version\": 2}");
        assertThatThrownBy(() -> SavedProgress.read(file)).hasMessageContaining("a later release");
    }

    @Test
    void namesStayText() {
        Certificate certificate = certificate(WINDOW, result("A", SLOW));
        assertThat(SignOffPage.of(certificate)).contains("&lt;b&gt;leaf").doesNotContain("<b>leaf");
        assertThat(CertificateText.csv(certificate)).contains(",'=host,");
    }
}
