package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.bad.Misbehaving;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bad bundle costs only itself. */
class BadBundleIT {
    private static final List<String> GAPS = List.of(
            "the check asserts failed: java.lang.AssertionError: on purpose",
            "the check recurses failed: java.lang.StackOverflowError",
            "the check hangs did not end in time (1 s)",
            "reading the fans failed: java.lang.AssertionError: on purpose");

    @TempDir
    Path folder;

    private Path deploy;

    @BeforeEach
    void writeBundle() throws IOException {
        deploy = Files.createDirectory(folder.resolve("deploy"));
        Manifest manifest = new Manifest();
        Map.of(
                        "Manifest-Version",
                        "1.0",
                        "Bundle-ManifestVersion",
                        "2",
                        "Bundle-SymbolicName",
                        "bad",
                        "Bundle-Activator",
                        Misbehaving.class.getName(),
                        "Import-Package",
                        "org.osgi.framework,org.ibscope.mad,org.ibscope.mad.smp,org.ibscope.fabric,org.ibscope.fabric.check")
                .forEach(manifest.getMainAttributes()::putValue);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(deploy.resolve("bad.jar")), manifest)) {
            for (Class<?> type : Misbehaving.class.getNestMembers()) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream in = type.getResourceAsStream("/" + name)) {
                    in.transferTo(jar);
                }
            }
        }
    }

    @Test
    void checkEndsWithTheOtherFindingsAndAGapForEachFault() {
        Outcome outcome =
                Outcome.ibscope("--demo", "--deploy", deploy, "check", "--json").expect(3);
        assertThat(outcome.json().get("unread").findValuesAsText("message")).containsExactlyInAnyOrderElementsOf(GAPS);
        assertThat(outcome.findings()).anyMatch(finding -> finding.startsWith("link-width"));
    }

    @Test
    void itsReaderOpensItsOwnFormatAndSpoilsNoOther() throws IOException {
        Path dump = Files.createDirectory(folder.resolve("acme-dump"));
        assertThat(Outcome.ibscope("--deploy", deploy, "ibswitches", dump)
                        .expect(0)
                        .out())
                .contains("acme-dump");
        Outcome.ibscope(
                        "--deploy",
                        deploy,
                        "topology",
                        "--from",
                        Outcome.ROOT.resolve("itests/released/snapshot-v1.json"))
                .expect(0);
    }

    @Test
    void serveSweepsOnAndIsWholeOnceTheBundleIsGone() throws Exception {
        try (Background service = new Background(
                Map.of(),
                Outcome.IBSCOPE,
                "--demo",
                "--deploy",
                deploy,
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1)) {
            service.await(() -> service.json("api/v1/status").get("sweeps").asInt(), sweeps -> sweeps >= 3);
            assertThat(service.text("api/v1/findings")).contains(GAPS);
            assertThat(service.text("metrics")).contains("ibscope_sweep_complete 0", "ibscope_sweep_read_ports 384");
            Files.delete(deploy.resolve("bad.jar"));
            service.await(() -> service.text("metrics"), text -> text.contains("ibscope_sweep_complete 1"));
            assertThat(service.stop()).isZero();
        }
    }
}
