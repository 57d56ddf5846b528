package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

/** What the other tests rely on when they run a command in-process. */
class InProcessIT {
    @Test
    void outputAndStatusAreThoseOfAProcess() {
        Object[] line = {"--demo", "--timeout=50", "shell", "-c", "smpquery nd 3; smpquery nd 999; topology missing"};
        Outcome process = Outcome.ibscope(line).expect(255);
        assertThat(process.err()).contains("999", "missing");
        assertThat(InProcess.ibscope(line)).isEqualTo(process);
    }

    @Test
    void noFaultOrOptionOutlastsItsRun() {
        InProcess.ibscope("--demo", "--timeout=20", "shell", "-c", "sim dead leaf04; smpquery nd 8")
                .expect(255);
        assertThat(InProcess.ibscope("--demo", "smpquery", "nd", 8).expect(0).out())
                .contains("leaf04");
        assertThat(InProcess.ibscope("--sim", Lab.FILES.resolve("ring.topo"), "ibswitches")
                        .out())
                .hasLineCount(6);
        assertThat(InProcess.ibscope("--demo", "ibswitches").out()).hasLineCount(10);
        assertThat(InProcess.ibscope("ibswitches").err()).contains("no way to reach the fabric");
    }

    @Test
    void anOptionOfTheLauncherIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> InProcess.ibscope("--profile", "node", "ibstat"))
                .withMessageContaining("Outcome.ibscope");
    }
}
