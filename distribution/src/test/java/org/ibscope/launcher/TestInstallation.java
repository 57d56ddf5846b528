package org.ibscope.launcher;

import static org.ibscope.launcher.TestJar.own;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small installation with the shape of the real one. */
record TestInstallation(Path home) {
    private static final String TRANSPORT = "org.ibscope.mad.transport.Transport";

    static TestInstallation in(Path home) throws IOException {
        Path folder = home.resolve("bundles");
        own("core-mad")
                .command("bundles")
                .service("Mad", TRANSPORT + "?")
                .header("Import-Package", "json;version=\"[1,2)\",java.util")
                .write(folder.resolve("core-mad.jar"));
        new TestJar("json").header("Export-Package", "json").write(folder.resolve("json.jar"));
        own("transport-sim").service(TRANSPORT).write(folder.resolve("transport-sim.jar"));
        own("transport-umad").service(TRANSPORT).write(folder.resolve("transport-umad.jar"));
        own("discovery")
                .command("scan", "Discovery")
                .service("Discovery", "Mad", "Probe?")
                .write(folder.resolve("discovery.jar"));
        own("health")
                .command("check", "Discovery", "Check?")
                .header("Export-Package", "health")
                .write(folder.resolve("health.jar"));
        own("cabling")
                .group("health")
                .service("Check")
                .command("cables")
                .header("Import-Package", "health")
                .write(folder.resolve("cabling.jar"));
        own("shell").command("shell", "org.ibscope.command.Commands").write(folder.resolve("shell/shell.jar"));
        new TestJar("gogo").write(folder.resolve("shell/gogo.jar"));
        Files.createDirectory(home.resolve("lib"));
        BundleIndex.write(home);
        return new TestInstallation(home);
    }

    Path deploy(String file) {
        return home.resolve("deploy").resolve(file);
    }

    Catalog catalog() throws IOException, LaunchException {
        return Catalog.read(home, home.resolve("deploy"));
    }

    String profile(String bundles) throws IOException {
        return Files.writeString(home.resolve("site.profile"), "version=1\nwrites=true\nbundles=" + bundles)
                .toString();
    }
}
