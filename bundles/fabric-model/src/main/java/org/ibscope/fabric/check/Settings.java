package org.ibscope.fabric.check;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a run is asked for, by the options' names.
 *
 * @param paths the files that values name. They may be a client's, which the text of a name cannot say
 * @param inherited the options that come from the service, and so are not the user's own demand
 * @param parsed what has been made of an option's values or files, once for the whole run
 */
public record Settings(
        Map<String, List<String>> values,
        Map<String, List<Path>> paths,
        Set<String> inherited,
        Map<String, Object> parsed) {
    public static final Settings NONE = of(Map.of());

    public Settings {
        values = Map.copyOf(values);
        paths = Map.copyOf(paths);
        inherited = Set.copyOf(inherited);
        parsed = Map.copyOf(parsed);
    }

    public static Settings of(Map<String, List<String>> values) {
        return new Settings(values, Map.of(), Set.of(), Map.of());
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
        return new Settings(plus(values, name, List.copyOf(texts)), paths, inherited, parsed);
    }

    public Settings withFiles(String name, List<Path> files) {
        // A relative name would lead into the service's own folder.
        List<String> names = files.stream()
                .map(file -> file.getFileSystem().equals(FileSystems.getDefault()) ? file : file.toAbsolutePath())
                .map(Path::toString)
                .toList();
        return new Settings(plus(values, name, names), plus(paths, name, List.copyOf(files)), inherited, parsed);
    }

    /** The same with the service's value of an option. */
    public Settings inheriting(String name, Settings service) {
        Set<String> more = new HashSet<>(inherited);
        more.add(name);
        Settings result = new Settings(plus(values, name, service.get(name)), paths, more, parsed);
        return service.parsed(name, Object.class)
                .map(made -> result.withParsed(name, made))
                .orElse(result);
    }

    public Settings withParsed(String name, Object made) {
        return new Settings(values, paths, inherited, plus(parsed, name, made));
    }

    public <T> Optional<T> parsed(String name, Class<T> type) {
        return Optional.ofNullable(type.cast(parsed.get(name)));
    }

    private static <T> Map<String, T> plus(Map<String, T> map, String name, T item) {
        Map<String, T> more = new HashMap<>(map);
        more.put(name, item);
        return more;
    }
}
