package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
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
            Map.entry("package", Set.of()),
            Map.entry("transport-sim", Set.of("fabric-model")),
            Map.entry("discovery", Set.of("subnet", "fabric-model")),
            Map.entry("routing", Set.of("fabric-model", "discovery")),
            Map.entry("vendor-mellanox", Set.of("fabric-model", "discovery")),
            Map.entry("vendor-mirror", Set.of("fabric-model", "discovery")),
            Map.entry("vendor-phy", Set.of("fabric-model", "discovery")),
            Map.entry("counters", Set.of("fabric-model", "discovery", "pma")),
            Map.entry("subnet", Set.of("fabric-model")),
            Map.entry("cabling", Set.of("fabric-model")),
            Map.entry("history", Set.of("fabric-model", "subnet", "pma", "counters")),
            Map.entry("diff", Set.of("fabric-model", "discovery", "pma", "counters", "cabling")),
            Map.entry("health", Set.of("fabric-model", "discovery", "pma", "counters")),
            Map.entry(
                    "jobs",
                    Set.of(
                            "fabric-model",
                            "subnet",
                            "discovery",
                            "pma",
                            "counters",
                            "routing",
                            "health",
                            "report-page")),
            Map.entry("repair", Set.of("fabric-model", "subnet", "discovery", "pma", "counters", "routing", "health")),
            Map.entry("saved-fabrics", Set.of("fabric-model")),
            Map.entry("vendor-adaptive", Set.of("fabric-model", "discovery")),
            Map.entry("traps", Set.of("fabric-model")),
            Map.entry("reach", Set.of("fabric-model", "discovery", "sa-query", "routing", "health")),
            Map.entry("job-logs", Set.of("jobs")),
            Map.entry("notify", Set.of("fabric-model", "subnet", "health")),
            Map.entry("drain", Set.of("fabric-model", "subnet", "discovery", "health")),
            Map.entry("kubernetes", Set.of("fabric-model", "discovery", "drain")),
            Map.entry("auto-isolate", Set.of("fabric-model", "health", "repair")),
            Map.entry("report", Set.of("fabric-model", "subnet")),
            Map.entry("certify", Set.of("fabric-model", "discovery", "pma", "counters", "health")),
            Map.entry("transport-replay", Set.of("capture")),
            Map.entry("support", Set.of("fabric-model", "subnet", "discovery", "health", "capture")),
            Map.entry("capture", Set.of()),
            Map.entry("node-check", Set.of("fabric-model", "pma")),
            Map.entry("report-page", Set.of("fabric-model", "pma", "counters", "health")),
            Map.entry(
                    "monitor",
                    Set.of("fabric-model", "subnet", "discovery", "pma", "counters", "health", "report-page")));

    /** The packages of the types that docs/extending.md shows or names, and of those in their signatures. All others are private. */
    static final Set<String> PROMISED = Set.of(
            "command",
            "counters",
            "discovery",
            "fabric",
            "fabric.check",
            "fabric.watch",
            "fabric.sim",
            "mad",
            "mad.gs",
            "mad.layout",
            "mad.pm",
            "mad.sa",
            "mad.smp",
            "mad.transport",
            "pma",
            "util");

    /** The clauses of a header that are about ibscope's packages. */
    private static Stream<String> clauses(Attributes manifest, String header) {
        String unquoted = Pattern.compile("\"([^\"]*)\"")
                .matcher(Objects.toString(manifest.getValue(header), ""))
                .replaceAll(quoted -> quoted.group(1).replace(',', ' '));
        return Stream.of(unquoted.split(",")).filter(clause -> clause.startsWith("org.ibscope"));
    }

    private static String name(String clause) {
        return clause.replaceFirst(";.*", "");
    }

    private static List<String> packages(Attributes manifest, String header) {
        return clauses(manifest, header).map(BundleRulesIT::name).toList();
    }

    private static Map<String, Attributes> manifests() throws IOException {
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
        return manifests;
    }

    @Test
    void anExportIsPromisedOrMarkedPrivate() throws IOException {
        assertThat(manifests().values().stream()
                        .flatMap(manifest -> clauses(manifest, "Export-Package"))
                        .filter(clause -> !List.of(clause.split(";"))
                                .containsAll(List.of("ibscope=private", "mandatory:=ibscope")))
                        .map(clause -> name(clause).substring("org.ibscope.".length())))
                .containsExactlyInAnyOrderElementsOf(PROMISED);
    }

    @Test
    void theVendorsBundlesNeedOnlyWhatIsPromised() throws IOException {
        Map<String, Attributes> manifests = manifests();
        assertThat(Stream.of("vendor-mellanox", "vendor-mirror", "vendor-phy", "vendor-adaptive", "saved-fabrics")
                        .map(manifests::get)
                        .flatMap(manifest -> packages(manifest, "Import-Package").stream()
                                .filter(name ->
                                        !packages(manifest, "Export-Package").contains(name)))
                        .map(name -> name.substring("org.ibscope.".length())))
                .isNotEmpty()
                .isSubsetOf(PROMISED);
    }

    @Test
    void noPromisedPackageShowsAPrivateOne() throws IOException {
        Pattern uses = Pattern.compile("org\\.ibscope\\.([\\w.]+);[^,]*?uses:=\"([^\"]*)");
        assertThat(manifests().values().stream()
                        .flatMap(manifest -> uses.matcher(Objects.toString(manifest.getValue("Export-Package"), ""))
                                .results())
                        .filter(export -> PROMISED.contains(export.group(1)))
                        .flatMap(export -> Stream.of(export.group(2).split(",")))
                        .filter(used -> used.startsWith("org.ibscope."))
                        .map(used -> used.substring("org.ibscope.".length())))
                .isNotEmpty()
                .isSubsetOf(PROMISED);
    }

    @Test
    void eachImportsOnlyWhatItMayAndExportsNothingInternal() throws IOException {
        Map<String, Attributes> manifests = manifests();
        assertThat(manifests.keySet()).isEqualTo(MAY_USE.keySet());
        Map<String, String> exporters = new HashMap<>();
        manifests.forEach((name, manifest) -> packages(manifest, "Export-Package")
                .forEach(each -> assertThat(exporters.put(each, name))
                        .as("another exporter of " + each)
                        .isNull()));
        // The launcher exports it, for core-mad to implement.
        exporters.put("org.ibscope.caller", "core-mad");
        assertThat(exporters.keySet()).contains("org.ibscope.mad").noneMatch(name -> name.contains(".internal"));
        manifests.forEach((name, manifest) -> assertThat(packages(manifest, "Import-Package").stream()
                        .map(exporters::get)
                        .filter(other -> !name.equals(other) && !"core-mad".equals(other)))
                .as(name)
                .isSubsetOf(MAY_USE.get(name)));
    }
}
