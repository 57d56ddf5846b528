package org.ibscope.launcher;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import picocli.CommandLine;

/** While Felix starts, readies on another core what comes next. */
final class WarmUp {
    private record Sample(int small, long large, String other) {}

    @CommandLine.Command(description = "Any")
    static final class SampleCommand {
        @CommandLine.Option(names = "--one")
        String one = "";

        @CommandLine.Option(names = "--many")
        List<Path> many = new ArrayList<>();

        @CommandLine.Option(names = "--help", usageHelp = true)
        boolean help;

        @CommandLine.Parameters
        Path file = Path.of("");
    }

    private WarmUp() {}

    /** The framework's own classes, while the profile is read. */
    static void framework() {
        inBackground(() -> {
            try {
                MethodHandles.lookup().ensureInitialized(Felix.class);
            } catch (IllegalAccessException e) {
                throw new AssertionError(e);
            }
        });
    }

    /** The XML parser for the components, then picocli. */
    static void start(boolean reusesParser) {
        inBackground(() -> {
            xml(reusesParser);
            // Felix asks for it along with the time of a jar's entry.
            var unusedRules = ZoneId.systemDefault().getRules();
            new CommandLine(new SampleCommand()).parseArgs("--one", "any", "any");
            // The first use of a record's methods builds much that later ones share.
            var unused = new Sample(1, 1, "").equals(new Sample(new Sample(1, 1, "").hashCode(), 1, ""));
        });
    }

    private static void xml(boolean reusesParser) {
        try {
            if (reusesParser) {
                ReusedParser.shared();
            }
            SAXParserFactory.newDefaultNSInstance()
                    .newSAXParser()
                    .parse(new InputSource(new StringReader("<a b='c'/>")), new DefaultHandler());
        } catch (IOException | ParserConfigurationException | SAXException e) {
            // Declarative Services will meet the same fault, and report it.
        }
    }

    /** JNA, if it lies ready unpacked. Otherwise it may fail, and only the first to load it would learn why. */
    static void nativePart(BundleContext context) {
        if (!"umad".equals(context.getProperty("ibscope.transport"))
                || !new File(System.getProperty("jna.boot.library.path")).exists()) {
            return;
        }
        for (Bundle bundle : context.getBundles()) {
            if ("com.sun.jna".equals(bundle.getSymbolicName())) {
                inBackground(() -> loadNativePart(bundle));
            }
        }
    }

    static void loadNativePart(Bundle jna) {
        try {
            Class.forName(
                    "com.sun.jna.Native",
                    true,
                    jna.loadClass("com.sun.jna.Native").getClassLoader());
        } catch (ClassNotFoundException | LinkageError | IllegalStateException e) {
            // The transport will meet the same fault, and report it.
        }
    }

    private static void inBackground(Runnable job) {
        Thread thread = new Thread(job, "ibscope-warm-up");
        thread.setDaemon(true);
        thread.start();
    }
}
