package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** One command starts only the bundles that the launcher lists for it. None that it could reach may be missing. */
class BundleNeedsIT {
    private static final String RESOURCES = "distribution/src/main/resources/org/ibscope/launcher/";

    private record Component(String bundle, List<String> commands, List<String> provides, List<String> uses) {}

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Properties table(String name) throws IOException {
        Properties table = new Properties();
        table.load(new StringReader(Files.readString(Outcome.ROOT.resolve(RESOURCES + name))));
        return table;
    }

    @Test
    void eachCommandGetsEveryProviderOfItsServicesAndEveryPackage() throws IOException {
        List<Component> components = new ArrayList<>();
        Map<String, String> exporters = new HashMap<>();
        Map<String, List<String>> imports = new HashMap<>();
        Set<String> ours = table("catalog.properties").stringPropertyNames();
        for (String bundle : ours.stream().filter(name -> !name.equals("shell")).toList()) {
            try (JarFile jar = new JarFile(
                    Outcome.HOME.resolve("bundles/" + bundle + ".jar").toFile())) {
                var manifest = jar.getManifest().getMainAttributes();
                Function<String, List<String>> packages = header ->
                        all("(?:^|,)(org\\.ibscope[\\w.]*);version", String.valueOf(manifest.getValue(header)));
                packages.apply("Export-Package").forEach(name -> exporters.put(name, bundle));
                imports.put(bundle, packages.apply("Import-Package"));
                for (var entry : jar.stream()
                        .filter(file -> file.getName().matches("OSGI-INF/.*xml"))
                        .toList()) {
                    String xml = new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
                    components.add(new Component(
                            bundle,
                            all("command.name\".* value=\"(.*?)\"", xml),
                            all("<provide interface=\"(.*?)\"", xml),
                            all("<reference .*interface=\"(.*?)\"", xml)));
                }
            }
        }
        Properties needs = table("needs.properties");
        int checked = 0;
        for (Component component : components) {
            for (String command : component.commands) {
                String listed = needs.getProperty(command, needs.getProperty(component.bundle));
                if (listed != null) {
                    List<String> started =
                            List.of((listed + " core-mad fabric-model sa-query transport-sim transport-umad "
                                            + component.bundle)
                                    .strip()
                                    .split(" "));
                    assertThat(started)
                            .as(command)
                            .containsAll(reach(component, components, new HashSet<>()).stream()
                                    .map(Component::bundle)
                                    .toList())
                            .containsAll(started.stream()
                                    .flatMap(bundle -> imports.get(bundle).stream())
                                    .map(exporters::get)
                                    .toList());
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThan(30);
    }

    private static Set<Component> reach(Component from, List<Component> components, Set<Component> seen) {
        if (seen.add(from)) {
            components.stream()
                    .filter(other -> !Collections.disjoint(other.provides, from.uses))
                    .forEach(other -> reach(other, components, seen));
        }
        return seen;
    }
}
