package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts for Slurm and NHC, with scripts in place of ibscope, scontrol and logger. */
class HealthScriptsIT {
    private static final Path SCRIPTS = Outcome.HOME.resolve("share/slurm");
    private static final String FAULT = "echo 'IB FAULT: $(x) \"is\" down'; exit 1",
            UNKNOWN = "echo 'IB UNKNOWN: silent'; exit 3";

    @TempDir
    Path folder;

    private Path script(String name, String body) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private Outcome slurm(String ibscope, Path scontrol) throws IOException {
        script("logger", "echo \"logged $*\"");
        Path settings = Files.writeString(
                folder.resolve("settings"),
                "PATH=%s:$PATH IBSCOPE=%s SCONTROL=%s\n".formatted(folder, script("ibscope", ibscope), scontrol));
        return Outcome.run(
                Map.of("IBSCOPE_HEALTH_SETTINGS", settings.toString(), "SLURMD_NODENAME", "gpu1"),
                SCRIPTS.resolve("ibscope-health"));
    }

    private Path scontrol(String reason) throws IOException {
        return script(
                "scontrol",
                "[ $1 = show ] && echo '   %s' || printf '%%s|' \"$@\" >%s"
                        .formatted(reason, folder.resolve("update")));
    }

    @Test
    void slurmsScriptReplacesOnlyItsOwnReason() throws IOException {
        slurm(FAULT, scontrol("Reason=bad DIMM [root@2026-01-01T00:00:00]")).expect(1);
        slurm(UNKNOWN, scontrol("State=IDLE")).expect(0);
        assertThat(folder.resolve("update")).doesNotExist();
        slurm(FAULT, scontrol("Reason=IB FAULT: older [root@2026-01-01T00:00:00]"))
                .expect(1);
        assertThat(folder.resolve("update"))
                .hasContent("update|NodeName=gpu1|State=DRAIN|Reason=IB FAULT: $(x) \"is\" down|");
    }

    @Test
    void slurmsScriptSaysWhatItCannotRun() throws IOException {
        assertThat(slurm(FAULT, folder.resolve("absent")).expect(1).out())
                .contains("logged", "cannot drain gpu1", "Set SCONTROL");
        assertThat(slurm("echo no Java; exit 1", scontrol("")).expect(0).out())
                .contains("logged", "did not run", "no Java");
    }

    private Outcome nhc(Map<String, String> environment) {
        return Outcome.run(
                environment,
                "bash",
                "-c",
                "PATH=/sbin:/usr/sbin:/bin:/usr/bin; die() { echo \"die $2\"; }; log() { echo \"log $1\"; }; . \"$0\"; check_ibscope",
                SCRIPTS.resolve("ibscope.nhc"));
    }

    @Test
    void nhcFailsAHostWithAFaultOrWithoutTheCheck() throws IOException {
        Map<String, String> named = Map.of("IBSCOPE", script("ibscope", FAULT).toString());
        assertThat(nhc(named).expect(1).out()).isEqualTo("die IB FAULT: $(x) \"is\" down\n");
        script("ibscope", UNKNOWN);
        assertThat(nhc(named).expect(0).out()).startsWith("log");
        Files.delete(folder.resolve("ibscope"));
        assertThat(nhc(named).expect(1).out()).startsWith("die check_ibscope: node-check did not run");
    }

    @Test
    void nhcFindsIbscopeInUsrLocalBin() throws IOException {
        Lab.require("unshare -m true", "a made-up /usr/local/bin needs root");
        script("ibscope", FAULT);
        String run =
                "mount --bind %s /usr/local/bin || exit 9; PATH=/sbin:/usr/sbin:/bin:/usr/bin; die() { echo \"$2\"; }; . \"$0\"; check_ibscope";
        assertThat(Outcome.run(
                                Map.of(),
                                "unshare",
                                "-m",
                                "bash",
                                "-c",
                                run.formatted(folder),
                                SCRIPTS.resolve("ibscope.nhc"))
                        .expect(1)
                        .out())
                .startsWith("IB FAULT");
    }
}
