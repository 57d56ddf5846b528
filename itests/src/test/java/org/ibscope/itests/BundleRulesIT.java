package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the bundles to the table in docs/architecture.md, by their manifests. */
class BundleRulesIT {
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            Map.entry("core-mad", Set.of()),
            Map.entry("fabric-model", Set.of()),
            Map.entry("transport-umad", Set.of()),
            Map.entry("sa-query", Set.of()),
            Map.entry("pma", Set.of()),
            Map.entry("port-tools", Set.of()),
            Map.entry("shell", Set.of()),
            Map.entry("transport-sim", Set.of("fabric-model")),
            Map.entry("discovery", Set.of("fabric-model")),
            Map.entry("routing", Set.of("fabric-model", "discovery")),
            Map.entry("vendor-mellanox", Set.of("fabric-model", "discovery")),
            Map.entry("vendor-mirror", Set.of("fabric-model", "discovery")),
            Map.entry("health", Set.of("fabric-model", "discovery", "pma")),
            Map.entry("monitor", Set.of("fabric-model", "discovery", "pma", "health")));

    private static List<String> packages(Attributes manifest, String header) {
        return Arrays.stream(Objects.toString(manifest.getValue(header), "")
                        .replaceAll("\"[^\"]*\"", "")
                        .split(","))
                .map(clause -> clause.replaceFirst(";.*", ""))
                .filter(name -> name.startsWith("org.ibscope"))
                .toList();
    }

    @Test
    void eachImportsOnlyWhatItMayAndExportsNothingInternal() throws IOException {
        Map<String, Attributes> manifests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(Outcome.HOME.resolve("bundles"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (JarFile jar = new JarFile(file.toFile())) {
                    Attributes manifest = jar.getManifest().getMainAttributes();
                    String name = manifest.getValue("Bundle-SymbolicName");
                    if (name.startsWith("org.ibscope.")) {
                        manifests.put(name.substring("org.ibscope.".length()), manifest);
                    }
                }
            }
        }
        assertThat(manifests.keySet()).isEqualTo(MAY_USE.keySet());
        Map<String, String> exporters = new HashMap<>();
        manifests.forEach((name, manifest) -> packages(manifest, "Export-Package")
                .forEach(each -> assertThat(exporters.put(each, name))
                        .as("another exporter of " + each)
                        .isNull()));
        assertThat(exporters.keySet()).contains("org.ibscope.mad").noneMatch(name -> name.contains(".internal"));
        manifests.forEach((name, manifest) -> assertThat(packages(manifest, "Import-Package").stream()
                        .map(exporters::get)
                        .filter(other -> !name.equals(other) && !"core-mad".equals(other)))
                .as(name)
                .isSubsetOf(MAY_USE.get(name)));
    }
}
