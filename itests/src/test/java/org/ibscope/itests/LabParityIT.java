package org.ibscope.itests;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares output and exit status with infiniband-diags on the cases in more.cases. */
class LabParityIT {
    @Test
    void agreesOnCountersAndDiscovery() {
        Lab.parity(
                "more.cases",
                "counters",
                "mixed",
                "--topology",
                Lab.FILES.resolve("mixed.topo"),
                "--host",
                "H-0c42a10300000090");
    }

    @ParameterizedTest
    @CsvSource({"chassis, chassis.topo, H-0002c90000000900, ''", "from-switch, mixed.topo, S-b8599f0300000030, --lmc 2"
    })
    void agreesWithTheCTools(String section, String topology, String host, String openSm) {
        Lab.parity(
                "more.cases", section, "--topology", Lab.FILES.resolve(topology), "--host", host, "--opensm=" + openSm);
    }
}
