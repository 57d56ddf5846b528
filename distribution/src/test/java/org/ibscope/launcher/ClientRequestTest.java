package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;

class ClientRequestTest {
    @Property(seed = "1", tries = 200)
    void anyArgumentsAndVariablesArriveAsTheyWere(
            @ForAll List<@CharRange(from = '\1', to = '\u0400') String> arguments,
            @ForAll Map<@AlphaChars String, @CharRange(from = '\1', to = '\u0400') String> environment)
            throws IOException {
        ClientRequest request = ClientRequest.decode(ClientRequest.encode(arguments, environment, "02"));
        assertThat(request.arguments()).isEqualTo(arguments);
        assertThat(request.environment()).isEqualTo(environment);
        assertThat(request.terminals()).isEqualTo("02");
    }

    @Test
    void aRequestThatIsCutShortIsNeverRun() {
        String whole = ClientRequest.encode(List.of("ibportstate", "3", "1", "disable"), Map.of("A", "b"), "");
        for (int length = 0; length < whole.length(); length++) {
            String part = whole.substring(0, length);
            assertThatThrownBy(() -> ClientRequest.decode(part)).isInstanceOf(IOException.class);
        }
    }
}
