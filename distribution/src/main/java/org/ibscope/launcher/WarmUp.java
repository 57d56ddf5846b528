package org.ibscope.launcher;

import java.io.IOException;
import java.io.StringReader;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import picocli.CommandLine;

/** While Felix starts, readies on another core what comes next: the XML parser for the components, then picocli. */
final class WarmUp {
    private record Sample(int small, long large, String other) {}

    private WarmUp() {}

    static void start() {
        Thread thread = new Thread(WarmUp::run, "ibscope-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        try {
            SAXParserFactory parsers = SAXParserFactory.newInstance();
            parsers.setNamespaceAware(true);
            parsers.newSAXParser().parse(new InputSource(new StringReader("<a b='c'/>")), new DefaultHandler());
        } catch (IOException | ParserConfigurationException | SAXException e) {
            // Declarative Services will meet the same fault, and report it.
        }
        new CommandLine(new Packager()).parseArgs("--profile", "any", "any");
        // The first use of a record's methods builds much that later ones share.
        var unused = new Sample(1, 1, "").equals(new Sample(new Sample(1, 1, "").hashCode(), 1, ""));
    }
}
