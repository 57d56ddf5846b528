package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools for one port against infiniband-diags: the same output, the same bytes, and each other's servers. */
class PortToolsIT {
    private static final Path COMPAT = Outcome.HOME.resolve("compat");

    private static final List<String> CONGESTION = List.of(
            "ibccquery CP 3",
            "ibccquery -c 0x1122334455667788 CI 3",
            "ibccquery CL 3",
            "ibccquery -c 1 congestionlog 3",
            "ibccquery SS 3",
            "ibccquery SP 3",
            "ibccquery SP 3 33",
            "ibccquery CS 3",
            "ibccquery CT 3",
            "ibccquery TI 3",
            "ibccconfig -c 5 CK 3 0x1122334455667788 1 300 2",
            "ibccconfig SS 3 0x1f 0x1fedcba9876543210 abc 0xf 8 3 2:300 1000",
            "ibccconfig SP 3 17 1 0 9 200 60000",
            "ibccconfig CS 3 1 0x8005 150 1 2 3",
            "ibccconfig CT 3 66 1 0:1 3:16383 2:77");

    @TempDir
    Path folder;

    private final List<Process> servers = new ArrayList<>();

    @Test
    void ibportstateAgreesWithTheCTool() {
        Lab.parity("ports.cases", "portstate");
    }

    @Test
    void theOthersWorkWithTheCTools() throws Exception {
        try (Lab lab = new Lab(Lab.FILES.resolve("mixed.topo"))) {
            // ibsim gives requests only to a client that plays the subnet manager.
            lab.stopOpenSm();
            serve("H-0c42a10300000020", "ibping", "-S");
            serve("H-0c42a10300000040", "ibsysstat", "-S");
            serve("H-0c42a10300000050", COMPAT.resolve("ibping"), "-S");
            serve("H-0c42a10300000060", COMPAT.resolve("ibsysstat"), "-S");

            Process local = serve("H-0c42a10300000090", "ibping", "-S");
            inLab(
                    "for i in $(seq 300); do timeout -s KILL 10 ibsysstat 15 && timeout -s KILL 10 ibsysstat 17 && timeout -s KILL 10 ibping -fc1 16 | grep ' 1 received'  && exit; sleep 0.1; done; exit 1");
            pingsAndSysstatAgree(lab);
            congestionControlAgrees();

            // The script reads sysfs by itself, so it is pointed at the copy that the lab made for a client.
            String sysfs = folder + "/sys-" + local.pid() + "/sys/class/infiniband";
            assertThat(lab.ibscope("ibstatus").expect(0).out())
                    .isEqualTo(inLab("sed 's,^infiniband_base=.*,infiniband_base=" + sysfs
                            + ",' /usr/sbin/ibstatus | env -u LD_PRELOAD sh"));
        } finally {
            servers.forEach(Process::destroyForcibly);
        }
    }

    private static void pingsAndSysstatAgree(Lab lab) {
        String script = "ibping -c 1 12; ibping -f -c 50 12; ibsysstat 15; ibsysstat 15 host; ibsysstat 15 cpu";
        String theirs = steady(inLab(script));
        assertThat(theirs).contains("Pong from", "50 received", "cpu 0: model");
        assertThat(steady(lab.ibscope("shell", "-c", script).expect(0).out()))
                .as("our clients")
                .isEqualTo(theirs);
        assertThat(steady(inLab(script.replace("12", "16").replace("15", "17"))).replace("Lid 16", "Lid 12"))
                .as("our servers")
                .isEqualTo(theirs);
    }

    /** Without times, and with one processor: clocks move, and ibsim cuts a long answer. */
    private static String steady(String output) {
        return output.replaceAll("[\\d./]+ ms", "N ms").replaceFirst("(?s)MHZ .*", "");
    }

    private void congestionControlAgrees() throws IOException {
        Outcome.run(Map.of(), "gcc", "-shared", "-fPIC", "-o", folder.resolve("cc.so"), Lab.FILES.resolve("ccshim.c"))
                .expect(0);
        String shim = "export IBLAB_CC_SETS=%1$s/sets LD_PRELOAD=%1$s/cc.so:$LD_PRELOAD; ".formatted(folder);
        String script = String.join("; ", CONGESTION);
        String ours = inLab(shim + Outcome.IBSCOPE + " shell -c '" + script + "; ibccquery -K CK 3'");
        assertThat(ours).isEqualTo(inLab(shim + script + "; ibccquery CK 3"));
        List<String> sets = Files.readAllLines(folder.resolve("sets"));
        assertThat(sets).hasSize(10);
        assertThat(sets.subList(0, 5)).isEqualTo(sets.subList(5, 10));
    }

    private static String inLab(String script) {
        return Outcome.run(Lab.ENVIRONMENT, Lab.FILES.resolve("iblab"), "run", "bash", "-ec", script)
                .expect(0)
                .out();
    }

    private Process serve(String host, Object... command) throws IOException {
        ProcessBuilder builder = Outcome.process(
                        Lab.ENVIRONMENT,
                        Stream.concat(
                                        Stream.of(Lab.FILES.resolve("iblab"), "run", "--host", host),
                                        Arrays.stream(command))
                                .toArray())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(host).toFile());
        builder.environment().put("SIM_SET_ISSM", "1");
        servers.add(builder.start());
        return servers.get(servers.size() - 1);
    }
}
