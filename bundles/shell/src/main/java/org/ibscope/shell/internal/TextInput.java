package org.ibscope.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Process;

/** A file that a built-in reads, or its standard input if the name is a dash. */
record TextInput(String name, Path folder) {
    /** Standard input if there are no names. */
    static List<TextInput> all(CommandSession session, List<String> names) {
        return (names.isEmpty() ? List.of("-") : names)
                .stream().map(name -> new TextInput(name, session.currentDir())).toList();
    }

    /** Closing standard input closes a pipe, which stops the command that writes into it. */
    InputStream open() throws IOException {
        return name.equals("-") ? Process.Utils.current().in() : Files.newInputStream(folder.resolve(name));
    }

    BufferedReader lines() throws IOException {
        return new BufferedReader(new InputStreamReader(open(), UTF_8));
    }
}
