package org.ibscope.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Builds a bundle that has declarations but no classes. */
final class TestJar {
    private final Manifest manifest = new Manifest();
    private final List<String> components = new ArrayList<>();

    TestJar(String symbolicName) {
        header("Manifest-Version", "1.0").header("Bundle-ManifestVersion", "2");
        header("Bundle-SymbolicName", symbolicName);
    }

    /** One of ibscope's own. */
    static TestJar own(String name) {
        return new TestJar("org.ibscope." + name);
    }

    TestJar header(String name, String value) {
        manifest.getMainAttributes().putValue(name, value);
        return this;
    }

    TestJar group(String name) {
        return header("Provide-Capability", "ibscope.group;ibscope.group=" + name);
    }

    /** @param references the services that it uses; an optional one ends in "?" */
    TestJar command(String name, String... references) {
        return component(
                "<property name='ibscope.command.name' value='" + name + "'/>" + provide(StartPlan.COMMAND),
                references);
    }

    TestJar service(String type, String... references) {
        return component(provide(type), references);
    }

    private static String provide(String type) {
        return "<service><provide interface='" + type + "'/></service>";
    }

    TestJar component(String body, String... references) {
        StringBuilder xml = new StringBuilder("<scr:component xmlns:scr='urn:scr'>" + body);
        for (String type : references) {
            xml.append("<reference interface='%s' cardinality='%s'/>"
                    .formatted(type.replace("?", ""), type.endsWith("?") ? "0..n" : "1..1"));
        }
        components.add(xml + "</scr:component>");
        return header("Service-Component", "OSGI-INF/*.xml");
    }

    Path write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            for (int i = 0; i < components.size(); i++) {
                jar.putNextEntry(new JarEntry("OSGI-INF/" + i + ".xml"));
                jar.write(components.get(i).getBytes(UTF_8));
            }
        }
        return file;
    }
}
