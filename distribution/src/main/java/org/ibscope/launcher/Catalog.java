package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** ibscope's own bundles, and the commands of each. */
final class Catalog {
    static final Map<String, List<String>> COMMANDS = read("catalog.properties");

    /** By a bundle or a command, the other bundles that it takes to run. */
    static final Map<String, List<String>> NEEDS = read("needs.properties");

    private Catalog() {}

    private static Map<String, List<String>> read(String resource) {
        Properties file = new Properties();
        try (InputStream in = Catalog.class.getResourceAsStream(resource)) {
            file.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, List<String>> commands = new TreeMap<>();
        file.forEach((bundle, names) -> commands.put(
                (String) bundle,
                Arrays.stream(((String) names).split(" "))
                        .filter(name -> !name.isEmpty())
                        .toList()));
        return commands;
    }
}
