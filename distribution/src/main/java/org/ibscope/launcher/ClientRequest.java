package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a client asks for.
 *
 * @param view its {@link FileView}
 * @param properties its global options and environment, as framework properties
 * @param words the command and its arguments
 */
record ClientRequest(String pid, Path directory, String view, Map<String, String> properties, List<String> words) {
    private static final int FIXED = 3;

    /** Fields with NUL between them, which no argument can hold. An empty one ends the properties. */
    static String encode(GlobalOptions options) throws IOException {
        List<String> fields = new ArrayList<>(List.of(
                Files.readSymbolicLink(Path.of("/proc/self")).toString(),
                Path.of("").toAbsolutePath().toString(),
                FileView.describe()));
        for (Map.Entry<String, String> property : options.given.entrySet()) {
            fields.add(property.getKey());
            fields.add(property.getValue());
        }
        fields.add("");
        fields.addAll(options.words);
        return String.join("\0", fields);
    }

    static ClientRequest decode(SocketProtocol.Frame frame) throws IOException {
        List<String> fields = List.of(frame.text().split("\0", -1));
        Map<String, String> properties = new HashMap<>();
        int at = FIXED;
        for (; at + 1 < fields.size() && !fields.get(at).isEmpty(); at += 2) {
            properties.put(fields.get(at), fields.get(at + 1));
        }
        if (frame.kind() != SocketProtocol.REQUEST || at + 1 >= fields.size()) {
            throw new IOException("not a request");
        }
        return new ClientRequest(
                fields.get(0),
                Path.of(fields.get(1)),
                fields.get(2),
                properties,
                fields.subList(at + 1, fields.size()));
    }

    String command() {
        return words.get(0);
    }
}
