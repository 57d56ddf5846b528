package org.ibscope.launcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site's choice of bundles, windows and whether writes are allowed. A line that is not understood is refused, since it may have been meant to forbid something. */
final class Profile {
    static final String SUFFIX = ".profile", DEFAULT = "default";
    private static final int MAX_BYTES = 1 << 16;

    final Path file;

    /** Those that it names, by themselves or by their groups. */
    final Set<BundleInfo> bundles = new HashSet<>();

    final Map<String, String> properties = new HashMap<>();
    private final Catalog catalog;

    /** @param choice a shipped profile's name or a file; null for the installation's own default */
    static Profile find(Catalog catalog, @Nullable String choice) throws LaunchException {
        return new Profile(catalog, locate(catalog.home, choice, Path.of("")));
    }

    /** @param choice a shipped profile's name, a file in {@code directory}, or null for the installation's default */
    static Path locate(Path home, @Nullable String choice, Path directory) {
        Path shipped = home.resolve("profiles").resolve((choice == null ? DEFAULT : choice) + SUFFIX);
        if (choice == null) {
            return Files.exists(shipped) ? shipped : shipped.resolveSibling("full" + SUFFIX);
        }
        return !choice.contains("/") && Files.exists(shipped) ? shipped : directory.resolve(choice);
    }

    private Profile(Catalog catalog, Path file) throws LaunchException {
        this.catalog = catalog;
        bundles.addAll(catalog.named(Catalog.CORE));
        this.file = file;
        List<String> lines;
        try {
            lines = text().lines().toList();
        } catch (AccessDeniedException e) {
            throw refusal("", "it cannot be read: permission denied");
        } catch (IOException e) {
            throw refusal("", "it cannot be read");
        }
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < lines.size(); i++) {
            String line =
                    lines.get(i).replace('\u00a0', ' ').replaceFirst("#.*", "").strip();
            if (line.isEmpty()) {
                continue;
            }
            String[] parts = line.split("\\s*=\\s*", 2);
            String key = parts[0].toLowerCase(Locale.ROOT);
            String problem = parts.length < 2
                    ? "expected NAME = VALUE"
                    : !seen.add(key) ? key + " is given twice" : take(key, parts[1]);
            if (problem != null) {
                throw refusal(", line " + (i + 1), problem);
            }
        }
        for (String key : List.of("version", "bundles", "writes")) {
            if (!seen.contains(key)) {
                throw refusal("", "it has no line '" + key + " = ...'");
            }
        }
    }

    /** The launcher has no use of the bundles' readers: the profile says which bundles there are. */
    private String text() throws IOException, LaunchException {
        if (Files.notExists(file)) {
            throw refusal("", "it is neither a profile's file nor the name of one in profiles/");
        }
        if (!Files.isRegularFile(file)) {
            throw refusal("", "it is a folder, a pipe or a device, and a profile must be a plain file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw refusal("", "it is larger than " + (MAX_BYTES >> 10) + " KiB");
        }
        byte[] bytes = Files.readAllBytes(file);
        // Either byte order mark of UTF-16 begins with one of these.
        boolean wide = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
        String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw refusal("", "it is binary, or UTF-16 without a byte order mark; save it as UTF-8 text");
        }
        return text.replace("\ufeff", "");
    }

    /** Returns what is wrong with a setting, or null. */
    private @Nullable String take(String key, String value) {
        switch (key) {
            case "version" -> {
                return value.equals("1") ? null : "this release reads version 1, not " + value;
            }
            case "bundles" -> {
                for (String word : value.equals("*")
                        ? new String[] {value}
                        : value.toLowerCase(Locale.ROOT).split("[\\s,;]+")) {
                    List<BundleInfo> named = catalog.named(word);
                    if (word.isEmpty() || named.isEmpty()) {
                        return "there is no bundle '" + word + "' in the installation or in " + catalog.deploy
                                + "; there are " + String.join(" ", catalog.names());
                    }
                    bundles.addAll(named);
                }
                return null;
            }
            case "writes" -> {
                properties.put("ibscope.writes", value.toLowerCase(Locale.ROOT));
                return value.matches("(?i)true|false") ? null : "writes is true or false, not '" + value + "'";
            }
            case "window.smp", "window.general", "window.node" -> {
                properties.put("ibscope." + key, value);
                return value.matches("[1-9][0-9]{0,3}")
                        ? null
                        : key + " is a number from 1 to 9999, not '" + value + "'";
            }
            default -> {
                return "there is no setting '" + key + "'";
            }
        }
    }

    private LaunchException refusal(String where, String problem) {
        return new LaunchException(ExitStatus.BAD_INPUT, Printable.of("profile " + file + where + ": " + problem));
    }

    /** What may run: the chosen bundles, the libraries and all third parties' bundles, as far as they are there. */
    List<BundleInfo> available() {
        Set<String> chosen = new HashSet<>();
        for (BundleInfo bundle : bundles) {
            chosen.add(bundle.name());
        }
        List<BundleInfo> available = new ArrayList<>();
        for (BundleInfo bundle : catalog.bundles) {
            String owner = catalog.apartWith(bundle);
            if (bundle.present
                    && (bundle.origin == BundleInfo.Origin.IBSCOPE
                            ? bundles.contains(bundle)
                            : owner == null || chosen.contains(owner))) {
                available.add(bundle);
            }
        }
        return available;
    }
}
