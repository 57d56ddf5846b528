package org.ibscope.itests;

import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.header.Attrs;
import aQute.bnd.osgi.Analyzer;
import aQute.bnd.osgi.Clazz;
import aQute.bnd.osgi.Descriptors.TypeRef;
import aQute.bnd.osgi.Domain;
import aQute.bnd.osgi.Jar;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Tree;
import aQute.bnd.service.diff.Type;
import aQute.bnd.version.Version;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The promised packages of a release, as the trees that bnd compares. They are kept as text, so that baselining needs
 * neither the release's jars nor a repository.
 */
record ApiBaseline(SortedMap<String, Tree.Data> packages) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static ApiBaseline ofInstallation(Path home) throws Exception {
        List<Path> jars;
        try (Stream<Path> files = Files.walk(home.resolve("bundles"))) {
            jars = files.filter(Files::isRegularFile).sorted().toList();
        }
        SortedMap<String, Tree.Data> packages = new TreeMap<>();
        for (Path file : jars) {
            try (Analyzer analyzer = withoutJdk(new Jar(file.toFile()))) {
                Map<String, Attrs> exports =
                        Domain.domain(analyzer.getJar().getManifest()).getExportPackage();
                exports.entrySet()
                        .removeIf(export -> !export.getKey().startsWith("org.ibscope.")
                                || export.getValue().containsKey("ibscope"));
                if (!exports.isEmpty()) {
                    for (Path other : jars) {
                        analyzer.addClasspath(other.toFile());
                    }
                    for (Tree api :
                            new DiffPluginImpl().tree(analyzer).get("<api>").getChildren()) {
                        if (exports.containsKey(api.getName())) {
                            packages.put(api.getName(), api.serialize());
                        }
                    }
                }
            }
        }
        return new ApiBaseline(packages);
    }

    /** What a type inherits from the JDK differs between Java's releases, and is no change of ours. */
    private static Analyzer withoutJdk(Jar jar) throws Exception {
        return new Analyzer(jar) {
            @Override
            public Clazz findClass(TypeRef type) throws Exception {
                return type.isJava() ? null : super.findClass(type);
            }
        };
    }

    /** Each line holds a package's name and one element of it: [type, name, if added, if removed, children...]. */
    static ApiBaseline read(Path file) throws IOException {
        SortedMap<String, ArrayNode> packages = new TreeMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] parts = line.split(" ", 2);
            packages.computeIfAbsent(
                            parts[0],
                            name -> JSON.createArrayNode()
                                    .add("PACKAGE")
                                    .add(name)
                                    .add("MINOR")
                                    .add("MAJOR"))
                    .add(JSON.readTree(parts[1]));
        }
        SortedMap<String, Tree.Data> trees = new TreeMap<>();
        packages.forEach((name, json) -> trees.put(name, tree(json)));
        return new ApiBaseline(trees);
    }

    void write(Path file) throws IOException {
        Files.write(
                file,
                packages.values().stream()
                        .flatMap(api -> Arrays.stream(api.children).map(child -> api.name + " " + json(child)))
                        .toList());
    }

    private static ArrayNode json(Tree.Data tree) {
        ArrayNode json = JSON.createArrayNode()
                .add(tree.type.name())
                .add(tree.name)
                .add(tree.add.name())
                .add(tree.rem.name());
        Arrays.stream(tree.children).forEach(child -> json.add(json(child)));
        return json;
    }

    private static Tree.Data tree(JsonNode json) {
        Tree.Data tree = new Tree.Data();
        tree.type = Type.valueOf(json.get(0).asText());
        tree.name = json.get(1).asText();
        tree.add = Delta.valueOf(json.get(2).asText());
        tree.rem = Delta.valueOf(json.get(3).asText());
        tree.children = json.valueStream().skip(4).map(ApiBaseline::tree).toArray(Tree.Data[]::new);
        return tree;
    }

    /** What is wrong with this as a successor of a release: each break, and each version that has not risen enough. */
    List<String> faultsAfter(ApiBaseline release) throws Exception {
        List<String> faults = new ArrayList<>();
        DiffPluginImpl differ = new DiffPluginImpl();
        for (Tree.Data older : release.packages.values()) {
            Tree.Data newer = packages.get(older.name);
            if (newer == null) {
                faults.add(older.name + " is no longer exported");
                continue;
            }
            Diff diff = differ.deserialize(newer).diff(differ.deserialize(older));
            Delta delta = diff.getDelta(part -> part.getType() == Type.VERSION);
            Version was = version(older), is = version(newer);
            Version least = switch (delta) {
                case IGNORED, UNCHANGED -> was;
                case CHANGED, MICRO -> new Version(was.getMajor(), was.getMinor(), was.getMicro() + 1);
                default -> was.bumpMinor();
            };
            if (delta == Delta.MAJOR || is.getMajor() != was.getMajor()) {
                faults.add(older.name + " " + is + " breaks vendors' bundles:" + changes(diff, "\n  "));
            } else if (is.compareTo(least) < 0) {
                faults.add(older.name + " needs @Version(\"" + least + "\"), not " + is + ":" + changes(diff, "\n  "));
            }
        }
        return faults;
    }

    private static Version version(Tree.Data api) {
        return Arrays.stream(api.children)
                .filter(child -> child.type == Type.VERSION)
                .map(child -> new Version(child.name))
                .findFirst()
                .orElseThrow();
    }

    private static String changes(Diff diff, String indent) {
        StringBuilder text = new StringBuilder();
        for (Diff part : diff.getChildren()) {
            Delta delta = part.getDelta();
            if (delta != Delta.UNCHANGED && delta != Delta.IGNORED && part.getType() != Type.VERSION) {
                text.append(indent + delta + " " + part.getType() + " " + part.getName());
                text.append(delta == Delta.ADDED || delta == Delta.REMOVED ? "" : changes(part, indent + "  "));
            }
        }
        return text.toString();
    }
}
