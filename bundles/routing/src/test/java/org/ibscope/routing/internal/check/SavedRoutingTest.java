package org.ibscope.routing.internal.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class SavedRoutingTest {
    @Test
    void aTableOfAnUnknownSwitchIsRefused() {
        JsonInput saved = JsonInput.parse(Path.of("f"), """
                {"unicast": {"0x77": {"top": 49151, "ports": ""}}, "multicast": {}}""");
        assertThatThrownBy(() -> SavedRouting.decode(saved, SimFixture.fabric("s1:1-h1:1"), AdaptiveSwitches.NONE))
                .hasMessage("f, at unicast.0x77: the fabric has no such switch");
    }
}
