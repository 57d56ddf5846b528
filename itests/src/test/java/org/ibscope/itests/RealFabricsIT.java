package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.itests.InProcess.ibscope;

import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dumps that operators have published, against counts taken from them by other means. */
class RealFabricsIT {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "selene-compute.topo | {4xHDR=12852, ca=4341, switch=666} |",
                "hdr-director-putty.topo | {4xEDR=4, 4xHDR=8719, ca=2328, switch=400} |",
                "ufm-lab-small.topo | {4xEDR=2, 4xFDR=12, 4xFDR10=1, 4xHDR=1, ca=13, switch=2} |",
                "topograph-ndr.topo | {4xNDR=1114, ca=582, switch=40} |",
                "loginoff-qdr.topo | {4xFDR10=47, 4xQDR=145, ca=144, switch=8} |",
                "avakas-qlogic.ports | {4xDDR=1, 4xQDR=568, ca=281, switch=25} | link-speed QLogic:6 node008:1"
            })
    void givesTheirCountsFromTheFileAndThroughTheSimulator(String name, String census, String finding) {
        Path file = Lab.realFabric(name);
        assertThat(new TreeMap<>(ibscope("topology", "--json", file).expect(0).census()))
                .hasToString(census);
        assertThat(new TreeMap<>(
                        ibscope("--sim", file, "topology", "--json").expect(0).census()))
                .hasToString(census);
        // CablingIT has what these fabrics' shapes show.
        assertThat(ibscope("--sim", file, "check", "--json", "--skip", "uplinks,rails,missing-adapter,duplicate-name")
                        .expect(finding == null ? 0 : 1)
                        .findings())
                .isEqualTo(Stream.ofNullable(finding).toList());
    }
}
