package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.launcher.BundleInfo.Origin;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Loads the classes that commands need, for lib/archive.sh to record. It uses only the simulated fabric and runs no
 * deployed bundle. A command that the installation lacks just fails.
 */
public final class CdsTrainingRun {
    private static final List<String> COMMANDS = List.of(
            "smpquery -D nodeinfo 0",
            "ibnetdiscover",
            "ibqueryerrors --counters",
            "ibqueryerrors",
            "saquery",
            "perfquery",
            "check --json",
            "check",
            "node-check",
            "impact 1",
            "shell -c bundles");

    private static final String SOCKET = "socket";

    private CdsTrainingRun() {}

    public static void main(String[] arguments) throws LaunchException, IOException {
        // Felix's threads would hold the process for ever, as when the installation is removed meanwhile.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> System.exit(1));
        Main.configureLibraries();
        WarmUp.start(false);
        Path home = Path.of(System.getProperty("ibscope.home"));
        String scratch = System.getProperty("java.io.tmpdir");
        Map<String, String> properties = new GlobalOptions(List.of("--demo"), Map.of(), "").properties;
        properties.putAll(StateFolders.properties(scratch, true));
        Catalog catalog = Catalog.read(home, Path.of(scratch));
        Container container = new Container(catalog, properties, new BundleCache(false));
        Profile profile = Profile.find(catalog, null);
        container.start(StartPlan.everything(catalog, profile, true), Container.Lifetime.ONE_COMMAND);
        // As a vendor's jar is read.
        new BundleReader().read(catalog.named(Catalog.CORE).get(0).jar, Origin.THIRD_PARTY, Origin.THIRD_PARTY);
        for (String line : COMMANDS) {
            container.entry().run(List.of(line.split(" ")));
        }
        String clientList = System.getProperty("ibscope.rehearse.client");
        if (clientList != null) {
            listClientClasses(clientList, container, new ServiceSetup(home, Path.of(scratch), profile, properties));
        }
        for (Bundle bundle : container.bundles()) {
            // No simulated run comes near JNA, and Java loads many classes only to verify others.
            Stream.of(
                            "org/ibscope",
                            "com/sun/jna",
                            "org/apache/felix/scr",
                            "org/osgi",
                            "com/fasterxml",
                            "org/apache/commons/io")
                    .forEach(folder -> linkAll(bundle, folder));
            if ("com.sun.jna".equals(bundle.getSymbolicName())) {
                WarmUp.loadNativePart(bundle);
            }
        }
        if (clientList != null) {
            // The launcher's own way in and out. Only in the first pass, since a bundle's class is archived from one
            // loader.
            Main.main(new String[] {"--demo", "--deploy", scratch, "ibswitches"});
        }
        // The framework is left running, since Java archives the classes of live loaders only.
        System.exit(0);
    }

    /** Has a client of its own note what it loads. Where that fails, clients use the large archive. */
    private static void listClientClasses(String list, Container container, ServiceSetup setup) {
        try (SocketServer service = new SocketServer(container, setup)) {
            service.attend(SocketFile.listen(SOCKET));
            new ProcessBuilder(
                            System.getProperty("java.home") + "/bin/java",
                            "-XX:DumpLoadedClassList=" + list,
                            "-XX:+UseSerialGC",
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "--socket",
                            SOCKET,
                            "topology",
                            "missing")
                    .inheritIO()
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            // Not every file system holds sockets.
        }
    }

    private static void linkAll(Bundle bundle, String folder) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        if (wiring == null || bundle.getBundleId() == 0) {
            return;
        }
        int ownAndBelow = BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE;
        for (String file : wiring.listResources(folder, "*.class", ownAndBelow)) {
            try {
                // Reflection links a class, as archiving requires, and runs none of its code.
                var unused = bundle.loadClass(file.replaceFirst("\\.class$", "").replace('/', '.'))
                        .getDeclaredConstructors();
            } catch (ClassNotFoundException | LinkageError e) {
                // It needs something optional, so no command will load it either.
            }
        }
    }
}
