package org.ibscope.counters.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibscope.mad.pm.Counter.LINK_DOWNED;
import static org.ibscope.mad.pm.Counter.SYMBOL_ERRORS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorRulesTest {
    @TempDir
    Path folder;

    private final ErrorRules rules = new ErrorRules();
    private final List<String> warnings = new ArrayList<>();

    private void read(String text) throws IOException {
        rules.read(Files.writeString(folder.resolve("thresholds"), text), warnings::add);
    }

    @Test
    void onlyACountAboveItsThresholdIsReported() throws IOException {
        read("# site limits\r\n\r\nsymbolerrorcounter = 10 ; noisy\r\n");
        assertThat(rules.reports(SYMBOL_ERRORS, 10)).isFalse();
        assertThat(rules.reports(SYMBOL_ERRORS, 11)).isTrue();
        assertThat(rules.reports(SYMBOL_ERRORS, Long.MIN_VALUE)).as("2^63").isTrue();
        assertThat(rules.reports(LINK_DOWNED, 0)).isFalse();
        assertThat(rules.reports(LINK_DOWNED, 1)).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSuppressedCounterAndOneWithMinusOneAreNeverReported() throws IOException {
        read("SymbolErrorCounter=-1\n");
        rules.suppress(LINK_DOWNED);
        assertThat(rules.reports(SYMBOL_ERRORS, -1)).isFalse();
        assertThat(rules.reports(LINK_DOWNED, 5)).isFalse();
    }

    @Test
    void anUnknownNameIsToldAndALineWithoutAValueIsRefused() throws IOException {
        read("SymbolErrors=3\n");
        assertThat(warnings).singleElement().asString().contains("SymbolErrors");
        assertThatThrownBy(() -> read("\nSymbolErrorCounter 3\n"))
                .hasMessageContaining("line 2")
                .hasMessageContaining("NAME=VALUE");
    }
}
