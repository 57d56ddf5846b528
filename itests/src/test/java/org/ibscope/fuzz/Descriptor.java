package org.ibscope.fuzz;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ibscope.command.CommandName;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A component, as the build describes it to Declarative Services. */
record Descriptor(Class<?> type, String command, List<String> provides, List<Need> needs) {
    /** Those of ibscope's bundles on the class path, but for those that need hardware, Gogo or SQLite. */
    static final List<Descriptor> ALL = readAll();

    /** A reference. It is bound through a method or a field, or with neither through the constructor. */
    record Need(String service, String method, String field) {}

    private static List<Descriptor> readAll() {
        List<Descriptor> all = new ArrayList<>();
        try {
            for (URL url : Collections.list(Descriptor.class.getClassLoader().getResources(JarFile.MANIFEST_NAME))) {
                try (InputStream in = url.openStream()) {
                    String files = new Manifest(in).getMainAttributes().getValue("Service-Component");
                    for (String file : String.valueOf(files).split(",")) {
                        if (file.matches("OSGI-INF/org\\.ibscope\\.(?!umad|shell|history).*")) {
                            all.add(read(file));
                        }
                    }
                }
            }
        } catch (IOException | SAXException | ParserConfigurationException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
        return all;
    }

    private static Descriptor read(String file)
            throws IOException, SAXException, ParserConfigurationException, ClassNotFoundException {
        try (InputStream in = Descriptor.class.getResourceAsStream("/" + file)) {
            Element root = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(in)
                    .getDocumentElement();
            return new Descriptor(
                    Class.forName(children(root, "implementation")
                            .findFirst()
                            .orElseThrow()
                            .getAttribute("class")),
                    children(root, "property")
                            .filter(property -> property.getAttribute("name").equals(CommandName.PROPERTY))
                            .map(property -> property.getAttribute("value"))
                            .findAny()
                            .orElse(""),
                    children(root, "provide")
                            .map(each -> each.getAttribute("interface"))
                            .toList(),
                    children(root, "reference")
                            .map(each -> new Need(
                                    each.getAttribute("interface"),
                                    each.getAttribute("bind"),
                                    each.getAttribute("field")))
                            .toList());
        }
    }

    private static Stream<Element> children(Element root, String name) {
        NodeList found = root.getElementsByTagName(name);
        return IntStream.range(0, found.getLength()).mapToObj(index -> (Element) found.item(index));
    }
}
