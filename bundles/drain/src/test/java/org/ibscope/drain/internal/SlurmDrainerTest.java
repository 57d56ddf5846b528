package org.ibscope.drain.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.ibscope.drain.Drainer;
import org.junit.jupiter.api.Test;

class SlurmDrainerTest {
    @Test
    void onlyOurWholeReasonIsOursAndOnlyANodeThatIsUpIsInService() {
        Map<String, Drainer.State> states = SlurmDrainer.states("""
                a1|idle|none
                a2|mixed-|none
                b1|draining|ibscope: slow | very [serve --drain]
                b2|drained*|ibscope: slow [serve --drain]
                c1|drained|ibscope: slow [serve --drain], and a bad DIMM
                c2|drained|ibscope: IB FAULT
                c3|idle~|none
                c4|down*|Not responding
                ALL|idle|none
                """);
        assertThat(states)
                .hasSize(8)
                .allSatisfy((host, state) -> assertThat(state)
                        .as(host)
                        .isEqualTo(Map.of('a', Drainer.State.IN_SERVICE, 'b', Drainer.State.OURS)
                                .getOrDefault(host.charAt(0), Drainer.State.OTHERS)));
    }
}
