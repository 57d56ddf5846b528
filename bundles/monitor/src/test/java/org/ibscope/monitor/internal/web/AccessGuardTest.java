package org.ibscope.monitor.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessGuardTest {
    @ParameterizedTest
    @CsvSource({
        "0.0.0.0:9315, token",
        ":9315, token",
        "[::]:9315, token",
        "127.0.0.1, not an address and a port",
        "127.0.0.1:70000, not an address and a port"
    })
    void refusesToListenOpenlyOrNowhere(String listen, String cause) {
        assertThatThrownBy(() -> new AccessGuard(listen, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, true",
        "127.0.0.1, true",
        "[::1]:9315, true",
        "example.com, false",
        "localhost.example.com:9315, false",
        "127.0.0.1.example.com, false",
        "'', false"
    })
    void onLoopbackOnlyLocalNamesAreKnown(String host, boolean known) {
        assertThat(new AccessGuard("9315", null).knowsHost(host)).isEqualTo(known);
    }

    @ParameterizedTest
    @CsvSource({
        "Bearer s3cret-token, true",
        "Basic YW55OnMzY3JldC10b2tlbg==, true",
        "Bearer s3cret-toke, false",
        "Bearer, false",
        "Basic !, false",
        "s3cret-token, false",
        ", false"
    })
    void aTokenComesAsABearersOrAsAPassword(String header, boolean admitted) {
        assertThat(new AccessGuard(":9315", "s3cret-token").admits(header)).isEqualTo(admitted);
    }

    @Test
    void anEmptyTokenIsNone() {
        assertThatThrownBy(() -> new AccessGuard(":9315", "")).hasMessageContaining("at least 8");
    }
}
