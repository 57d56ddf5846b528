package org.ibscope.itests;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares output and exit status with infiniband-diags on the cases in more.cases. */
class LabParityIT {
    @ParameterizedTest
    @CsvSource({
        "mixed, mixed.topo, H-0c42a10300000090, ''",
        "counters, mixed.topo, H-0c42a10300000090, ''",
        "chassis, chassis.topo, H-0002c90000000900, ''",
        "from-switch, mixed.topo, S-b8599f0300000030, --lmc 2"
    })
    void agreesWithTheCTools(String section, String topology, String host, String openSm) {
        Lab.parity(
                "more.cases", section, "--topology", Lab.FILES.resolve(topology), "--host", host, "--opensm=" + openSm);
    }
}
