package org.ibscope.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.framework.Constants;

/**
 * The short way to start, for one command with no vendor's jar beside it. All the code that can run is then known, so
 * the bundles, packages and library features that it cannot use are left out.
 */
final class MinimalStartup {
    private static final List<String> ALWAYS = List.of("core-mad", "fabric-model", "sa-query");

    /** What the bundles import from Felix and from the JDK's modules other than java.base. */
    private static final String PACKAGES = "org.osgi.framework;version=1.10,org.osgi.framework.dto;version=1.8,"
            + "org.osgi.framework.startlevel;version=1.0,org.osgi.framework.wiring;version=1.2,org.osgi.dto;version=1.1.1,"
            + "org.osgi.resource;version=1.0.1,org.osgi.util.tracker;version=1.5.3,javax.xml.parsers;org.xml.sax;org.xml.sax.helpers";

    private static final Set<String> LIBRARIES = Set.of(
            "commons-io",
            "fastcsv",
            "jackson-core",
            "jna",
            "org.apache.felix.scr",
            "org.osgi.service.component",
            "org.osgi.util.function",
            "org.osgi.util.promise");

    private MinimalStartup() {}

    /** Those of the jars that the command needs, libraries included, if that is known. */
    static Optional<List<Path>> select(List<Path> jars, String command, String transport) {
        Set<String> needed = new HashSet<>();
        for (Map.Entry<String, List<String>> bundle : Catalog.COMMANDS.entrySet()) {
            List<String> others = Catalog.NEEDS.getOrDefault(command, Catalog.NEEDS.get(bundle.getKey()));
            if (others != null && bundle.getValue().contains(command)) {
                needed.addAll(ALWAYS);
                needed.addAll(others);
                needed.addAll(List.of(bundle.getKey(), "transport-" + transport));
                if (transport.equals("sim")) {
                    // They bring the simulator's agents, and import discovery.
                    needed.addAll(List.of("vendor-mellanox", "vendor-mirror", "discovery"));
                }
            }
        }
        List<Path> chosen = new ArrayList<>();
        for (Path jar : jars) {
            String name = String.valueOf(jar.getFileName()).replace(".jar", "");
            if (needed.contains(name) || LIBRARIES.contains(name)) {
                chosen.add(jar);
            } else if (!Catalog.COMMANDS.containsKey(name)) {
                // A site has put a jar of its own among ours.
                return Optional.empty();
            }
        }
        return needed.isEmpty() ? Optional.empty() : Optional.of(chosen);
    }

    /** Sets up the libraries, and adds to the framework's properties. */
    static void configure(Map<String, String> properties) {
        // Felix would otherwise export every package of the JDK.
        StringBuilder packages = new StringBuilder(PACKAGES);
        for (String name : Object.class.getModule().getPackages()) {
            if (name.startsWith("java.")) {
                packages.append(';').append(name);
            }
        }
        properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES, packages.toString());
        properties.put("felix.service.urlhandlers", "false");
        System.setProperty("javax.xml.parsers.SAXParserFactory", ReusedParser.class.getName());
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }
}
