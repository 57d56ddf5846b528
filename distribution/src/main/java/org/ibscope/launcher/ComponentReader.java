package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the component descriptions of Declarative Services. */
final class ComponentReader extends DefaultHandler {
    private static final String COMMAND_NAME = "ibscope.command.name";

    private final SAXParser parser;
    private final List<ComponentInfo> found = new ArrayList<>();
    private final List<String> commands = new ArrayList<>(), provides = new ArrayList<>();
    private final List<String> required = new ArrayList<>(), optional = new ArrayList<>();
    private boolean immediate;

    ComponentReader() throws ParserConfigurationException, SAXException {
        parser = SAXParserFactory.newDefaultNSInstance().newSAXParser();
    }

    List<ComponentInfo> read(InputStream xml) throws IOException, SAXException {
        found.clear();
        parser.parse(xml, this);
        return List.copyOf(found);
    }

    @Override
    public InputSource resolveEntity(String publicId, String systemId) {
        // Nothing outside the jar is fetched.
        return new InputSource(new StringReader(""));
    }

    @Override
    public void startElement(String namespace, String element, String qualified, Attributes attributes) {
        switch (element) {
            case "component" -> {
                List.of(commands, provides, required, optional).forEach(List::clear);
                immediate = value(attributes, "immediate").equals("true");
            }
            case "property" -> {
                if (value(attributes, "name").equals(COMMAND_NAME)) {
                    commands.add(value(attributes, "value"));
                }
            }
            case "provide" -> provides.add(value(attributes, "interface"));
            case "reference" ->
                (value(attributes, "cardinality").startsWith("0") ? optional : required)
                        .add(value(attributes, "interface"));
            default -> {}
        }
    }

    @Override
    public void endElement(String namespace, String element, String qualified) {
        if (element.equals("component")) {
            found.add(new ComponentInfo(
                    List.copyOf(commands),
                    List.copyOf(provides),
                    List.copyOf(required),
                    List.copyOf(optional),
                    immediate || provides.isEmpty()));
        }
    }

    private static String value(Attributes attributes, String name) {
        return Objects.requireNonNullElse(attributes.getValue(name), "");
    }
}
