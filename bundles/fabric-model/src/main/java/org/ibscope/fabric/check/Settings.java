package org.ibscope.fabric.check;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a run is asked for, by the options' names.
 *
 * @param paths the files that values name. They may be a client's, which the text of a name cannot say
 * @param inherited the options that come from the service, and so are not the user's own demand
 */
public record Settings(Map<String, List<String>> values, Map<String, List<Path>> paths, Set<String> inherited) {
    public static final Settings NONE = of(Map.of());

    public Settings {
        values = Map.copyOf(values);
        paths = Map.copyOf(paths);
        inherited = Set.copyOf(inherited);
    }

    public static Settings of(Map<String, List<String>> values) {
        return new Settings(values, Map.of(), Set.of());
    }

    public List<String> get(String name) {
        return List.copyOf(values.getOrDefault(name, List.of()));
    }

    /** An option's files, ready to open. An empty value names none. */
    public List<Path> files(String name) {
        return paths.containsKey(name)
                ? paths.get(name)
                : get(name).stream()
                        .filter(value -> !value.isEmpty())
                        .map(Path::of)
                        .toList();
    }

    public Settings with(String name, List<String> texts) {
        return new Settings(plus(values, name, texts), paths, inherited);
    }

    public Settings withFiles(String name, List<Path> files) {
        // A relative name would lead into the service's own folder.
        List<String> names = files.stream()
                .map(file -> file.getFileSystem().equals(FileSystems.getDefault()) ? file : file.toAbsolutePath())
                .map(Path::toString)
                .toList();
        return new Settings(plus(values, name, names), plus(paths, name, files), inherited);
    }

    /** The same with the service's value of an option. */
    public Settings inheriting(String name, Settings service) {
        Set<String> more = new HashSet<>(inherited);
        more.add(name);
        return new Settings(plus(values, name, service.get(name)), paths, more);
    }

    private static <T> Map<String, List<T>> plus(Map<String, List<T>> map, String name, List<T> items) {
        Map<String, List<T>> more = new HashMap<>(map);
        more.put(name, List.copyOf(items));
        return more;
    }
}
