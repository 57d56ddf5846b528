package org.ibscope.shell.internal;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;

/** Felix's commands look for files in the process's folder. That is neither the shell's nor, in the service, the client's. */
final class FelixCommands {
    private FelixCommands() {}

    /** Hides them behind variables of the same names. */
    static void correct(CommandSession gogo) {
        for (String name : List.of("cd", "ls")) {
            replace(gogo, name, gogo.get("gogo:" + name));
        }
        for (String name : List.of("install", "start", "update")) {
            if (gogo.get("felix:" + name) instanceof Function felix) {
                replace(gogo, name, (Function) (session, words) -> {
                    List<Object> located = new ArrayList<>(words);
                    located.replaceAll(word -> locate(word, session.currentDir()));
                    return felix.execute(session, located);
                });
            }
        }
    }

    private static void replace(CommandSession gogo, String name, Object function) {
        gogo.put(name, function);
        gogo.put("felix:" + name, function);
    }

    /** The framework opens a bundle by its URL. A client's path gives one only if the service sees the same file there. */
    private static Object locate(Object word, Path folder) {
        String text = String.valueOf(word);
        if (text.startsWith("file:")) {
            URI url = URI.create(text.replace(" ", "%20"));
            text = url.isOpaque() ? url.getSchemeSpecificPart() : url.getPath();
        } else if (!(word instanceof CharSequence) || text.matches("\\d+|-.*|\\w+:.*")) {
            return word;
        }
        return folder.resolve(text).toUri().toString();
    }
}
