package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the plan through its script to the cable. srun and ib_write_bw are stand-ins. */
class PairsIT {
    @TempDir
    Path folder;

    private void program(String name, String body) throws IOException {
        assertThat(Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    @Test
    void eachSubnetJudgesItsOwnPairs() throws IOException {
        Path pairs =
                Files.writeString(folder.resolve("pairs"), "gpu001,gpu002,pass\nmgmt01,oss1,pass\noss2,oss3,pass\n");
        Outcome clean = InProcess.ibscope(
                "--sim",
                Outcome.ROOT.resolve("itests/cases/two-subnets.topo"),
                "explain",
                "--pairs",
                pairs,
                "--window",
                "0.1");
        assertThat(clean.out())
                .contains("0 slow and 1 good", "0 slow and 2 good")
                .doesNotContain("Not judged");
        assertThat(clean.status()).as(clean.out()).isZero();
    }

    @Test
    void theScriptsOutputNamesTheSlowHostsCable() throws IOException {
        Path script = folder.resolve("test.sh");
        Outcome plan = InProcess.ibscope("--demo", "pairs", "--nodes", "node[001-006]", "--script", script, "--json");
        assertThat(plan.json().get("loaded").asInt()).isEqualTo(6);
        program("srun", """
                while [ "$1" != sh ]; do HOST=${1#--nodelist=}; shift; done
                export HOST
                exec "$@"
                """);
        program("ib_write_bw", """
                case "$HOST $*" in *node003*) gbps=190.00 ;; *) gbps=780.00 ;; esac
                echo " #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]"
                echo " 65536      5000           0.00               $gbps               0.744000"
                """);
        Path results = folder.resolve("results.csv");
        Outcome.run(
                Map.of("PATH", folder + ":/usr/bin:/bin", "STARTUP", "0"),
                "sh",
                "-c",
                "sh \"$0\" > \"$1\"",
                script,
                results);
        Outcome found = InProcess.ibscope("--demo", "explain", "--pairs", results, "--window", "0.1", "--json");
        assertThat(found.json().at("/pairs/unproven").asBoolean()).isFalse();
        assertThat(found.json().at("/pairs/faults")).hasSize(1);
        assertThat(found.json().at("/suspects/0/message").asText()).startsWith("leaf01 port 3 <-> node003 ");
    }
}
