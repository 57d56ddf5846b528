package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Site profiles, packages and the log of writes. */
class ProfilesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"full, vendstat -N 10", "node, perfquery 3 1", "readonly, saquery NR 3", "monitor, counters --top 1"})
    void eachShippedProfileRunsWithNothingMissing(String profile, String line) {
        Outcome.ibscope("--profile", profile, "--demo", "bundles").expect(0);
        Outcome outcome = Outcome.ibscope((Object[]) ("--demo --profile " + profile + " " + line).split(" "))
                .expect(0);
        assertThat(outcome.out()).isNotEmpty();
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void theReleaseRunsFromAPathWithABlankThroughALinkAndHoldsItsManual() throws IOException {
        Outcome outcome = Outcome.run(Map.of(), "bash", "-ec", """
        mkdir 'a b' && tar -C 'a b' -xzf "$0"/distribution/target/ibscope-*.tar.gz && ln -s "$PWD/a b/ibscope/bin/ibscope" link
        IBSCOPE_CACHE=off ./link --demo --profile readonly check || echo "status $?"
        cat 'a b/ibscope/share/man/man1/ibscope-check.1'
        . 'a b/ibscope/share/bash-completion/completions/ibscope'
        COMP_WORDS=(ibscope --sim check rou); COMP_CWORD=3; _ibscope ibscope rou; echo "<${COMPREPLY[*]}>"
        COMP_WORDS=(saquery --sl); COMP_CWORD=1; _ibscope saquery --sli; echo "<${COMPREPLY[*]}>"
        """, Outcome.ROOT);
        assertThat(outcome.expect(0).out())
                .contains("link-width", "status 1", "\\fB\\-\\-window SECONDS\\fR", "<routes>", "<--slid>");
    }

    @Test
    void theExampleBuildsFromTheReleaseAlone() {
        Outcome outcome = Outcome.run(Map.of(), "bash", "-ec", """
        tar -xzf "$0"/distribution/target/ibscope-*.tar.gz && cp -r ibscope/sdk/vendor-example mine
        mvn -B -q -f mine package -Dibscope.home="$PWD/ibscope"
        IBSCOPE_CACHE=off ibscope/bin/ibscope --demo --deploy mine/target bundles
        jar -tf ibscope/sdk/api/fabric-model-sources.jar && jar -tf ibscope/sdk/api/ibscope-javadoc.jar
        """, Outcome.ROOT);
        assertThat(outcome.expect(0).out())
                .containsPattern("vendor-example .*running")
                .contains("org/ibscope/fabric/check/Collector.java", "org/ibscope/fabric/check/Collector.html");
    }

    @Test
    void slurmsFormatsComeWithTheBundleJobs() throws IOException {
        assertThat(Outcome.ibscope("--profile", "monitor", "--demo", "topology", "--format", "slurm")
                        .expect(0)
                        .out())
                .contains("SwitchName=leaf01");
        Path profile = Files.writeString(
                folder.resolve("site"), "version=1\nwrites=false\nbundles=transport-sim fabric-model discovery");
        assertThat(Outcome.ibscope("--profile", profile, "--demo", "topology", "--format", "slurm")
                        .expect(2)
                        .err())
                .contains("Slurm's formats need the bundle jobs");
    }

    @Test
    void aPackageThatLacksANeededBundleIsRefused() throws IOException {
        Path profile =
                Files.writeString(folder.resolve("site"), "version=1\nwrites=false\nbundles=routing fabric-model");
        Path archive = folder.resolve("out.tar.gz");
        assertThat(Outcome.ibscope("package", "--profile", profile, archive)
                        .expect(2)
                        .err())
                .contains("routing needs discovery", profile.toString());
        assertThat(archive).doesNotExist();
        assertThat(Outcome.ibscope("--profile", profile, "routes").expect(2).err())
                .contains("needs discovery, which this site left out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"readonly", "monitor"})
    void theShippedProfilesCanBePacked(String profile) {
        Outcome.ibscope("--profile", profile, "package", folder.resolve("out.tar.gz"))
                .expect(0);
    }

    @Test
    void readonlyLetsNoSetOut() {
        Path trace = folder.resolve("trace");
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            for (String line : List.of("perfquery -R 3 1", "ibmirror -D 3")) {
                assertThat(lab.ibscopeWith(
                                        Map.of(
                                                "IBSCOPE_PROFILE",
                                                "readonly",
                                                "IBLAB_MIRROR_FW",
                                                "7.4.0",
                                                "IBLAB_TRACE",
                                                trace.toString()),
                                        (Object[]) line.split(" "))
                                .expect(255)
                                .err())
                        .contains("read-only");
            }
        }
        assertThat(Lab.statistics(trace).get("sets").asInt()).isZero();
    }

    @Test
    void eachWriteIsLogged() throws IOException {
        Outcome.run(
                        Map.of("IBSCOPE_STATE", folder.toString()),
                        Outcome.IBSCOPE,
                        "--demo",
                        "shell",
                        "-c",
                        "perfquery 3 1; perfquery -R 3 2 0x4")
                .expect(0);
        assertThat(Files.readAllLines(folder.resolve("simulated/writes.log"))).hasSize(1);
        JsonNode entry = new ObjectMapper()
                .readTree(folder.resolve("simulated/writes.log").toFile());
        assertThat(entry.get("user").asText()).isEqualTo(System.getProperty("user.name"));
        assertThat(entry.get("address").asText() + " " + entry.get("attribute").asText())
                .isEqualTo("LID 3 PortCounters");
        assertThat(entry.get("fields").get("CounterSelect").asInt()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "version=2|line 1: this release reads version 1",
                "version=1;bundles=*;write=false|line 3: there is no setting 'write'",
                "version=1;bundles=*;writes=no|line 3: writes is true or false",
                "version=1;bundles=pma helth|line 2: there is no bundle 'helth'",
                "version=1;bundles=*|no line 'writes",
                "window.smp=0|line 1: window.smp"
            })
    void aBadProfileIsRefusedWithItsLine(String lines, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("site"), lines.replace(";", "\r\n"));
        assertThat(Outcome.ibscope("--profile", file, "--demo", "sminfo")
                        .expect(2)
                        .err())
                .contains(file.toString(), cause);
    }

    @Test
    void aPackageHoldsOnlyItsProfileAndTheChosenJars() {
        Path jar = OldVendorIT.VENDOR_JAR;
        Path archive = folder.resolve("node.tar.gz");
        Outcome.ibscope("package", "--profile", "node", "--with", jar, archive).expect(0);
        assertThat(Outcome.run(Map.of(), "tar", "-xvzf", archive, "-C", folder)
                        .expect(0)
                        .out())
                .contains("pma.jar")
                .doesNotContain("mirror", "health.jar", "bundles/shell");
        Outcome.run(
                        Map.of("IBSCOPE_SIM", Lab.FILES.resolve("mixed.topo").toString(), "IBSCOPE_CACHE", "off"),
                        folder.resolve("ibscope/compat/ibstat"))
                .expect(0);
        Path ibscope = folder.resolve("ibscope/bin/ibscope");
        assertThat(Outcome.run(Map.of("IBSCOPE_CACHE", "off"), ibscope, "--demo", "old-ports", "1")
                        .expect(0)
                        .out())
                .matches("[0-9]+ ports\n");
        assertThat(Outcome.run(Map.of("IBSCOPE_CACHE", "off"), ibscope, "--profile", "node", "ibmirror")
                        .expect(2)
                        .err())
                .contains("the bundle vendor-mirror provides it");
    }
}
