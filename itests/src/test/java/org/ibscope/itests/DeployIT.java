package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Vendors' jars in the deploy folder. */
class DeployIT {
    static final Path EXAMPLE = Outcome.ROOT.resolve("examples/vendor-example/target/vendor-example.jar");

    @TempDir
    Path folder;

    private void jar(String name, String... headers) throws IOException {
        Manifest manifest = new Manifest(
                new ByteArrayInputStream(("Manifest-Version: 1.0\nBundle-ManifestVersion: 2\nBundle-SymbolicName: "
                                + name + "\n" + String.join("\n", headers) + "\n")
                        .getBytes(StandardCharsets.UTF_8)));
        new JarOutputStream(Files.newOutputStream(folder.resolve(name + ".jar")), manifest).close();
    }

    @Test
    void aBadJarCostsOnlyItself() throws IOException {
        Files.copy(EXAMPLE, folder.resolve("example.jar"));
        Files.writeString(folder.resolve("corrupt.jar"), "not a jar");
        jar("needy", "Import-Package: com.nowhere");
        jar("thrower", "Bundle-Activator: com.nowhere.Activator");
        assertThat(Outcome.ibscope("--demo", "--deploy", folder, "query", "uptime", "3")
                        .expect(0)
                        .out())
                .matches("Seconds:\\.+777600\n");
        assertThat(Outcome.ibscope("--demo", "--deploy", folder, "bundles")
                        .expect(1)
                        .out())
                .containsPattern("corrupt.jar +NOT RUNNING\n +problem: it is damaged")
                .containsPattern("needy .*NOT RUNNING\n +problem: it needs the package com.nowhere")
                .containsPattern("thrower .*NOT RUNNING\n +problem: .*com.nowhere.Activator")
                .containsPattern(
                        "vendor-example .*running\n +commands: uptime\n +services: Check Collector Layouts SimulatedAgent");
    }

    @Test
    void aComponentThatCannotBeMadeIsNamedWithoutAStackTrace() throws IOException {
        Path jar = Files.copy(EXAMPLE, folder.resolve("example.jar"));
        try (FileSystem files = FileSystems.newFileSystem(jar)) {
            Files.delete(files.getPath("com/example/ibscope/FactoryNameCheck.class"));
        }
        assertThat(Outcome.ibscope("--demo", "--deploy", folder, "check")
                        .expect(3)
                        .out())
                .contains("com.example.ibscope.FactoryNameCheck failed: it could not be started");
        assertThat(Outcome.ibscope("--demo", "--deploy", folder, "bundles")
                        .expect(1)
                        .out())
                .contains("FactoryNameCheck failed: ");
    }

    @Test
    void aBundleRunsAgainOnceWhatItImportsHasBeenReplaced() throws IOException, InterruptedException {
        jar("library", "Export-Package: com.somewhere");
        jar("user", "Import-Package: com.somewhere");
        Path out = folder.resolve("out");
        Process shell = poll("bundles | grep user | grep running | wc -l", out);
        try {
            awaitEnd(shell, out, "1");
            Files.delete(folder.resolve("library.jar"));
            awaitEnd(shell, out, "0");
            jar("library", "Export-Package: com.somewhere");
            awaitEnd(shell, out, "1");
        } finally {
            shell.destroy();
            shell.waitFor();
        }
    }

    private Process poll(String line, Path out) throws IOException {
        return Outcome.process(
                        Map.of(),
                        Outcome.IBSCOPE,
                        "--demo",
                        "--deploy",
                        folder.toString(),
                        "shell",
                        "-c",
                        "while { true } { " + line + "; sleep 1 }")
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
    }

    @Test
    void gogoManagesBundles() {
        String install = "install " + EXAMPLE.toUri();
        String id = Outcome.ibscope("--demo", "shell", "-c", install)
                .expect(0)
                .out()
                .replaceAll("\\D", "");
        Outcome outcome = Outcome.ibscope(
                        "--demo",
                        "shell",
                        "-c",
                        (install + "; start N; update N; uptime 3; lb; stop N; uninstall N; uptime 3")
                                .replace(" N;", " " + id + ";"))
                .expect(2);
        assertThat(outcome.out()).containsOnlyOnce("up 216 hours").containsPattern("Active .*vendor-example");
        assertThat(outcome.err()).contains("Command not found: uptime");
    }

    @Test
    void aRunningShellFollowsTheFolder() throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Process shell = poll("query | grep Uptime | wc -l", out);
        try {
            awaitEnd(shell, out, "0");
            Path jar = Files.copy(EXAMPLE, folder.resolve("example.jar"));
            awaitEnd(shell, out, "1");
            Files.delete(jar);
            awaitEnd(shell, out, "0");
        } finally {
            shell.destroy();
            shell.waitFor();
        }
    }

    @Test
    void anUpdateThatCannotStartIsUndone() throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path jar = Files.copy(EXAMPLE, folder.resolve("example.jar"));
        Process shell = poll("bundles | grep '(commands: .*uptime|update was undone)' | wc -l", out);
        try {
            awaitEnd(shell, out, "1");
            Files.writeString(jar, "overwritten");
            awaitEnd(shell, out, "2");
            Files.write(jar, Files.readAllBytes(EXAMPLE));
            awaitEnd(shell, out, "1");
        } finally {
            shell.destroy();
            shell.waitFor();
        }
    }

    private static void awaitEnd(Process shell, Path out, String line) throws IOException, InterruptedException {
        for (int i = 0; i < 600 && shell.isAlive() && !Files.readString(out).endsWith(line + "\n"); i++) {
            Thread.sleep(100);
        }
        assertThat(Files.readString(out)).endsWith(line + "\n");
    }
}
