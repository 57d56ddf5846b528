package org.ibscope.launcher;

import java.util.HashSet;
import java.util.Set;

/** The packages that bundles get from the framework, the launcher and the JDK. */
final class SystemPackages {
    /** From the launcher's class path: SLF4J needs no SPI Fly there, picocli loads faster, and the launcher calls core-mad through the last. */
    static final String SHARED =
            "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20,picocli;version=4.7.7,org.ibscope.caller";

    /** What most commands import from Felix and from the JDK's modules other than java.base. */
    private static final String USUAL = "org.osgi.framework;version=1.10,org.osgi.framework.dto;version=1.8,"
            + "org.osgi.framework.startlevel;version=1.0,org.osgi.framework.wiring;version=1.2,org.osgi.dto;version=1.1.1,"
            + "org.osgi.resource;version=1.0.1,org.osgi.util.tracker;version=1.5.3,javax.xml.parsers;org.xml.sax;org.xml.sax.helpers";

    private static final Set<String> USUAL_NAMES = new HashSet<>();

    static {
        for (String clause : (SHARED + "," + USUAL).split(",")) {
            for (String part : clause.split(";")) {
                if (!part.startsWith("version=")) {
                    USUAL_NAMES.add(part);
                }
            }
        }
    }

    private SystemPackages() {}

    /** A short list for Felix, which would otherwise export every package of the JDK. */
    static String usual() {
        StringBuilder packages = new StringBuilder(USUAL);
        for (String name : Object.class.getModule().getPackages()) {
            if (name.startsWith("java.")) {
                packages.append(';').append(name);
            }
        }
        return packages.toString();
    }

    static boolean areUsual(Set<String> names) {
        return USUAL_NAMES.containsAll(names);
    }

    static boolean has(String name) {
        return USUAL_NAMES.contains(name)
                || ModuleLayer.boot().modules().stream().anyMatch(module -> module.isExported(name));
    }
}
