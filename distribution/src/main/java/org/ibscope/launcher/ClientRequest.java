package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/**
 * What a client asks for.
 *
 * @param terminals its standard descriptors that are terminals, such as "012"
 * @param script the bin/ibscope of its installation
 */
record ClientRequest(
        Path directory, String terminals, Path script, Map<String, String> environment, List<String> arguments) {
    /** This process's request. Each field ends in NUL, which no argument can hold. */
    static String encode(List<String> arguments, Map<String, String> environment, String terminals) {
        List<String> fields =
                new ArrayList<>(List.of(Path.of("").toAbsolutePath().toString(), terminals));
        fields.add(System.getProperty("ibscope.home") + "/bin/ibscope");
        fields.add(Integer.toString(environment.size()));
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            fields.add(variable.getKey() + "=" + variable.getValue());
        }
        fields.add(Integer.toString(arguments.size()));
        fields.addAll(arguments);
        return String.join("\0", fields) + "\0";
    }

    static ClientRequest decode(String text) throws IOException {
        Deque<String> fields = new ArrayDeque<>(List.of(text.split("\0", -1)));
        try {
            Path directory = Path.of(fields.remove());
            String terminals = fields.remove();
            Path script = Path.of(fields.remove());
            Map<String, String> environment = new HashMap<>();
            take(fields, Integer.parseInt(fields.remove())).stream()
                    .map(variable -> variable.split("=", 2))
                    .filter(parts -> parts.length == 2)
                    .forEach(parts -> environment.putIfAbsent(parts[0], parts[1]));
            List<String> arguments = take(fields, Integer.parseInt(fields.remove()));
            if (fields.size() != 1 || !directory.isAbsolute()) {
                throw new IOException("not a request");
            }
            return new ClientRequest(directory, terminals, script, environment, arguments);
        } catch (NoSuchElementException | IllegalArgumentException e) {
            throw new IOException("not a request", e);
        }
    }

    private static List<String> take(Deque<String> fields, int count) {
        return Stream.generate(fields::remove).limit(count).toList();
    }

    GlobalOptions options() throws LaunchException {
        return new GlobalOptions(arguments, environment, terminals);
    }
}
