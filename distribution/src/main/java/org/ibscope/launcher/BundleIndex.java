package org.ibscope.launcher;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibscope.launcher.BundleInfo.Origin;

/**
 * The file lib/bundles.index, which the build derives from the jars. It saves each command from opening them all, and tells
 * a package about the bundles that were left out of it.
 *
 * <p>A bundle has one line, followed by one for each component. Tabs separate the fields, and blanks the items of one.
 */
public final class BundleIndex {
    static final String FILE = "lib/bundles.index";

    private BundleIndex() {}

    /** Writes the index of the installation that the argument names. */
    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments[0]));
    }

    static void write(Path home) throws IOException {
        Path folder = home.resolve("bundles");
        BundleReader reader = new BundleReader();
        List<String> lines = new ArrayList<>();
        for (Path jar : jarsUnder(folder)) {
            BundleInfo bundle = reader.read(jar, Origin.IBSCOPE, Origin.LIBRARY);
            if (bundle.symbolicName.isEmpty()) {
                throw new IOException(jar + " is no OSGi bundle");
            }
            lines.add(String.join(
                    "\t",
                    folder.relativize(jar).toString(),
                    Long.toString(Files.size(jar)),
                    bundle.symbolicName,
                    Boolean.toString(bundle.hasActivator),
                    String.join(" ", bundle.groups),
                    String.join(" ", bundle.exports),
                    String.join(" ", bundle.imports),
                    // ibscope uses none of its libraries' optional features.
                    bundle.origin == Origin.LIBRARY ? "" : String.join(" ", bundle.optionalImports)));
            for (ComponentInfo component : bundle.components) {
                lines.add(String.join(
                        "\t",
                        "",
                        String.join(" ", component.commands()),
                        String.join(" ", component.provides()),
                        String.join(" ", component.required()),
                        String.join(" ", component.optional()),
                        Boolean.toString(component.immediate())));
            }
        }
        Files.write(home.resolve(FILE), lines);
    }

    /** The bundles that the installation has or was built with. A jar that is new, or has another size, is read itself. */
    static List<BundleInfo> read(Path home, BundleReader reader) throws IOException, LaunchException {
        Path folder = home.resolve("bundles");
        Map<Path, BundleInfo> bundles = new TreeMap<>();
        try {
            BundleInfo bundle = null;
            for (String line : lines(home.resolve(FILE))) {
                String[] fields = line.split("\t", -1);
                if (fields[0].isEmpty() && bundle != null) {
                    bundle.components.add(component(fields));
                } else {
                    bundle = bundle(folder, fields);
                    long size = bundle.jar.toFile().length();
                    bundle.present = size > 0;
                    if (size == 0 || size == Long.parseLong(fields[1])) {
                        bundles.put(bundle.jar, bundle);
                    }
                }
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new LaunchException(ExitStatus.CANNOT_RUN, home.resolve(FILE) + " is damaged; install ibscope again");
        }
        for (Path jar : jarsUnder(folder)) {
            if (!bundles.containsKey(jar) || !bundles.get(jar).present) {
                bundles.put(jar, reader.read(jar, Origin.IBSCOPE, Origin.THIRD_PARTY));
            }
        }
        return new ArrayList<>(bundles.values());
    }

    private static List<String> lines(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return Arrays.asList(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n"));
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    private static BundleInfo bundle(Path folder, String[] fields) {
        BundleInfo bundle = new BundleInfo(
                folder.resolve(fields[0]), fields[2], BundleInfo.isOwn(fields[2]) ? Origin.IBSCOPE : Origin.LIBRARY);
        bundle.hasActivator = Boolean.parseBoolean(fields[3]);
        bundle.groups.addAll(items(fields[4]));
        bundle.exports.addAll(items(fields[5]));
        bundle.imports.addAll(items(fields[6]));
        bundle.optionalImports.addAll(items(fields[7]));
        return bundle;
    }

    private static ComponentInfo component(String[] fields) {
        return new ComponentInfo(
                items(fields[1]), items(fields[2]), items(fields[3]), items(fields[4]), fields[5].equals("true"));
    }

    private static List<String> items(String field) {
        return field.isEmpty() ? List.of() : field.indexOf(' ') < 0 ? List.of(field) : Arrays.asList(field.split(" "));
    }

    /** Those in the folder itself and one level down. */
    private static List<Path> jarsUnder(Path folder) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Path entry : Folders.entries(folder)) {
            if (Folders.isJar(entry)) {
                jars.add(entry);
            } else {
                jars.addAll(Folders.jarsIn(entry));
            }
        }
        return jars;
    }
}
