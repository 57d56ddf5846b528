package org.ibscope.launcher;

import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/** Hands out one XML parser. Declarative Services makes one for each component, which costs more than its parsing. */
public final class ReusedParser extends SAXParserFactory {
    private static @Nullable SAXParser parser;

    /** Only the thread that starts the bundles may parse with it. */
    @Override
    public SAXParser newSAXParser() throws ParserConfigurationException, SAXException {
        return shared();
    }

    static synchronized SAXParser shared() throws ParserConfigurationException, SAXException {
        if (parser == null) {
            parser = SAXParserFactory.newDefaultNSInstance().newSAXParser();
        }
        return parser;
    }

    @Override
    public void setFeature(String name, boolean value) {
        // It reads only the descriptions of bundles that run with all rights anyway.
    }

    @Override
    public boolean getFeature(String name) {
        return false;
    }
}
