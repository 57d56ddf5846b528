package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobalOptionsTest {
    private static GlobalOptions parse(String line, Map<String, String> environment) throws LaunchException {
        return new GlobalOptions(List.of(line.split(" ")), environment, "");
    }

    @Test
    void optionsEndAtTheCommand() throws LaunchException {
        GlobalOptions options = parse("--source=SA --max-age 0.5 --socket s check --source x", Map.of());
        assertThat(options.properties)
                .containsEntry("ibscope.source", "sa")
                .containsEntry("ibscope.max-age", "0.5")
                .containsEntry("ibscope.transport", "umad");
        assertThat(options.socket).isEqualTo("s");
        assertThat(options.words).containsExactly("check", "--source", "x");
    }

    @Test
    void anOptionWinsOverTheEnvironmentAndAnEmptyVariableIsUnset() throws LaunchException {
        Map<String, String> environment = Map.of("IBSCOPE_MAX_AGE", "600", "IBSCOPE_SIM", "net", "IBSCOPE_KEYS", "");
        assertThat(parse("check", environment).properties)
                .containsEntry("ibscope.max-age", "600")
                .containsEntry("ibscope.sim", "net")
                .doesNotContainKey("ibscope.keys");
        assertThat(parse("--max-age 0 --demo check", environment).properties)
                .containsEntry("ibscope.max-age", "0")
                .doesNotContainKey("ibscope.sim");
    }

    @ParameterizedTest
    @CsvSource({
        "check, true",
        "help check, true",
        "serve, false",
        "package x, false",
        "--version check, false",
        "--help, false"
    })
    void onlySomeCommandsGoToAService(String line, boolean suits) throws LaunchException {
        assertThat(parse(line, Map.of()).suitsService()).isEqualTo(suits);
    }

    @ParameterizedTest
    @CsvSource({
        "--source ufm check, scan or sa",
        "--max-age -1 check, not a number of seconds",
        "--timeout 0 check, not a positive number",
        "--socket, needs a value",
        "--demo=1 check, no option",
        "--demo --sim x check, do not go together",
        "--faults f check, needs --demo or --sim"
    })
    void badUsageNamesItsCause(String line, String cause) {
        assertThatThrownBy(() -> parse(line, Map.of()))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining(cause);
    }
}
