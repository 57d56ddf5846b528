package org.ibscope.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import org.ibscope.launcher.BundleInfo.Origin;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/**
 * Reads what a jar declares. Its manifest says what the bundle as a whole provides and requires. The component
 * descriptions that the manifest names say the same for each command, so they are preferred.
 */
final class BundleReader {
    private static final String COMMAND = "ibscope.command", GROUP = "ibscope.group";
    private static final String SERVICE = "osgi.service", EXTENDER = "osgi.extender";

    private @Nullable ComponentReader xml;

    /** A jar that cannot be read counts as opaque, so that the framework gets it and says what is wrong. */
    BundleInfo read(Path jar, Origin ifOwn, Origin otherwise) {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Attributes headers = Objects.requireNonNullElseGet(file.getManifest(), Manifest::new)
                    .getMainAttributes();
            List<ManifestClause> names = clauses(headers, "Bundle-SymbolicName");
            if (!names.isEmpty()) {
                String name = names.get(0).name();
                BundleInfo bundle = new BundleInfo(jar, name, BundleInfo.isOwn(name) ? ifOwn : otherwise);
                readPackages(headers, bundle);
                readComponents(file, headers, bundle);
                readCapabilities(headers, bundle);
                return bundle;
            }
        } catch (IOException | IllegalArgumentException e) {
            // As for a jar that is no bundle.
        }
        BundleInfo unreadable = new BundleInfo(jar, "", Origin.THIRD_PARTY);
        unreadable.opaque = true;
        return unreadable;
    }

    private static List<ManifestClause> clauses(Attributes headers, String name) {
        return ManifestClause.parse(headers.getValue(name));
    }

    private static void readPackages(Attributes headers, BundleInfo bundle) {
        for (ManifestClause clause : clauses(headers, "Export-Package")) {
            bundle.exports.addAll(clause.names());
        }
        for (ManifestClause clause : clauses(headers, "Import-Package")) {
            (clause.isOptional() ? bundle.optionalImports : bundle.imports).addAll(clause.names());
        }
        bundle.imports.removeAll(bundle.exports);
        Set<String> base = Object.class.getModule().getPackages();
        bundle.imports.removeIf(name -> name.startsWith("java.") && base.contains(name));
        for (String header : List.of("DynamicImport-Package", "Require-Bundle", "Fragment-Host")) {
            bundle.opaque |= headers.getValue(header) != null;
        }
    }

    private void readComponents(JarFile jar, Attributes headers, BundleInfo bundle) throws IOException {
        try {
            for (ManifestClause clause : clauses(headers, "Service-Component")) {
                for (JarEntry entry : entries(jar, clause.name())) {
                    xml = xml == null ? new ComponentReader() : xml;
                    try (InputStream in = jar.getInputStream(entry)) {
                        bundle.components.addAll(xml.read(in));
                    }
                }
            }
        } catch (SAXException | ParserConfigurationException e) {
            bundle.opaque = true;
        }
        for (ComponentInfo component : bundle.components) {
            // Its name is then in a file of properties.
            bundle.opaque |= component.provides().contains(StartPlan.COMMAND)
                    && (component.commands().isEmpty() || component.commands().contains(""));
        }
    }

    /** @param path may hold wildcards */
    private static List<JarEntry> entries(JarFile jar, String path) {
        String name = path.startsWith("/") ? path.substring(1) : path;
        JarEntry exact = jar.getJarEntry(name);
        if (exact != null) {
            return List.of(exact);
        }
        Pattern pattern = Pattern.compile(Pattern.quote(name).replace("*", "\\E[^/]+\\Q"));
        return Collections.list(jar.entries()).stream()
                .filter(entry -> pattern.matcher(entry.getName()).matches())
                .toList();
    }

    private static void readCapabilities(Attributes headers, BundleInfo bundle) {
        ComponentInfo whole =
                new ComponentInfo(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), false);
        for (ManifestClause clause : clauses(headers, "Provide-Capability")) {
            switch (clause.name()) {
                case COMMAND -> whole.commands().add(clause.get(COMMAND));
                case GROUP -> bundle.groups.add(clause.get(GROUP));
                case SERVICE ->
                    Collections.addAll(
                            whole.provides(), clause.get("objectClass").split(","));
                case EXTENDER -> bundle.exports.add(clause.get(EXTENDER));
                default -> {}
            }
        }
        for (ManifestClause clause : clauses(headers, "Require-Capability")) {
            switch (clause.name()) {
                case SERVICE ->
                    (clause.isOptional() ? whole.optional() : whole.required()).add(wanted(clause, "objectClass"));
                case EXTENDER -> bundle.imports.add(wanted(clause, EXTENDER));
                case "osgi.ee" -> {}
                default -> bundle.opaque = true;
            }
        }
        // An activator registers services that no description lists.
        bundle.hasActivator = headers.getValue("Bundle-Activator") != null;
        if (bundle.hasActivator) {
            bundle.components.add(whole);
            bundle.opaque |= whole.commands().isEmpty();
        }
    }

    /** The value that a requirement's filter asks of an attribute. */
    private static String wanted(ManifestClause requirement, String attribute) {
        String filter = requirement.get("filter"), start = "(" + attribute + "=";
        int from = filter.indexOf(start), to = filter.indexOf(')', from);
        return from < 0 || to < 0 ? filter : filter.substring(from + start.length(), to);
    }
}
